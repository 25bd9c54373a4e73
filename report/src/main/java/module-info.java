/** The HTML report. Only {@code io.github.indexfit.report} is promised to users. */
@SuppressWarnings("module") // the siblings are compiled later
module io.github.indexfit.report {
    requires static transitive org.jspecify;
    requires transitive io.github.indexfit;

    exports io.github.indexfit.report;
    exports io.github.indexfit.report.internal to
            io.github.indexfit.cli;
    exports io.github.indexfit.report.internal.chart to
            io.github.indexfit.lab;
    exports io.github.indexfit.report.internal.page to
            io.github.indexfit.lab;
}
