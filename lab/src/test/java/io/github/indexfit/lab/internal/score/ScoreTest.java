package io.github.indexfit.lab.internal.score;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.indexfit.internal.expression.Expression;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.paper.PlainNetwork;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Line;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.internal.term.ScaledLink;
import io.github.indexfit.lab.internal.simulate.Noise;
import io.github.indexfit.lab.internal.simulate.Scenario;
import io.github.indexfit.lab.internal.simulate.Simulation;
import io.github.indexfit.lab.internal.simulate.StandardLink;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class ScoreTest {
    private static IndexTerm neuron(double amplitude, double... w) {
        return IndexTerm.of(w, new ScaledLink(Expression.parse("relu"), amplitude, 1, 0));
    }

    private static double cheapestByBruteForce(double[][] cost, int row, int taken) {
        double least = row == cost.length ? 0 : Double.POSITIVE_INFINITY;
        for (int c = 0; row < cost.length && c < cost.length; c++) {
            if ((taken >> c & 1) == 0) {
                least = Math.min(least, cost[row][c] + cheapestByBruteForce(cost, row + 1, taken | 1 << c));
            }
        }
        return least;
    }

    @Property(tries = 100, seed = "4")
    void theMatchingIsTheCheapest(@ForAll @IntRange(max = 6) int size, @ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        double[][] cost = new double[size][];
        Arrays.setAll(cost, i -> random.ints(size, -5, 5).asDoubleStream().toArray());
        int[] rows = Assignment.cheapest(cost);
        assertThat(rows).doesNotHaveDuplicates();
        assertEquals(
                cheapestByBruteForce(cost, 0, 0),
                IntStream.range(0, size).mapToDouble(c -> cost[rows[c]][c]).sum(),
                0);
    }

    @Test
    void recoveryIgnoresOrderSignAndALinearPart() {
        Predictor truth = new Predictor(0, List.of(neuron(1, 1, 0, 0), neuron(2, 0, 0.6, 0.8)));
        IndexTerm line = IndexTerm.of(new double[] {1, 1, 1}, new Line(1, 0));
        Recovery recovery =
                Recovery.of(new Predictor(3, List.of(line, neuron(2, 0, 0, -1), neuron(1, 1, 0, 0))), truth, 3);
        assertEquals(0.9, recovery.overlap(), 1e-12);
        assertEquals(Math.sqrt((1.2 * 1.2 + 0.4 * 0.4) / 5), recovery.weightError(), 1e-12);
        assertEquals(0.8, recovery.maskF1(), 1e-12);
        assertEquals(new Recovery(0, 2, 0, 1, 0), Recovery.of(new Predictor(0, List.of()), truth, 3));
    }

    @Test
    void featuresAreMatchedByName() {
        Predictor model = new Predictor(0, List.of(neuron(1, 5, 7)));
        assertArrayEquals(
                new double[] {7, 0, 5},
                Recovery.renumbered(model, List.of("c", "a"), List.of("a", "b", "c"))
                        .terms()
                        .get(0)
                        .dense(3));
        assertThatThrownBy(() -> Recovery.renumbered(model, List.of("c", "d"), List.of("c")))
                .hasMessageContaining("\"d\"");
    }

    @Test
    void populationLossMatchesClosedForms() {
        // Under a straight link with a decoy, y = z + s u: OPT is (√(1 + s²) − 1)², and L(w*) is s².
        Scenario scenario = Scenario.single(StandardLink.of("identity"), 4, Noise.DECOY, 0.75);
        PopulationLoss loss = new PopulationLoss(scenario, 1);
        Simulation simulation = scenario.plant(2);
        assertEquals(0.0625, loss.optimum(), 0.001);
        assertEquals(0.5625, loss.of(simulation.direction(), simulation), 0.01);
        assertEquals(2.5625, loss.of(new double[4], simulation), 0.04);
    }

    @Test
    void theNetworkFormulasMatchSamplingAndFiniteDifferences() {
        SplittableRandom random = new SplittableRandom(5);
        int[][] inputs = {{0, 1, 2}, {1, 2, 3}, {0, 3}};
        PlainNetwork teacher = PlainNetwork.random(inputs, 1, random);
        PlainNetwork network = PlainNetwork.random(inputs, 1, random);
        int rows = 200_000;
        double[] x = Dense.gaussian(4 * rows, random);
        double[] y = new double[rows];
        double[] f = new double[rows];
        teacher.model().evaluate(x, rows, 4, y);
        network.model().evaluate(x, rows, 4, f);
        double variance = Statistics.covariance(y, y);
        double error = ReluPopulation.normalisedError(network, teacher, 4);
        assertEquals(
                error,
                IntStream.range(0, rows)
                                .mapToDouble(i -> Math.pow(f[i] - y[i], 2))
                                .sum()
                        / rows
                        / variance,
                0.03 * error);

        double[][] along = PlainNetwork.random(inputs, 1, random).weights();
        double[] flat = Arrays.stream(along).flatMapToDouble(Arrays::stream).toArray();
        double curvature = (ReluPopulation.normalisedError(network.plus(1e-3, along), teacher, 4)
                        + ReluPopulation.normalisedError(network.plus(-1e-3, along), teacher, 4)
                        - 2 * error)
                / 1e-6;
        double formula = Dense.dot(flat, Dense.times(ReluPopulation.hessian(network, teacher, 4), flat));
        assertEquals(1, curvature * variance * 9 / 2 / formula, 0.02);
    }
}
