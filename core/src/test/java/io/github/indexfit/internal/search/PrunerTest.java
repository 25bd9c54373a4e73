package io.github.indexfit.internal.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.solve.Fit;
import java.util.Comparator;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PrunerTest {
    private static final int WIDTH = 8;

    private static Sample rows(long seed) {
        return Searches.sample(seed, 200, WIDTH, 1, x -> x[1] - 0.7 * x[4] + 0.5 * x[6]);
    }

    /** The subset of features with the least score, out of all of them. */
    private static int[] best(ToDoubleFunction<int[]> score) {
        return IntStream.range(1, 1 << WIDTH)
                .mapToObj(bits -> IntStream.range(0, WIDTH)
                        .filter(k -> (bits >> k & 1) == 1)
                        .toArray())
                .min(Comparator.comparingDouble(score))
                .orElseThrow();
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void findsTheSubsetWithTheLeastExtendedBic(long seed) {
        Sample rows = rows(seed);
        double price = Math.log(200) + 2 * Math.log(WIDTH);
        int[] best = best(subset -> 200 * Math.log(Searches.leastSquares(rows, subset)) + price * subset.length);
        Fit pruned = Pruner.at(Searches.context(rows, Searches.MULTI, true), price)
                .prune(Searches.line(rows, Dense.range(WIDTH)));
        assertThat(pruned.last().support()).containsExactly(best);
        assertThat(pruned.total()).isCloseTo(Searches.leastSquares(rows, best), withinPercentage(0.01));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 5})
    void stopsAtTheBestSubsetOfAGivenSize(int size) {
        Sample rows = rows(5);
        Pruner pruner = Pruner.at(Searches.context(rows, Searches.MULTI, true), Double.POSITIVE_INFINITY);
        Fit pruned = pruner.prune(Searches.line(rows, Dense.range(WIDTH)), fit -> fit.weightCount() - size);
        assertThat(pruned.last().support())
                .containsExactly(best(subset ->
                        subset.length == size ? Searches.leastSquares(rows, subset) : Double.POSITIVE_INFINITY));
    }

    @Test
    void sparesWeightsThatAreNotRemovableAndTheHeaviestOfAFixedTerm() {
        Sample rows = rows(6);
        SearchContext context = Searches.context(rows, Searches.MULTI, true).withFixedTerms();
        Pruner pruner = new Pruner(context, term -> Double.POSITIVE_INFINITY, (term, feature) -> feature != 7);
        assertThat(pruner.prune(Searches.line(rows, Dense.range(WIDTH))).last().support())
                .containsExactly(1, 7);
    }
}
