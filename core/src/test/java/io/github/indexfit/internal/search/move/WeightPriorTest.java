package io.github.indexfit.internal.search.move;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.indexfit.Planted;
import io.github.indexfit.internal.search.SearchContext;
import io.github.indexfit.internal.search.Searches;
import io.github.indexfit.internal.search.Threshold;
import io.github.indexfit.internal.solve.Fit;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WeightPriorTest {
    @ParameterizedTest
    @CsvSource({"3, 0.5, 4, 100", "5, 0.3, 10, 50", "8, 0.6, 3, 1000", "30, 0.3, 5, 200"})
    void thePriceIsWhereTheSimulatedOddsOfBeingTrueReachTheThreshold(
            double size, double spread, int kept, int features) {
        double[] logScores = new double[kept];
        Arrays.fill(logScores, Math.log(size));
        double z = Math.sqrt(WeightPrior.price(logScores, spread, features));
        // True z-scores are drawn from the prior: log-normal, but for a few that are uniform below the usual size.
        Planted planted = new Planted(1);
        double[] drawn = new double[200_000];
        Arrays.setAll(
                drawn,
                i -> planted.uniform() < Threshold.STRAY_WEIGHTS.get()
                        ? size * planted.uniform()
                        : size * Math.exp(spread * Math.sqrt(1 + 1.0 / kept) * planted.normal()));
        DoubleUnaryOperator odds = at -> Arrays.stream(drawn)
                        .map(t -> (density(at - t) + density(at + t)) / 2)
                        .average()
                        .orElseThrow()
                / density(at)
                * kept
                / (features - kept);
        // The price is the first point of a grid of step 0.1 that has these odds; the simulation adds a little.
        assertThat(odds.applyAsDouble(z + 0.05)).isGreaterThan(Threshold.ODDS.get());
        assertThat(odds.applyAsDouble(z - 0.15)).isLessThan(Threshold.ODDS.get());
    }

    private static double density(double z) {
        return Math.exp(-z * z / 2);
    }

    @Test
    void removesFalseWeightsBesideStrongOnes() {
        SearchContext context = TwoNeurons.context(Searches.NETWORK, true);
        Fit found = TwoNeurons.solved(context, TwoNeurons.FIRST.withSupport(new int[] {0, 1, 11}), TwoNeurons.SECOND);
        TwoNeurons.assertRecovered(
                context, new WeightPrior().propose(found, context).get(0));
    }
}
