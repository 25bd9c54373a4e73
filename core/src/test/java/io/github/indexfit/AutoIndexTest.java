package io.github.indexfit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AutoIndexTest {
    /** A threshold, an interaction and a skewed column, beside an idle one. */
    private static final GaussianTable TABLE = GaussianTable.of(
                    1, 1200, 5, 0.3, u -> (u[0] > 0.5 ? 2 : 0) + u[1] * Math.tanh(2 * u[2]) + u[3])
            .recoding(3, Math::exp);

    private static final IndexModel MODEL = AutoIndex.defaults().withThreads(1).fit(TABLE.samples());

    @Test
    void itFitsWhatNoSingleIndexCan() {
        assertThat(TABLE.score(MODEL)).isGreaterThan(0.95);
        assertThat(MODEL.terms()).isEmpty();
        assertThat(MODEL.summary().columns().get(4).importance()).isLessThan(0.005);
        assertThat(MODEL.summary().subspace().orElseThrow().dimension()).isBetween(2, 4);
        assertThat(MODEL.summary().effects().get(1).estimate()).isCloseTo(TABLE.meanSlope(MODEL, 1), within(0.02));
    }

    @Test
    void itsHeldOutScoreAndIntervalsHoldOnFreshRows() {
        Random random = new Random(2);
        double[] y = Arrays.stream(TABLE.truth())
                .map(mean -> mean + 0.3 * random.nextGaussian())
                .toArray();
        assertThat(MODEL.summary().heldOut().orElseThrow().r2())
                .isCloseTo(Planted.r2(MODEL.predict(TABLE.fresh()), y), within(0.04));
        double[][] ends = MODEL.intervals(TABLE.fresh(), 0.9);
        assertThat(IntStream.range(0, y.length)
                                .filter(i -> ends[i][0] <= y[i] && y[i] <= ends[i][1])
                                .count()
                        / (double) y.length)
                .isBetween(0.86, 0.97);
    }

    @Test
    void aWildCellMovesThePredictionNoFurtherThanTheEndOfItsRangeAndWidensTheInterval() {
        double[][] rows = {{0, 0, 0, 1, 0}, {0, 0, 0, 1e3, 0}, {0, 0, 0, 1e300, 0}};
        double[] predicted = MODEL.predict(rows);
        assertThat(predicted[2])
                .isEqualTo(predicted[1])
                .isBetween(0.0, Arrays.stream(TABLE.y()).max().orElseThrow());
        double[][] ends = MODEL.intervals(rows, 0.9);
        assertThat(ends[1][1] - ends[1][0]).isGreaterThan(3 * (ends[0][1] - ends[0][0]));
    }

    @Test
    void threadsChangeNoBit() {
        assertThat(AutoIndex.defaults().withThreads(3).fit(TABLE.samples()).predict(TABLE.fresh()))
                .containsExactly(MODEL.predict(TABLE.fresh()));
    }

    @Test
    void aSingleIndexIsKeptWhenItIsAsGoodAndIsBoundedToo() {
        GaussianTable table =
                GaussianTable.of(3, 800, 6, 0.3, u -> Math.pow(u[0] + u[1] - u[2] + u[3] - u[4] + u[5], 2) / 6);
        IndexModel model = AutoIndex.defaults().fit(table.samples());
        assertThat(model.terms()).hasSize(1);
        assertThat(model.summary().effects()).allMatch(effect -> effect.standardError() > 0);
        assertThat(model.predict(new double[] {1e6, 0, 0, 0, 0, 0})).isLessThan(5);
        assertThat(model.confidenceIntervals(table.fresh(), 0.95)[0][0]).isLessThan(model.predict(table.fresh()[0]));
    }

    @Test
    void aFewIndicesThatExplainALongTableAreFinishedOnAllItsRows() {
        GaussianTable table = GaussianTable.of(5, 32_000, 4, 0.3, u -> Math.tanh(u[0] + u[1]) + Math.sin(u[2] - u[3]));
        IndexModel model = AutoIndex.defaults().fit(table.samples());
        assertThat(model.terms()).hasSize(2);
        assertThat(model.summary().effects()).allMatch(effect -> effect.standardError() > 0);
        assertThat(table.score(model)).isGreaterThan(0.999);
    }

    @Test
    void countsWithAnOffsetGiveTheirRates() {
        GaussianTable table =
                GaussianTable.of(4, 900, 3, 0, u -> 1 + 0.5 * Math.tanh(u[0]) * Math.tanh(u[1]) + (u[2] > 0 ? 0.7 : 0));
        Random random = new Random(4);
        double[] offsets = random.doubles(900, 1, 3).toArray();
        double[] counts = new double[900];
        for (int i = 0; i < counts.length; i++) {
            for (double time = -Math.log(random.nextDouble());
                    time < Math.exp(table.y()[i] + offsets[i]);
                    time -= Math.log(random.nextDouble())) {
                counts[i]++;
            }
        }
        IndexModel model = AutoIndex.defaults()
                .withFamily(Family.POISSON)
                .fit(Samples.of(table.x(), counts).withOffsets(offsets));
        assertThat(Planted.r2(
                        Arrays.stream(model.predict(table.fresh(), new double[500]))
                                .map(Math::log)
                                .toArray(),
                        table.truth()))
                .isGreaterThan(0.9);
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 12, 13, 25})
    void aTinyTableGivesAFiniteModel(int rows) {
        GaussianTable table = GaussianTable.of(rows, rows, 2, 0.1, u -> u[0] * u[1]);
        assertThat(Arrays.stream(AutoIndex.defaults().fit(table.samples()).predict(table.fresh())))
                .allMatch(Double::isFinite);
    }
}
