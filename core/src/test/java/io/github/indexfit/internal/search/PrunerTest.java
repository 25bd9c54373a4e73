package io.github.indexfit.internal.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.github.indexfit.Family;
import io.github.indexfit.Planted;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.Prior;
import io.github.indexfit.internal.term.Predictor;
import java.util.Comparator;
import java.util.List;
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

    /** Under separation a weight's Wald χ² tends to 0 (Hauck and Donner), though its likelihood ratio is 2n ln 2. */
    @Test
    void keepsAWeightWhoseRemovalCostsFarMoreThanTheQuadraticModelSays() {
        double[][] x = IntStream.range(0, 200)
                .mapToObj(i -> new double[] {i % 2 == 0 ? -1 : 1})
                .toArray(double[][]::new);
        Sample sample = Searches.sample(x, Planted.each(x, row -> row[0] > 0 ? 1 : 0));
        Predictor steep = new Predictor(0, List.of(Supports.flat(0).withWeights(new double[] {15})));
        Problem problem =
                new Problem(sample, new int[] {0}, new int[0], Loss.deviance(Family.BINOMIAL), Searches.MULTI);
        SearchContext context = Searches.context(problem, ModelClass.of(Searches.PLAIN, true, Searches.NO_MOVE));
        Fit solved = context.solve(Fit.start(steep, Prior.NONE, problem.loss()));
        assertThat(Pruner.at(context, 10).cut(solved, 1).weightCount()).isZero();
        assertThat(Pruner.at(context, 10).prune(solved).weightCount()).isOne();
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
