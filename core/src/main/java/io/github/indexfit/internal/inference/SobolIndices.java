package io.github.indexfit.internal.inference;

import io.github.indexfit.internal.coding.CodedColumn;
import io.github.indexfit.internal.coding.CodedModel;
import io.github.indexfit.internal.data.Cancellation;
import io.github.indexfit.internal.feature.Features;
import io.github.indexfit.internal.likelihood.Likelihood;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.RunningMoments;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.term.RowIndices;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Each column's total Sobol index by Jansen's estimator, mean (μ − μ′)² / (2 Var μ), where the prediction μ′ has that
 * column drawn again. The points are a Latin hypercube of the columns' own values. The fitted rows would not do: a small
 * design has few of them, and its chance correlations bias the indices.
 */
public final class SobolIndices {
    /** The points are dense. */
    private static final int MOST_FEATURES = 256;

    private static final long SEED = 0x50b01;

    private SobolIndices() {}

    /** Without offsets. NaN for a constant, for several outputs and for a wide table. */
    public static double[] of(Sample sample, CodedModel model, Likelihood likelihood) {
        List<CodedColumn> columns = model.coding().columns();
        double[] totals = Dense.filled(columns.size(), Double.NaN);
        if (likelihood.predictors() > 1 || sample.width() > MOST_FEATURES) {
            return totals;
        }
        int count = Importance.pairs(model);
        RowIndices points = new RowIndices(model.model(), hypercube(sample.atMost(count), columns, count), count);
        double[] own = Arrays.stream(points.predictor(points.own()))
                .map(likelihood::mean)
                .toArray();
        RunningMoments moments = new RunningMoments(1);
        Arrays.stream(own).forEach(mean -> moments.add(0, mean, 1));
        double deviation = moments.deviation(0);
        for (int c = 0; deviation > 0 && c < totals.length; c++) {
            Cancellation.check();
            double[] moved =
                    points.predictor(points.column(columns.get(c).features()).from(1));
            // A given link may be undefined at some points.
            totals[c] = IntStream.range(0, count)
                    .mapToDouble(i -> Math.pow((likelihood.mean(moved[i]) - own[i]) / deviation, 2) / 2)
                    .filter(Double::isFinite)
                    .average()
                    .orElse(Double.NaN);
        }
        return totals;
    }

    private static Features hypercube(Sample rows, List<CodedColumn> columns, int count) {
        int[] sources = inProportion(rows.weights(), count);
        SplittableRandom random = new SplittableRandom(SEED);
        double[] x = new double[count * rows.width()];
        for (CodedColumn column : columns) {
            shuffle(sources, random);
            for (int feature : column.features()) {
                double[] values = rows.column(feature);
                for (int i = 0; i < count; i++) {
                    x[i * rows.width() + feature] = values[sources[i]];
                }
            }
        }
        return Features.dense(x, rows.width());
    }

    /** This many positions of rows, each as often as its weight asks. */
    private static int[] inProportion(double[] weights, int count) {
        double[] ends = weights.clone();
        for (int i = 1; i < ends.length; i++) {
            ends[i] += ends[i - 1];
        }
        return IntStream.range(0, count)
                .map(i -> Statistics.countBelow(ends, (i + 0.5) / count * ends[ends.length - 1]))
                .toArray();
    }

    private static void shuffle(int[] values, SplittableRandom random) {
        for (int i = values.length - 1; i > 0; i--) {
            int other = random.nextInt(i + 1);
            int kept = values[i];
            values[i] = values[other];
            values[other] = kept;
        }
    }
}
