package io.github.indexfit.internal.diagnostic;

import io.github.indexfit.internal.linalg.Statistics;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A basis for smooth functions of one variable, whatever its distribution. */
final class Trend {
    private Trend() {}

    /**
     * A linear spline in the logits of the variable's ranks, with pieces of equally many rows. A variable with few
     * values gets no more pieces than it can fill.
     */
    static List<double[]> basis(double[] variable, int mostPieces) {
        double[] logits = Statistics.ranks(variable);
        Arrays.setAll(logits, i -> logit(logits[i]));
        int pieces = Math.min(mostPieces, Statistics.distinct(variable) - 1);
        List<double[]> basis = new ArrayList<>(List.of(logits));
        for (int k = 1; k < pieces; k++) {
            double knot = logit(2.0 * k / pieces - 1);
            basis.add(Arrays.stream(logits).map(z -> Math.max(0, z - knot)).toArray());
        }
        return basis;
    }

    private static double logit(double rank) {
        return Math.log((1 + rank) / (1 - rank));
    }
}
