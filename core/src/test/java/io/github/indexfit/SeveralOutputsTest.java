package io.github.indexfit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Classes and several responses through the library, against planted truth, finite differences and brute force. */
class SeveralOutputsTest {
    private static final int ROWS = 700;

    private final Random random = new Random(4);
    private final double[][] x = IntStream.range(0, ROWS)
            .mapToObj(i -> new double[] {
                random.nextGaussian(), 3 * random.nextGaussian(), random.nextGaussian(), random.nextInt(2)
            })
            .toArray(double[][]::new);

    private static double bend(double[] row) {
        return Math.abs(row[0] + row[1] / 3);
    }

    private static double[] probabilities(double[] row) {
        double[] odds = {1, Math.exp(2 * bend(row) - 2), Math.exp(2 * row[2] + row[3] - 1)};
        double sum = Arrays.stream(odds).sum();
        return Arrays.stream(odds).map(each -> each / sum).toArray();
    }

    private Samples classes() {
        double[] y = Arrays.stream(x)
                .mapToDouble(row -> {
                    double u = random.nextDouble();
                    return u < probabilities(row)[0] ? 0 : u < 1 - probabilities(row)[2] ? 1 : 2;
                })
                .toArray();
        return Samples.of(x, y).withClassNames(List.of("walk", "bus", "car"));
    }

    private Samples responses(double unit) {
        Random noise = new Random(5);
        return Samples.of(
                        x,
                        Arrays.stream(x)
                                .mapToDouble(row -> bend(row) + 0.3 * noise.nextGaussian())
                                .toArray())
                .withOtherTarget(
                        "b",
                        Arrays.stream(x)
                                .mapToDouble(row -> unit
                                        * (7 - bend(row) + Math.tanh(row[2] + row[3]) + 0.3 * noise.nextGaussian()))
                                .toArray());
    }

    private double[][] with(int feature, DoubleUnaryOperator change) {
        return Arrays.stream(x)
                .map(row -> {
                    double[] moved = row.clone();
                    moved[feature] = change.applyAsDouble(row[feature]);
                    return moved;
                })
                .toArray(double[][]::new);
    }

    private static double mean(double[] values) {
        return Arrays.stream(values).average().orElseThrow();
    }

    /** No one column sets the class apart. Its log odds have no maximum, so any finite interval would be false. */
    @Test
    void aClassThatIsSeparatedFromTheRestIsNamedAndLeavesNoStandardErrors() {
        double[][] apart = Arrays.stream(x)
                .filter(row -> Math.abs(row[0] + row[2] - 1) > 0.3)
                .toArray(double[][]::new);
        double[] y = Arrays.stream(apart)
                .mapToDouble(row -> row[0] + row[2] > 1 ? 0 : 1 + random.nextInt(2))
                .toArray();
        IndexModel model = SingleIndex.defaults()
                .withFamily(Family.MULTINOMIAL)
                .withLink(Link.of("z"))
                .fit(Samples.of(apart, y).withClassNames(List.of("walk", "bus", "car")));
        assertThat(model.summary().warnings()).anyMatch(text -> text.contains("separated from the rest: walk."));
        assertThat(model.summary().effects())
                .isNotEmpty()
                .allSatisfy(effect -> assertThat(effect.standardError()).isNaN());
    }

    @Test
    void effectsAndGradientsAreThoseOfEachOutputsPredictions() {
        for (IndexModel model : List.of(
                MultiIndex.defaults().withFamily(Family.MULTINOMIAL).fit(classes()),
                MultiIndex.defaults().fit(responses(50)))) {
            assertThat(model.summary().effects())
                    .hasSize(4 * model.outputNames().size());
            for (Effect effect : model.summary().effects()) {
                IndexModel output = model.forOutput(effect.response().orElseThrow());
                int k = model.featureNames().indexOf(effect.column());
                double expected = k == 3
                        ? mean(output.predict(with(k, v -> 1))) - mean(output.predict(with(k, v -> 0)))
                        : (mean(output.predict(with(k, v -> v + 1e-5))) - mean(output.predict(with(k, v -> v - 1e-5))))
                                / 2e-5;
                assertThat(effect.estimate()).isCloseTo(expected, within(1e-6));
                assertThat(effect.standardError()).isPositive();
                if (k < 3) {
                    assertThat(mean(Arrays.stream(output.gradients(x))
                                    .mapToDouble(row -> row[k])
                                    .toArray()))
                            .isCloseTo(expected, within(1e-6));
                }
            }
        }
    }

    @Test
    void aSaturatedModelsProbabilitiesHaveTheIntervalsOfProportions() {
        double[][] groups = {{0}, {0}, {0}, {1}, {1}, {1}};
        double[] counts = {1000, 3000, 6000, 5000, 4000, 1000};
        IndexModel model = SingleIndex.defaults()
                .withFamily(Family.MULTINOMIAL)
                .withLink(Link.of("z"))
                .withShrink(false)
                .fit(Samples.of(groups, new double[] {0, 1, 2, 0, 1, 2}).withCounts(counts));
        for (int i = 0; i < counts.length; i++) {
            double p = counts[i] / 10_000;
            double[] ends = model.forOutput(Integer.toString(i % 3)).confidenceIntervals(groups, 0.95)[i];
            double width = Math.log(ends[1] / (1 - ends[1])) - Math.log(ends[0] / (1 - ends[0]));
            assertThat(width).isCloseTo(2 * 1.96 / Math.sqrt(10_000 * p * (1 - p)), within(1e-4));
        }
        assertThatThrownBy(() -> model.confidenceIntervals(groups, 0.95)).hasMessageContaining("forOutput");
    }

    @Test
    void noResponsesUnitMattersNorTheThreads() {
        IndexModel plain = MultiIndex.defaults().withThreads(1).fit(responses(1));
        IndexModel scaled = MultiIndex.defaults().withThreads(3).fit(responses(1024));

        assertThat(scaled.forOutput("y").predict(x))
                .containsExactly(plain.forOutput("y").predict(x));
        assertThat(plain.summary().subspace().orElseThrow().dimension()).isEqualTo(2);
        // The noise is 0.3 · 1024, and 90% of it lies within 1.645 deviations.
        assertThat(Arrays.stream(scaled.forOutput("b").intervals(x, 0.9))
                        .mapToDouble(end -> end[1] - end[0])
                        .average()
                        .orElseThrow())
                .isBetween(0.85 * 3.29 * 307.2, 1.2 * 3.29 * 307.2);
    }

    @Test
    void theAutomaticModelFindsTheProbabilities() {
        double[][] found = AutoIndex.defaults()
                .withFamily(Family.MULTINOMIAL)
                .fit(classes())
                .predictOutputs(x);

        assertThat(IntStream.range(0, 3 * ROWS)
                        .mapToDouble(at -> Math.abs(found[at / 3][at % 3] - probabilities(x[at / 3])[at % 3]))
                        .average()
                        .orElseThrow())
                .isLessThan(0.06);
    }
}
