package io.github.indexfit.report.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.indexfit.Family;
import io.github.indexfit.InvalidInputException;
import io.github.indexfit.Samples;
import io.github.indexfit.internal.bridge.Bridge;
import io.github.indexfit.internal.data.BlockStore;
import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.data.LocalRows;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.data.Workers;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Line;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.report.HtmlReport;
import io.github.indexfit.report.internal.aggregate.PlotRange;
import io.github.indexfit.report.internal.aggregate.Scatter;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ReportPageTest {

    @ParameterizedTest
    @EnumSource(names = {"GAUSSIAN", "BINOMIAL", "POISSON"})
    void everyShapeOfModelAndTableIsDrawn(Family family) {
        for (int terms : new int[] {1, 3}) {
            for (int rows : new int[] {1, 2, 50, 2500}) {
                String html = Planted.of(family, terms, rows, 5).withEffects().report("Title");
                assertThat(Stream.of(
                                        "What matters",
                                        "depends on each column",
                                        "<h2>The link",
                                        "The weights",
                                        "and residuals",
                                        "The search")
                                .map(html::indexOf))
                        .doesNotContain(-1)
                        .isSorted();
                assertThat(html.contains("<h2>Calibration")).isEqualTo(family == Family.BINOMIAL && rows >= 50);
                assertThat(html).doesNotContain("NaN", "Infinity", "<script", "src=", "href=");
                assertThat(html.contains("The mask")).isEqualTo(terms > 1);
            }
        }
    }

    @Test
    void aConstantModelSaysSoAndStillShowsItsResiduals() {
        Predictor constant = new Predictor(2, List.of(IndexTerm.of(new double[2], new Line(0, 0))));
        FittedModel model = Planted.model(Family.GAUSSIAN, Schema.numbered(2), constant, List.of("Nothing beat it."));
        double[] y = new double[3000];
        Arrays.fill(y, 2);
        assertThat(new Planted(model, new double[3000][2], y).report(""))
                .contains("It is a constant", "Nothing beat it.", "No row is suspect")
                .doesNotContain("The weights", "NaN");
    }

    @Test
    void weightsAreStandardisedByTheModelOrElseByTheRows() {
        // The columns are uncorrelated with deviations 2 and 2, so the index 0.6 a + 0.8 b has deviation 2.
        double[][] x = {{2, 2}, {2, -2}, {-2, 2}, {-2, -2}};
        Predictor line = new Predictor(0, List.of(IndexTerm.of(new double[] {0.6, 0.8}, new Line(1, 0))));
        Planted planted =
                new Planted(Planted.model(Family.GAUSSIAN, Schema.numbered(2), line, List.of()), x, new double[4]);
        assertThat(planted.report("")).contains("<td>x1</td><td>0.6</td><td>–</td><td>–</td>", "Fit again");
        for (double[] row : x) {
            row[0] *= 10;
        }
        // Now it is 0.6 · 20 / √(12² + 1.6²).
        assertThat(planted.report("")).contains("<td>x1</td><td>0.991</td>");
        // A model's own are 1.2 ± 1.96 · 0.1, whatever the report's rows.
        assertThat(planted.withEffects().report(""))
                .contains("<td>x1</td><td>1.20</td><td>0.10</td><td>1.00 to 1.40</td>");
    }

    @Test
    void columnsAreListedByImportanceWithEffectsAndRatios() {
        // 0.5 ± 1.96 · 0.25, and in R: 2 * pnorm(-2) = 0.0455, exp(c(0.5, 0.01, 0.99)) = 1.65, 1.01, 2.69.
        assertThat(Planted.of(Family.BINOMIAL, 1, 100, 2).withEffects().report(""))
                .containsSubsequence(
                        "AIC 248.0",
                        "<td>x2</td><td>66.7%",
                        "<td>0.020</td><td class=\"words\">per unit</td>",
                        "<td>0.50</td><td>0.25</td><td>0.01 to 0.99</td><td>0.046</td>",
                        "<td>x1</td><td>33.3%",
                        "Odds ratios",
                        "<td>1.65</td><td>1.01 to 2.69</td>");
        assertThat(Planted.of(Family.GAUSSIAN, 1, 100, 2).withEffects().report(""))
                .doesNotContain("ratios");
    }

    @Test
    void aWildBinDoesNotFlattenTheLink() {
        List<Scatter.Bin> bins = List.of(
                new Scatter.Bin(0, 0, 0.1, 1e9, 100),
                new Scatter.Bin(1, 2, 0.1, 1e9, 100),
                new Scatter.Bin(2, 90, 500, 1e9, 5));
        assertThat(LinkSection.window(new double[] {0, 2, 4}, bins, false)).isEqualTo(new PlotRange(-1, 5));
    }

    @ParameterizedTest
    @CsvSource({"50, 2000, 5000", "12, 100000, 30"})
    void thePageStaysUnderAMegabyte(int terms, int rows, int width) {
        List<Column> columns = IntStream.range(0, width)
                .mapToObj(k -> Column.number("\"".repeat(500) + k))
                .toList();
        Schema schema = new Schema(columns, Column.number("&".repeat(5000)), null, null, null);
        Planted planted = Planted.of(Family.GAUSSIAN, terms, rows, width)
                .named(schema, Collections.nCopies(200, "A long warning. ".repeat(500)))
                .withEffects();
        assertThat(planted.report("t".repeat(100_000)).getBytes(StandardCharsets.UTF_8).length)
                .isLessThan(1_000_000);
    }

    @Test
    void theThreadCountChangesNothing() {
        Planted planted = Planted.of(Family.POISSON, 2, 40_000, 20);
        Rows rows = Planted.rows(Samples.of(planted.x(), planted.y()), 4);
        assertThat(ReportPage.render(planted.model(), rows, "t")).isEqualTo(planted.report("t"));
    }

    @Test
    void thePublicReportMatchesColumnsByName() {
        Planted planted = Planted.of(Family.GAUSSIAN, 1, 60, 2);
        double[][] swapped = Arrays.stream(planted.x())
                .map(row -> new double[] {row[1], row[0]})
                .toArray(double[][]::new);
        Samples samples = Samples.of(swapped, planted.y()).withFeatureNames(List.of("x2", "x1"));
        assertThat(HtmlReport.of(Bridge.wrap(planted.model()), samples)
                        .withTitle("Mine")
                        .html())
                .isEqualTo(planted.report("Mine"));
    }

    @Test
    void unusableRowsAreRefused() {
        FittedModel model = Planted.of(Family.GAUSSIAN, 1, 5, 3).model();
        assertThatThrownBy(() -> new Planted(model, new double[5][2], new double[5]).report(""))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("3 features but the rows have 2");
        Rows none = new LocalRows(BlockStore.inMemory(List.of(), 3), Workers.of(1));
        assertThatThrownBy(() -> ReportPage.render(model, none, ""))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("no row");
    }
}
