package io.github.indexfit.report;

import io.github.indexfit.IndexModel;
import io.github.indexfit.Samples;
import io.github.indexfit.internal.bridge.Bridge;
import io.github.indexfit.internal.convert.Alignment;
import io.github.indexfit.internal.data.Workers;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.report.internal.ReportPage;
import java.util.Objects;

/**
 * One self-contained HTML page on a model: its links, weights, residuals and warnings. The page has no script, loads
 * nothing, and stays under 1 MB. Immutable and safe to share between threads.
 *
 * <pre>{@code
 * Files.writeString(Path.of("report.html"), HtmlReport.of(model, samples).withTitle("Concrete").html());
 * }</pre>
 */
public final class HtmlReport {
    private final IndexModel model;
    private final Samples samples;
    private final String title;

    private HtmlReport(IndexModel model, Samples samples, String title) {
        this.model = Objects.requireNonNull(model, "model");
        this.samples = Objects.requireNonNull(samples, "samples");
        this.title = Objects.requireNonNull(title, "title");
    }

    /**
     * Prepares a report, titled after the model's response. No row is read until {@link #html} is called.
     *
     * @param model any fitted model
     * @param samples the rows to plot, which may be those of the fit or others; columns are matched by name
     * @return the report
     */
    public static HtmlReport of(IndexModel model, Samples samples) {
        return new HtmlReport(model, samples, "A model of " + model.targetName());
    }

    /**
     * Sets the page's title.
     *
     * @param newTitle plain text
     * @return the retitled report
     */
    public HtmlReport withTitle(String newTitle) {
        return new HtmlReport(model, samples, newTitle);
    }

    /**
     * Reads the samples and draws the page.
     *
     * @return the page, to be saved as UTF-8
     * @throws io.github.indexfit.InvalidInputException if the samples lack a column of the model, or it can score none of their rows
     */
    public String html() {
        FittedModel fitted = Bridge.unwrap(model);
        return ReportPage.render(fitted, Alignment.of(Bridge.unwrap(samples), fitted, Workers.of(0)), title);
    }
}
