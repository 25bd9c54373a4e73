package io.github.indexfit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TransformsTest {
    private static final SingleIndex LEARNING = SingleIndex.defaults().withTransforms(true);

    @Test
    void bentColumnsGetTransformsAndStraightOnesDoNot() {
        GaussianTable table = GaussianTable.of(1, 1000, 5, 0.1, u -> Math.tanh(0.5 * (u[0] + u[1] * u[1] - 1 - u[2])))
                .recoding(0, u -> 100 * Math.exp(u));
        IndexModel model = LEARNING.fit(table.samples());
        assertThat(table.score(model)).isGreaterThan(0.99);
        assertThat(table.score(SingleIndex.defaults().fit(table.samples()))).isLessThan(0.8);
        double[] row = {150, 1.5, 0.7, -0.4, 0.2};
        double[] read = model.transformed(row);
        assertThat(IntStream.range(0, 5).filter(k -> read[k] != row[k])).containsExactly(0, 1);
        Term term = model.terms().get(0);
        assertThat(model.intercept() + term.linkAt(Planted.dot(term.weights(), read)))
                .isCloseTo(model.predict(row), within(1e-10));
    }

    @Test
    void aColumnSeldomBendsWhenNoneShould() {
        int bent = 0;
        for (int seed = 0; seed < 12; seed++) {
            GaussianTable table = GaussianTable.of(seed, 400, 6, 0.5, u -> Math.abs(u[0] + u[1]) + u[0] + u[1]);
            bent += Arrays.equals(LEARNING.fit(table.samples()).transformed(table.x()[0]), table.x()[0]) ? 0 : 1;
        }
        assertThat(bent).isLessThanOrEqualTo(1);
    }

    @Test
    void aSmoothColumnAddsItsCurveAndEntersNoIndex() {
        GaussianTable table = GaussianTable.of(2, 600, 3, 0.2, u -> Math.abs(u[0] + u[1]) + Math.sin(2 * u[2]));
        IndexModel model = SingleIndex.defaults().withSmooth(List.of("x3")).fit(table.samples());
        assertThat(table.score(model)).isGreaterThan(0.98);
        assertThat(model.terms().get(0).support()).containsExactly(0, 1);
        assertThat(model.summary().coefficients()).isEmpty();
        assertThat(model.summary().effects().get(2).estimate()).isCloseTo(table.meanSlope(model, 2), within(0.02));
    }

    /** The mean slope of u² + u is 2 · mean(u) + 1 on the fitted rows. */
    @Test
    void theErrorsOfASmoothColumnMatchItsScatterOverTables() {
        double squares = 0;
        double predictions = 0;
        int rejected = 0;
        int tables = 40;
        for (int seed = 0; seed < tables; seed++) {
            GaussianTable table = GaussianTable.of(seed, 300, 3, 0.5, u -> u[0] + u[1] * u[1] + u[1]);
            IndexModel model = SingleIndex.defaults()
                    .withLink(Link.of("z"))
                    .withSmooth(List.of("x2", "x3"))
                    .fit(table.samples());
            Effect effect = model.summary().effects().get(1);
            double truth = 2
                            * Arrays.stream(table.x())
                                    .mapToDouble(u -> u[1])
                                    .average()
                                    .orElseThrow()
                    + 1;
            squares += Math.pow((effect.estimate() - truth) / effect.standardError(), 2);
            double[] ends = model.confidenceIntervals(new double[][] {{0, 1, 0}}, 0.6827)[0];
            predictions += Math.pow((ends[0] + ends[1] - 4) / (ends[1] - ends[0]), 2);
            rejected += model.summary().columns().get(2).pValue() < 0.05 ? 1 : 0;
        }
        assertThat(Math.sqrt(squares / tables)).isBetween(0.6, 1.4);
        assertThat(Math.sqrt(predictions / tables)).isBetween(0.6, 1.4);
        assertThat(rejected).isLessThanOrEqualTo(5);
    }

    @Test
    void everyColumnMayBeSmooth() {
        GaussianTable table = GaussianTable.of(3, 500, 2, 0.1, u -> Math.cos(u[0]) + Math.abs(u[1]));
        assertThat(table.score(
                        SingleIndex.defaults().withSmooth(List.of("x1", "x2")).fit(table.samples())))
                .isGreaterThan(0.97);
    }

    @Test
    void aColumnCannotBeBothSmoothAndLinear() {
        Samples samples = GaussianTable.of(4, 50, 3, 1, u -> u[0]).samples();
        assertThatThrownBy(() -> SingleIndex.defaults()
                        .withSmooth(List.of("x1"))
                        .withLinear(List.of("x1"))
                        .fit(samples))
                .hasMessageContaining("\"x1\" is in --linear too");
    }

    @Test
    void aPlainFitPointsToRicherModelsOnlyIfTheyWouldGain() {
        GaussianTable bent = GaussianTable.of(5, 1500, 4, 0.3, u -> 2 * u[0] + Math.abs(u[1]));
        assertThat(SingleIndex.defaults().fit(bent.samples()).summary().warnings())
                .anyMatch(warning -> warning.contains("--model auto"));
        GaussianTable single = GaussianTable.of(5, 1500, 4, 0.3, u -> Math.abs(u[0] + u[1]));
        assertThat(SingleIndex.defaults().fit(single.samples()).summary().warnings())
                .isEmpty();
    }
}
