package io.github.indexfit.internal.diagnostic;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Distributions;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Baselines;
import io.github.indexfit.internal.solve.Fit;
import java.util.Arrays;

/**
 * Tells outlying responses from noise that is merely uneven. A residual is outlying only if it is large beside those of
 * like rows, so the noise's scale is first fitted as a function of the prediction, the weight and the features.
 */
public final class ResponseOutliers {
    /** A residual is outlying beyond this many robust deviations. */
    private static final double FAR = 4;

    /** On labels of variance 1, a smaller deviation or mean square of the residuals is an exact fit. */
    private static final double SLIGHT = 0.02;

    /** With no more values than this, the rare ones are no outliers. */
    private static final int FEW_LABELS = 10;

    private static final int PIECES = 4;
    private static final int MOST_FEATURES = 200;

    /** The scale follows a variable at this significance. */
    private static final double LEVEL = 0.01;

    private ResponseOutliers() {}

    /** Whether outlying residuals hold most of the squared error. Needs standardised labels with additive noise. */
    public static boolean dominate(Sample sample, Fit fit) {
        double[] residuals = Baselines.residuals(sample, fit.model(), fit.loss());
        double median = Statistics.median(residuals);
        double spread = Math.max(Statistics.quartileSpread(Statistics.sorted(residuals)), SLIGHT);
        double[] sizes = Arrays.stream(residuals).map(r -> Math.abs(r - median)).toArray();
        if (Dense.dot(sizes, sizes) <= SLIGHT * sizes.length
                || Statistics.distinct(sample.labels()) <= FEW_LABELS
                || !holdMost(sizes, FAR * spread)) {
            return false;
        }
        double[] scaled = overLocalScale(sample, fit, sizes, spread);
        return holdMost(scaled, FAR * Statistics.MEDIAN_TO_DEVIATION * Statistics.median(scaled));
    }

    /** Regresses log |r| on one variable after another, which gross errors move little. */
    private static double[] overLocalScale(Sample sample, Fit fit, double[] sizes, double spread) {
        // The floor keeps residuals near 0 from making the logarithms noisy.
        double[] logs =
                Arrays.stream(sizes).map(r -> Math.log(r + 0.1 * spread)).toArray();
        logs = withoutTrend(Statistics.centred(logs), sample.predictor(fit.model()));
        logs = withoutTrend(logs, sample.weights());
        for (int k = 0; k < Math.min(sample.width(), MOST_FEATURES); k++) {
            logs = withoutTrend(logs, sample.column(k));
        }
        return Arrays.stream(logs).map(Math::exp).toArray();
    }

    /** Centred values, less their trend in the variable if an F test finds one. */
    private static double[] withoutTrend(double[] values, double[] variable) {
        Projection trend = Projection.unweighted(Trend.basis(variable, PIECES), values.length);
        double[] rest = trend.residuals(values);
        int degrees = trend.rank() - 1;
        int spare = values.length - trend.rank();
        double ratio = (Dense.dot(values, values) / Dense.dot(rest, rest) - 1) * spare / degrees;
        return Distributions.beyondF(ratio, degrees, spare) < LEVEL ? rest : values;
    }

    /** Whether the sizes above the limit make up over half of the sum of squares. */
    private static boolean holdMost(double[] sizes, double limit) {
        return 2 * Arrays.stream(sizes).map(r -> r > limit ? r * r : 0).sum() > Dense.dot(sizes, sizes);
    }
}
