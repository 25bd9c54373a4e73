package io.github.indexfit.internal.search.start;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.indexfit.internal.expression.Expression;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Searches;
import io.github.indexfit.internal.search.network.Activation;
import io.github.indexfit.internal.solve.Fit;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WideDescentTest {
    /** The share of a constant's squared error that training leaves. */
    private static double unexplained(String activation, Sample rows) {
        Fit base = Searches.context(rows, Searches.NETWORK, true).base();
        WideDescent descent = new WideDescent(
                new Activation(Expression.parse(activation)), rows, Dense.range(rows.width()), base, 0.1);
        return Searches.error(rows, descent.trained(descent.random(15, 1), 300)) / Searches.error(rows, base);
    }

    @Test
    void fitsPlantedNeurons() {
        Sample rows = Searches.sample(1, 400, 6, 0.05, x -> Math.max(0, x[0] + x[1]) - Math.max(0, x[2] - 0.5));
        assertThat(unexplained("relu", rows)).isLessThan(0.02);
    }

    @Test
    void aDivergingStepIsShortened() {
        // The labels have variance 1. A cubic's curvature grows with the weights, beyond the first step's estimate.
        double[] left = new double[6];
        for (int seed = 0; seed < left.length; seed++) {
            Sample rows = Searches.sample(seed, 400, 4, 0.05, x -> (Math.pow(x[0], 3) - 3 * x[0]) / Math.sqrt(6));
            left[seed] = unexplained("z^3", rows);
            assertThat(left[seed]).isLessThan(1);
        }
        // Small weights see little of this link, so some runs never leave their start.
        assertThat(Arrays.stream(left).filter(share -> share < 0.05).count()).isGreaterThanOrEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void aStepThatWouldOverflowIsShortened(long seed) {
        Sample rows = Searches.sample(seed, 400, 4, 0.05, x -> 20 * x[0] * x[0]);
        assertThat(unexplained("square", rows)).isLessThan(0.05);
    }
}
