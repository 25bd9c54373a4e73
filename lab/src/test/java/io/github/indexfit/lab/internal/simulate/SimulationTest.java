package io.github.indexfit.lab.internal.simulate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.BlockStore;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.spec.ModelKind;
import io.github.indexfit.internal.term.IndexTerm;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimulationTest {
    private static final int ROWS = 150_000;
    private static final StandardLink RELU = StandardLink.of("relu");

    /** (y − truth)² over the link's variance, for each row. */
    private static double[] squaredNoise(Scenario scenario) {
        Simulation simulation = scenario.plant(1);
        Block block = simulation.draw(0, ROWS);
        double[] squares = new double[ROWS];
        simulation.truth().evaluate(block.x(), ROWS, block.width(), squares);
        double deviation = scenario.link().analysis().standardDeviation();
        Arrays.setAll(squares, i -> Math.pow((block.y()[i] - squares[i]) / deviation, 2));
        return squares;
    }

    /**
     * Closed forms. Gross: s (20² + 5² + 1) + 0.01. Slab: 4 P(u &gt; s). Tail under a straight link:
     * 2 (s φ(s) + P(z &gt; s)). The others have the energy s².
     */
    @ParameterizedTest
    @CsvSource({
        "GAUSSIAN,relu,0.3,0.09",
        "GROSS,relu,0.1,42.61",
        "DECOY,cos,0.5,0.25",
        "TILT,relu,0.3,0.09",
        "TILT,sigmoid,0.5,0.25",
        "SLAB,relu,1.645,0.2",
        "TAIL,identity,2,0.26146",
        "TRACE,bump,0.7,0.49"
    })
    void eachNoiseHasItsEnergy(Noise noise, String link, double size, double energy) {
        double[] squares = squaredNoise(Scenario.single(StandardLink.of(link), 6, noise, size));
        double standardError = Statistics.deviation(squares) / Math.sqrt(ROWS);
        assertThat(standardError).isLessThan(0.05 * energy);
        assertEquals(energy, Statistics.mean(squares), 4 * standardError);
    }

    @Test
    void studentNoiseHasItsDistribution() {
        // Its square has no variance, so this takes quantiles: scipy.stats.t.ppf([0.75, 0.975], 2.5).
        double[] squares = Statistics.sorted(squaredNoise(Scenario.single(RELU, 2, Noise.STUDENT, Math.sqrt(5))));
        assertEquals(0.78501, Math.sqrt(Statistics.quantile(squares, 0.5)), 0.01);
        assertEquals(3.57465, Math.sqrt(Statistics.quantile(squares, 0.95)), 0.08);
    }

    @ParameterizedTest
    @CsvSource({"GAUSSIAN,0,0", "CORRELATED,0.8,0", "SKEWED,0.5,2"})
    void designsHaveTheirMomentsAndUnitIndices(Design design, double correlation, double firstSkewness) {
        Simulation simulation =
                new Scenario(ModelKind.SINGLE, RELU, design, 5, 1, 5, false, Noise.GAUSSIAN, 0).plant(2);
        double[] x = simulation.draw(0, ROWS).x();
        IntFunction<double[]> column =
                k -> IntStream.range(0, ROWS).mapToDouble(i -> x[5 * i + k]).toArray();
        assertEquals(1, Statistics.deviation(column.apply(4)), 0.015);
        assertEquals(correlation * correlation, Statistics.correlation(column.apply(1), column.apply(3)), 0.01);
        assertEquals(
                firstSkewness,
                Arrays.stream(column.apply(0)).map(v -> v * v * v).average().orElseThrow(),
                0.15);
        double[] z = Dense.times(x, simulation.direction());
        assertEquals(1, Statistics.deviation(z), 0.015);
        assertEquals(0, Statistics.correlation(z, Dense.times(x, simulation.decoy())), 0.01);
        assertEquals(Math.max(0, z[7]), simulation.draw(0, 8).y()[7], 1e-12);
    }

    @Property(tries = 15, seed = "3")
    void aRowDoesNotDependOnHowManyAreTaken(@ForAll @IntRange(min = 1, max = 900) int rows, @ForAll long seed) {
        Simulation simulation = Scenario.single(RELU, 400, Noise.GROSS, 0.2).plant(seed);
        SimulatedRows draws = new SimulatedRows(simulation);
        draws.first(5);
        BlockStore few = draws.first(rows);
        int last = few.blockCount() - 1;
        int count = few.block(last).rows();
        assertEquals(rows, few.rowCount());
        assertArrayEquals(
                Arrays.copyOf(simulation.streamed(1000).block(last).y(), count),
                Arrays.copyOf(few.block(last).y(), count),
                1e-12);
    }

    @Test
    void aNetworkHasSparseDistinctUnitNeurons() {
        List<IndexTerm> neurons = new Scenario(
                        ModelKind.NETWORK, RELU, Design.GAUSSIAN, 9, 6, 3, true, Noise.GAUSSIAN, 0)
                .plant(4)
                .truth()
                .terms();
        assertThat(neurons).hasSize(6).allMatch(neuron -> neuron.support().length == 3);
        for (int i = 0; i < 6; i++) {
            for (int j = 0; j <= i; j++) {
                double cosine =
                        Dense.dot(neurons.get(i).dense(9), neurons.get(j).dense(9));
                assertEquals(i == j ? 1 : 0, cosine, i == j ? 1e-12 : 0.7);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "NETWORK,relu,4,2,5,GAUSSIAN,0,Give from 1 to 4 inputs",
        "NETWORK,relu,2,3,1,GAUSSIAN,0,at most 2 terms",
        "SINGLE,he3,4,1,4,TRACE,1,information exponent 4",
        "MULTI,he4,4,2,4,TRACE,1,only for --model single",
        "SINGLE,relu,4,1,4,GROSS,2,from 0 to 1",
        "SINGLE,sign,4,1,4,TILT,1,has a jump",
        "SINGLE,relu,1,1,1,DECOY,1,second direction"
    })
    void impossibleSettingsAreRefused(
            ModelKind kind, String link, int d, int terms, int r, Noise noise, double size, String message) {
        assertThatThrownBy(() -> new Scenario(
                                kind, StandardLink.of(link), Design.GAUSSIAN, d, terms, r, false, noise, size)
                        .plant(0))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(message);
    }
}
