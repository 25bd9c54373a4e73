package io.github.indexfit.report.internal.aggregate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.indexfit.Family;
import io.github.indexfit.Samples;
import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.BlockStore;
import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.data.LocalRows;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.data.Workers;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.model.Imputation;
import io.github.indexfit.internal.model.Inference;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Line;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.report.internal.Planted;
import io.github.indexfit.report.internal.ReportPage;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PartialDependenceTest {
    private static final double GAP = Double.NaN;

    @ParameterizedTest
    @EnumSource(names = {"GAUSSIAN", "BINOMIAL", "POISSON"})
    void aCurveIsTheMeanPredictionWithTheColumnOverwritten(Family family) {
        Planted planted = Planted.of(family, 3, 200, 4);
        double[] offsets = new SplittableRandom(1).doubles(200).toArray();
        Rows rows = Planted.rows(Samples.of(planted.x(), planted.y()).withOffsets(offsets), 1);
        Dependence curve =
                PartialDependence.of(planted.model(), 0, rows, List.of(0)).get(0);
        double[] x = Arrays.stream(planted.x()).flatMapToDouble(Arrays::stream).toArray();
        assertThat(curve.values()).hasSizeGreaterThan(20).isSorted();
        for (int v = 0; v < curve.values().length; v++) {
            for (int i = 0; i < 200; i++) {
                x[4 * i] = curve.values()[v];
            }
            double[] predicted =
                    planted.model().predict(Block.of(0, 200, 4, x, planted.y()).withOffsets(offsets));
            assertThat(curve.means()[v]).isCloseTo(Arrays.stream(predicted).sum() / 200, within(1e-12));
        }
    }

    @Test
    void levelsTwoValuesAndGapsAreDots() {
        // η = 1 [b] + 2 [c] + 10 dose + 100 [kind is missing] + 1000 [dose is missing]; a missing dose is 3.
        Schema schema = new Schema(
                List.of(new Column("kind", Column.Kind.CATEGORY, List.of("a", "b", "c")), Column.number("dose")),
                Column.number("y"),
                null,
                null,
                null);
        Predictor line = new Predictor(0, List.of(IndexTerm.of(new double[] {1, 2, 10, 100, 1000}, new Line(1, 0))));
        FittedModel model = Planted.inferred(
                Planted.model(Family.GAUSSIAN, schema, line, List.of()),
                new Imputation(new double[] {0, 0, 3}, new int[] {0, 2}),
                Inference.NONE);
        double[] x = {0, 0, 2, 1, 0, 5, 0, 1, 5, GAP, GAP, GAP};
        Rows rows = new LocalRows(BlockStore.inMemory(List.of(Block.of(0, 4, 3, x, new double[4])), 3), Workers.of(1));

        List<Dependence> found = PartialDependence.of(model, 0, rows, List.of(0, 1));

        // The doses add (20 + 50 + 50 + 1030) / 4 = 287.5, and the kinds (0 + 1 + 2 + 100) / 4 = 25.75.
        assertLevels(
                found.get(0), List.of("a", "b", "c", "(missing)"), 0.25, 287.5, 0.25, 288.5, 0.25, 289.5, 0.25, 387.5);
        assertLevels(found.get(1), List.of("2", "5", "(missing)"), 0.25, 45.75, 0.5, 75.75, 0.25, 1055.75);
        assertThat(ReportPage.render(model, rows, "")).contains("dose=(missing)", "(missing) (25%)");
    }

    @Test
    void theSampleKeepsHeavyRowsAndTheirShare() {
        // η = x1 + x2. Five of 20,000 rows have x2 = 100 and a fifth of the weight, so x2 adds 20.
        double[][] x = new double[20_000][];
        Arrays.setAll(x, i -> new double[] {i % 7, i < 5 ? 100 : 0});
        double[] weights = new double[x.length];
        Arrays.setAll(weights, i -> i < 5 ? 19_995 / 20.0 : 1);
        Predictor line = new Predictor(0, List.of(IndexTerm.of(new double[] {1, 1}, new Line(1, 0))));
        FittedModel model = Planted.model(Family.GAUSSIAN, Schema.numbered(2), line, List.of());
        Rows rows = Planted.rows(Samples.of(x, new double[x.length]).withWeights(weights), 2);
        Dependence curve = PartialDependence.of(model, 0, rows, List.of(0)).get(0);
        assertThat(curve.means()[0] - curve.values()[0]).isCloseTo(20, within(1.5));
    }

    private static void assertLevels(Dependence found, List<String> names, double... sharesAndMeans) {
        assertThat(found.values()).isEmpty();
        assertThat(found.levels()).map(Dependence.Level::name).isEqualTo(names);
        assertThat(found.levels().stream()
                        .flatMapToDouble(level -> Arrays.stream(new double[] {level.share(), level.mean()}))
                        .toArray())
                .containsExactly(sharesAndMeans, within(1e-9));
    }
}
