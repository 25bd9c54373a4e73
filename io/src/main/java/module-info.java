/** Tables in; model files and ONNX out. Only {@code io.github.indexfit.io} is promised to users. */
@SuppressWarnings("module") // the siblings are compiled later
module io.github.indexfit.io {
    requires static transitive org.jspecify;
    requires transitive io.github.indexfit;
    requires ch.randelshofer.fastdoubleparser;
    requires com.fasterxml.aalto;
    requires com.ibm.icu;
    requires de.siegmar.fastcsv;
    requires java.xml;
    requires org.apache.commons.compress;
    requires org.apache.commons.io;
    requires tools.jackson.core;

    exports io.github.indexfit.io;
    exports io.github.indexfit.io.internal.json to
            io.github.indexfit.cli,
            io.github.indexfit.spark;
    exports io.github.indexfit.io.internal.model to
            io.github.indexfit.cli,
            io.github.indexfit.spark;
    exports io.github.indexfit.io.internal.npy to
            io.github.indexfit.cli;
    exports io.github.indexfit.io.internal.output to
            io.github.indexfit.cli,
            io.github.indexfit.spark;
    exports io.github.indexfit.io.internal.table to
            io.github.indexfit.cli,
            io.github.indexfit.spark;
}
