/** The hot loops of indexfit. Internal: nothing here is promised to users. */
module io.github.indexfit.kernels {
    requires static org.jspecify;

    exports io.github.indexfit.kernels to
            io.github.indexfit,
            io.github.indexfit.io,
            io.github.indexfit.report,
            io.github.indexfit.lab,
            io.github.indexfit.cli,
            io.github.indexfit.spark;
}
