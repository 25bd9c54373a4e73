/** Simulators, rival methods and the papers' experiments. It is reached through the command line, and promises no API. */
module io.github.indexfit.lab {
    requires static transitive org.jspecify;
    requires io.github.indexfit;
    requires io.github.indexfit.kernels;
    requires io.github.indexfit.report;
}
