/** Index models. Only {@code io.github.indexfit} is promised to users; the other packages serve sibling modules. */
module io.github.indexfit {
    requires static transitive org.jspecify;
    requires io.github.indexfit.kernels;
    requires JTransforms;
    requires ejml.core;
    requires ejml.ddense;
    requires org.apache.commons.numbers.gamma;
    requires org.apache.commons.rng.api;
    requires org.apache.commons.statistics.distribution;

    exports io.github.indexfit;
    exports io.github.indexfit.internal.bridge to
            io.github.indexfit.io,
            io.github.indexfit.report,
            io.github.indexfit.lab,
            io.github.indexfit.cli,
            io.github.indexfit.spark;
    exports io.github.indexfit.internal.convert to
            io.github.indexfit.report;
    exports io.github.indexfit.internal.data to
            io.github.indexfit.io,
            io.github.indexfit.report,
            io.github.indexfit.lab,
            io.github.indexfit.cli,
            io.github.indexfit.spark;
    exports io.github.indexfit.internal.expression to
            io.github.indexfit.io,
            io.github.indexfit.report,
            io.github.indexfit.lab,
            io.github.indexfit.cli,
            io.github.indexfit.spark;
    exports io.github.indexfit.internal.feature to
            io.github.indexfit.io,
            io.github.indexfit.report,
            io.github.indexfit.lab,
            io.github.indexfit.cli,
            io.github.indexfit.spark;
    exports io.github.indexfit.internal.fit to
            io.github.indexfit.io,
            io.github.indexfit.report,
            io.github.indexfit.lab,
            io.github.indexfit.cli,
            io.github.indexfit.spark;
    exports io.github.indexfit.internal.hermite to
            io.github.indexfit.lab,
            io.github.indexfit.cli;
    exports io.github.indexfit.internal.likelihood to
            io.github.indexfit.io,
            io.github.indexfit.report,
            io.github.indexfit.lab,
            io.github.indexfit.cli,
            io.github.indexfit.spark;
    exports io.github.indexfit.internal.linalg to
            io.github.indexfit.cli,
            io.github.indexfit.io,
            io.github.indexfit.lab,
            io.github.indexfit.report;
    exports io.github.indexfit.internal.term to
            io.github.indexfit.io,
            io.github.indexfit.report,
            io.github.indexfit.lab,
            io.github.indexfit.cli,
            io.github.indexfit.spark;
    exports io.github.indexfit.internal.model to
            io.github.indexfit.io,
            io.github.indexfit.report,
            io.github.indexfit.lab,
            io.github.indexfit.cli,
            io.github.indexfit.spark;
    exports io.github.indexfit.internal.spec to
            io.github.indexfit.io,
            io.github.indexfit.report,
            io.github.indexfit.lab,
            io.github.indexfit.cli,
            io.github.indexfit.spark;
    exports io.github.indexfit.internal.phase to
            io.github.indexfit.lab,
            io.github.indexfit.cli;
    exports io.github.indexfit.internal.search.start to
            io.github.indexfit.lab;
    exports io.github.indexfit.internal.propagation to
            io.github.indexfit.lab;
    exports io.github.indexfit.internal.lag to
            io.github.indexfit.io,
            io.github.indexfit.cli;
    exports io.github.indexfit.internal.solve to
            io.github.indexfit.lab;
    exports io.github.indexfit.internal.inference to
            io.github.indexfit.lab;
    exports io.github.indexfit.internal.moment to
            io.github.indexfit.lab;
    exports io.github.indexfit.internal.paper to
            io.github.indexfit.lab;
}
