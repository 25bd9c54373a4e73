package io.github.indexfit.internal.search.transform;

import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Baselines;
import io.github.indexfit.internal.search.Threshold;
import io.github.indexfit.internal.term.Transform;
import io.github.indexfit.kernels.Kernels;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** First transforms for a search, which could not find an index through a strongly bent column by itself. */
final class AdditiveStart {
    private static final int SWEEPS = 4;

    /** A basis function's mean is shrunk as by this many more rows of 0. */
    private static final double PRIOR_ROWS = 3;

    private AdditiveStart() {}

    /**
     * Each transform as its column's curve in an additive model of the residuals, standardised. It is found by backfitting,
     * with a local mean under each basis function as the smoother.
     */
    static List<Transform> of(Sample rows, List<Transform> starts, Loss loss) {
        double[] residuals = Baselines.centredResiduals(rows, loss);
        double reach = Threshold.CLIP.get() * Statistics.robustSpread(Statistics.sorted(residuals));
        Arrays.setAll(residuals, i -> loss.robust() ? Math.max(-reach, Math.min(reach, residuals[i])) : residuals[i]);
        List<double[]> columns =
                starts.stream().map(start -> rows.column(start.feature())).toList();
        List<double[]> curves =
                starts.stream().map(start -> new double[start.size()]).toList();
        for (int sweep = 0; sweep < SWEEPS; sweep++) {
            for (int t = 0; t < starts.size(); t++) {
                double[] change = localMeans(starts.get(t), columns.get(t), residuals);
                Kernels.get().axpy(1, change, 0, curves.get(t), 0, change.length);
                Kernels.get()
                        .axpy(
                                -1,
                                starts.get(t).withParameters(change).values(columns.get(t)),
                                0,
                                residuals,
                                0,
                                residuals.length);
            }
        }
        return IntStream.range(0, starts.size())
                .mapToObj(t -> Statistics.deviation(curves.get(t)) > 0
                        ? starts.get(t).withParameters(curves.get(t)).standardised(columns.get(t))
                        : starts.get(t))
                .toList();
    }

    private static double[] localMeans(Transform transform, double[] x, double[] values) {
        double[] sums = new double[transform.size()];
        double[] rows = Dense.filled(sums.length, PRIOR_ROWS);
        double[] functions = new double[4];
        for (int i = 0; i < x.length; i++) {
            int first = transform.nonZeros(x[i], functions, 0);
            for (int f = 0; f < functions.length; f++) {
                sums[first + f] += functions[f] * values[i];
                rows[first + f] += functions[f];
            }
        }
        Arrays.setAll(sums, f -> sums[f] / rows[f]);
        return sums;
    }
}
