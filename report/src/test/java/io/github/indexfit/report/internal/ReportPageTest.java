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
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ReportPageTest {

    @ParameterizedTest
    @EnumSource(Family.class)
    void everyShapeOfModelAndTableIsDrawn(Family family) {
        for (int terms : new int[] {1, 3}) {
            for (int rows : new int[] {1, 2, 50, 2500}) {
                String html = Planted.of(family, terms, rows, 5).report("Title");
                assertThat(html).contains("The link", "The weights", "Average effects", "residuals", "The search");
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
    void weightsAreListedInTheFilesUnitsAndStandardised() {
        // The columns are uncorrelated with deviations 2 and 2, so the index 0.6 a + 0.8 b has deviation 2.
        double[][] x = {{2, 2}, {2, -2}, {-2, 2}, {-2, -2}};
        Predictor line = new Predictor(0, List.of(IndexTerm.of(new double[] {0.6, 0.8}, new Line(1, 0))));
        Planted planted =
                new Planted(Planted.model(Family.GAUSSIAN, Schema.numbered(2), line, List.of()), x, new double[4]);
        // 0.6 ± 1.96 · 0.05
        assertThat(planted.report("")).contains("<td>x1</td><td>0.6</td><td>0.502 to 0.698</td><td>0.6</td>");
        for (double[] row : x) {
            row[0] *= 10;
        }
        // Now it is 0.6 · 20 / √(12² + 1.6²).
        assertThat(planted.report("")).contains("<td>0.502 to 0.698</td><td>0.991</td>");
    }

    @ParameterizedTest
    @CsvSource({"50, 2000, 5000", "12, 100000, 30"})
    void thePageStaysUnderAMegabyte(int terms, int rows, int width) {
        List<Column> columns = IntStream.range(0, width)
                .mapToObj(k -> Column.number("\"".repeat(500) + k))
                .toList();
        Schema schema = new Schema(columns, Column.number("&".repeat(5000)), null, null, null);
        Planted planted = Planted.of(Family.GAUSSIAN, terms, rows, width)
                .named(schema, Collections.nCopies(200, "A long warning. ".repeat(500)));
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
