package io.github.indexfit.internal.search;

import io.github.indexfit.internal.data.Cancellation;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.sample.Sample;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Finds pairs of features that act together, from the means of the residuals over a grid of their quantiles. */
public final class PairScreen {
    private static final int MOST_BINS = 8;

    /** The fewest rows that a cell of the grid should have on average. */
    private static final int CELL_ROWS = 12;

    private static final int AMPLE_ROWS = 5000;

    private PairScreen() {}

    /** Two features, with the normal deviate of their joint effect. */
    public record Pair(int first, int second, double deviate) {}

    /** The pairs that stand out from all that were tried, strongest first. The rows hold the model as their offsets. */
    public static List<Pair> of(Sample beyond, int[] features, Loss loss) {
        Sample rows = beyond.first(AMPLE_ROWS);
        int count = (int) Math.min(MOST_BINS, Math.sqrt((double) rows.size() / CELL_ROWS));
        if (count < 2 || features.length < 2) {
            return List.of();
        }
        double[] residuals = Baselines.centredResiduals(rows, loss);
        int affordable = (int) Math.sqrt(Threshold.ROUTINE_BUDGET.get() / rows.size());
        List<Bins> bins = Arrays.stream(features)
                .mapToObj(k -> Bins.ofQuantiles(rows.column(k), count))
                .toList();
        int[] tried = Dense.largest(
                bins.stream().mapToDouble(one -> one.deviate(residuals)).toArray(), affordable);
        for (int round = 0; round < 2; round++) {
            Arrays.stream(tried).forEach(k -> subtractMeans(bins.get(k), residuals));
        }
        // The largest of m normal deviates seldom passes √(2 ln m) by much.
        double least = Math.sqrt(loss.designEffect()) * (1 + Math.sqrt(4 * Math.log(tried.length)));
        List<Pair> pairs = new ArrayList<>();
        for (int a = 0; a < tried.length; a++) {
            Cancellation.check();
            for (int b = 0; b < a; b++) {
                double deviate = bins.get(tried[a]).crossed(bins.get(tried[b])).deviate(residuals);
                if (deviate > least) {
                    pairs.add(new Pair(features[tried[b]], features[tried[a]], deviate));
                }
            }
        }
        pairs.sort(Comparator.comparingDouble(pair -> -pair.deviate()));
        return pairs;
    }

    private static void subtractMeans(Bins bins, double[] residuals) {
        double[] means = bins.means(residuals, 0);
        Arrays.setAll(residuals, i -> residuals[i] - means[bins.of()[i]]);
    }
}
