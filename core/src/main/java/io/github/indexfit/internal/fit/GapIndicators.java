package io.github.indexfit.internal.fit;

import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Problem;
import io.github.indexfit.internal.search.Supports;
import io.github.indexfit.internal.search.Threshold;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.Prior;
import io.github.indexfit.internal.solve.Stepwise;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** Decides which numbers' gaps say something about the response that the other features do not. */
final class GapIndicators {
    /** Columns that are missing together need one indicator. */
    private static final double SAME_PATTERN = 0.999;

    private GapIndicators() {}

    /**
     * Those of the coding's gap indicators whose score test, at a line without them, passes two standard errors. The
     * test spares the held-out fold, unless the table is long and only all its rows can show a rare gap.
     */
    static BitSet informative(Preparation prepared) {
        int[] candidates = prepared.coding().numberGaps();
        BitSet kept = new BitSet();
        if (candidates.length == 0) {
            return kept;
        }
        Problem problem = prepared.problem();
        Sample train = problem.outer().fitting();
        Problem without = new Problem(
                problem.all(),
                others(problem.indexFeatures(), candidates),
                others(problem.linearFeatures(), candidates),
                problem.loss(),
                problem.options());
        Fit line = new Preparation(prepared.coding(), prepared.coded(), prepared.survey(), prepared.units(), without)
                .line(train);
        double dispersion =
                line.loss().dispersion(line.total(), line.loss().spareRows(train.size(), line.effectiveParameters()));
        Fit extended = line.plusEach(Supports.flat(), Prior.NONE);
        double[] scores = Stepwise.promises(
                prepared.subsampled() ? prepared.standardised() : train, extended, (term, feature) -> true);
        int count = problem.loss().predictors();
        List<double[]> patterns = new ArrayList<>();
        for (int feature : candidates) {
            double score = IntStream.range(0, count)
                    .mapToDouble(k -> scores[(line.terms().size() + k) * train.width() + feature])
                    .sum();
            if (score > (Threshold.LEAST_GAIN.get() + 2 * (count - 1)) * dispersion) {
                double[] pattern = problem.all().column(feature);
                if (patterns.stream().noneMatch(other -> Statistics.correlation(other, pattern) > SAME_PATTERN)) {
                    patterns.add(pattern);
                    kept.set(feature);
                }
            }
        }
        return kept;
    }

    private static int[] others(int[] features, int[] leftOut) {
        return Arrays.stream(features)
                .filter(k -> Arrays.binarySearch(leftOut, k) < 0)
                .toArray();
    }
}
