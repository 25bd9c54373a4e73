package io.github.indexfit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CountedRowsTest {
    private static final SingleIndex LOGISTIC = SingleIndex.defaults().withFamily(Family.BINOMIAL);

    private final Planted planted = new Planted(3);

    private static int[] expansion(double[] counts) {
        return IntStream.range(0, counts.length)
                .flatMap(i -> IntStream.range(0, (int) counts[i]).map(copy -> i))
                .toArray();
    }

    private static double[] at(double[] values, int[] rows) {
        return Arrays.stream(rows).mapToDouble(i -> values[i]).toArray();
    }

    private static double[][] at(double[][] values, int[] rows) {
        return Arrays.stream(rows).mapToObj(i -> values[i]).toArray(double[][]::new);
    }

    private static double[] errors(List<Effect> effects) {
        return effects.stream().mapToDouble(Effect::standardError).toArray();
    }

    /** R's UCBAdmissions: an indicator of men and five of departments, with admitted and rejected in turn. */
    private static Samples admissions(double times) {
        double[] counts = {
            512, 313, 89, 19, 353, 207, 17, 8, 120, 205, 202, 391, 138, 279, 131, 244, 53, 138, 94, 299, 22, 351, 24,
            317
        };
        double[][] x = new double[24][6];
        double[] y = new double[24];
        for (int i = 0; i < 24; i++) {
            x[i][i / 4] = 1;
            x[i][0] = i % 4 < 2 ? 1 : 0;
            y[i] = 1 - i % 2;
            counts[i] *= times;
        }
        return Samples.of(x, y).withCounts(counts);
    }

    @Test
    void countsGiveWhatGlmGivesOnTheRepeatedRows() {
        // glm(admitted ~ Gender + Dept, binomial) on the 4,526 rows in R, with the HC0 sandwich.
        double[] coefficients = {
            0.68192148, -0.09987009, -0.04339793, -1.26259802, -1.29460647, -1.73930574, -3.30648006
        };
        double[] errors = {0.09713659, 0.08031159, 0.10985620, 0.10615320, 0.10512801, 0.12625550, 0.16919731};
        for (double times : new double[] {1, 1e8}) {
            FitSummary fit = LOGISTIC.withLink(Link.of("z"))
                    .withShrink(false)
                    .fit(admissions(times))
                    .summary();
            assertThat(fit.coefficients().stream().mapToDouble(Effect::estimate).toArray())
                    .containsExactly(coefficients, within(1e-5));
            assertThat(Arrays.stream(errors(fit.coefficients()))
                            .map(error -> error * Math.sqrt(times))
                            .toArray())
                    .containsExactly(errors, within(1e-5));
        }
    }

    @Test
    void aCountedTableIsItsExpansionEvenWithWeightsOffsetsAndGroups() {
        double[][] x = new double[150][];
        Arrays.setAll(x, i -> new double[] {i % 5, i / 5 % 3, i / 15 % 2});
        double[] y = Planted.each(x, row -> planted.poisson(Math.exp(Math.sin(0.7 * row[0] - 0.5 * row[1]))));
        double[] counts = Planted.each(x, row -> planted.poisson(4));
        double[] weights = Planted.each(x, row -> 0.5 + planted.uniform());
        double[] offsets = Planted.each(x, row -> 0.1 * row[2]);
        int[] rows = expansion(counts);
        Samples counted =
                Samples.of(x, y).withCounts(counts).withWeights(weights).withOffsets(offsets);
        Samples expanded = Samples.of(at(x, rows), at(y, rows))
                .withWeights(at(weights, rows))
                .withOffsets(at(offsets, rows));
        assertAlike(counted, expanded, x, offsets);
        assertAlike(
                counted.withGroups(IntStream.range(0, 150).mapToLong(i -> i / 3).toArray()),
                expanded.withGroups(Arrays.stream(rows).mapToLong(i -> i / 3).toArray()),
                x,
                offsets);
    }

    private static void assertAlike(Samples counted, Samples expanded, double[][] x, double[] offsets) {
        SingleIndex estimator = SingleIndex.defaults().withFamily(Family.POISSON);
        IndexModel found = estimator.fit(counted);
        IndexModel expected = estimator.fit(expanded);
        assertThat(found.predict(x, offsets)).containsExactly(expected.predict(x, offsets), within(1e-6));
        assertThat(errors(found.summary().effects()))
                .containsExactly(errors(expected.summary().effects()), within(1e-6));
        assertThat(found.score(counted).rowCount()).isEqualTo(expanded.rowCount());
    }

    @Test
    void crossValidationSplitsARowsCount() {
        CrossValidationScores scores = LOGISTIC.withLink(Link.of("z")).crossValidate(admissions(1e6), 3);
        assertThat(scores.pooled().rowCount()).isEqualTo(4_526_000_000L);
        for (Metrics fold : scores.folds()) {
            assertThat(fold.rowCount() / 4.526e9).isCloseTo(1.0 / 3, within(1e-4));
            // Twice glm's log loss on all rows.
            assertThat(fold.deviance()).isCloseTo(2 * 2593.74425 / 4526, within(2e-4));
        }
    }

    @Test
    void rowsOfWeightZeroAreAsIfDeleted() {
        double[][] x = planted.rows(18_000, 2);
        double[] weights = Planted.each(x, row -> planted.uniform() < 0.3 ? 0 : 1);
        double[] y = Planted.each(x, row -> Math.tanh(row[0] - row[1]) + 0.3 * planted.normal());
        int[] kept = expansion(weights);
        Arrays.setAll(y, i -> weights[i] > 0 ? y[i] : 1e200);
        IndexModel expected = SingleIndex.defaults().fit(Samples.of(at(x, kept), at(y, kept)));
        for (Samples samples :
                List.of(Samples.of(x, y).withWeights(weights), Samples.of(x, y).withCounts(weights))) {
            IndexModel found = SingleIndex.defaults().fit(samples);
            assertThat(found.predict(x[0])).isCloseTo(expected.predict(x[0]), within(1e-8));
            assertThat(found.summary().heldOut().orElseThrow().rmse())
                    .isCloseTo(expected.summary().heldOut().orElseThrow().rmse(), within(1e-8));
        }
    }

    @Test
    void badCountsAreRefused() {
        Samples pair = Samples.of(new double[][] {{1}, {2}}, new double[] {1, 2});
        assertThatThrownBy(() -> pair.withCounts(new double[] {1, 2.5})).hasMessageContaining("counts[1] is 2.5");
        assertThatThrownBy(() -> pair.withCounts(new double[] {-1, 2})).hasMessageContaining("counts[0]");
        assertThatThrownBy(() -> pair.withCounts(new double[2])).hasMessageContaining("All counts are 0");
        assertThatThrownBy(() -> SingleIndex.defaults().fit(pair.withCounts(new double[] {1e15, 1e15})))
                .hasMessageContaining("add up");
        SingleIndex published =
                SingleIndex.defaults().withMethod(FitMethod.PAPER).withLink(Link.of("relu"));
        assertThatThrownBy(() -> published.fit(pair.withCounts(new double[] {2, 2})))
                .hasMessageContaining("--counts");
    }
}
