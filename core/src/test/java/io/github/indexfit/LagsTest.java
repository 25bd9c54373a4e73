package io.github.indexfit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LagsTest {
    private static final int ROWS = 400;

    /** Exactly y = 2 x − x two rows before + ½ y one row before. */
    private static double[][] series() {
        Random random = new Random(1);
        double[][] series = new double[ROWS][];
        for (int i = 0; i < ROWS; i++) {
            double x = random.nextGaussian();
            series[i] = new double[] {x, 2 * x + (i < 2 ? 0 : series[i - 1][1] / 2 - series[i - 2][0])};
        }
        return series;
    }

    private static Samples samples(double[][] series) {
        return Samples.of(
                Arrays.stream(series).map(row -> new double[] {row[0]}).toArray(double[][]::new),
                Arrays.stream(series).mapToDouble(row -> row[1]).toArray());
    }

    @Test
    void aFilterAndAHistoryAreFoundAndPredictTheSeries() {
        double[][] series = series();
        Samples samples = samples(series).withLags(Map.of("x1", 3, "y", 1));
        assertThat(samples.featureNames()).containsExactly("x1", "x1[-1]", "x1[-2]", "y[-1]");
        IndexModel model = SingleIndex.defaults().withLink(Link.of("z")).fit(samples);
        assertThat(model.summary().averageEffects()).containsExactly(new double[] {2, 0, -1, 0.5}, within(1e-4));
        double[] predicted = model.predict(model.lagged(series));
        assertThat(predicted[1]).isNaN();
        assertThat(predicted[2]).isCloseTo(series[2][1], within(1e-4));
    }

    @Test
    void lagsDoNotCrossGroupsOrAbsentRows() {
        long[] groups = IntStream.range(0, ROWS).mapToLong(i -> i / 100).toArray();
        double[] weights =
                IntStream.range(0, ROWS).mapToDouble(i -> i == 50 ? 0 : 1).toArray();
        assertThat(samples(series())
                        .withGroups(groups)
                        .withWeights(weights)
                        .withLags(Map.of("x1", 3))
                        .rowCount())
                .isEqualTo(ROWS - 4 * 2 - 3);
        assertThatThrownBy(() -> samples(series()).withGroups(groups).withLags(Map.of("x1", 101)))
                .hasMessageContaining("none of the 400 rows has 100 before it");
    }

    /** Two rates of 1 and 4 in equal shares: (1 · log₂ 0.4 + 4 · log₂ 1.6) / 5. An exposure that explains them leaves nothing. */
    @Test
    void bitsPerSpikeMatchTheirClosedForm() {
        double[][] x =
                IntStream.range(0, 100).mapToObj(i -> new double[] {i % 2}).toArray(double[][]::new);
        double[] y = IntStream.range(0, 100).mapToDouble(i -> 1 + 3 * (i % 2)).toArray();
        SingleIndex glm = SingleIndex.defaults()
                .withFamily(Family.POISSON)
                .withLink(Link.of("z"))
                .withShrink(false);
        assertThat(glm.fit(Samples.of(x, y)).summary().fitted().bitsPerSpike())
                .isCloseTo((Math.log(0.4) + 4 * Math.log(1.6)) / 5 / Math.log(2), within(1e-6));
        Samples exposed =
                Samples.of(x, y).withOffsets(Arrays.stream(y).map(Math::log).toArray());
        assertThat(glm.fit(exposed).score(exposed).bitsPerSpike()).isCloseTo(0, within(1e-6));
        assertThat(glm.fit(exposed).summary().fitted().bitsPerSpike()).isCloseTo(0, within(1e-6));
    }

    @Test
    void everyResponseKeepsItsRows() {
        double[][] series = series();
        double[] echo = IntStream.range(0, ROWS)
                .mapToDouble(i -> i == 0 ? 0 : 3 * series[i - 1][0])
                .toArray();
        Samples samples = samples(series).withOtherTarget("echo", echo).withLags(Map.of("x1", 2));
        assertThat(MultiIndex.defaults()
                        .fit(samples)
                        .summary()
                        .fitted()
                        .outputs()
                        .get(1)
                        .r2())
                .isGreaterThan(0.999);
    }
}
