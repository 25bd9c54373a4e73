package io.github.indexfit.internal.model;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How well predictions match labels, with rows weighted. NaN stands for a figure that is undefined.
 *
 * @param r2 one minus the squared error over that of the labels' mean
 * @param deviance the mean deviance: the squared error, twice the log loss, the family's own deviance, or twice the pinball loss
 * @param hits the share of labels at or below a predicted quantile, or in the likeliest class
 * @param bitsPerSpike of a Poisson model: its gain in log likelihood over a constant rate, for each event
 * @param outputs for several responses or classes, the scores of each. R² is then their mean, and the errors are NaN
 * @param confusion for classes, row-major: the rows of each actual class that were predicted to be of each class
 */
public record Scores(
        long rows,
        double r2,
        double rmse,
        double mae,
        double deviance,
        double hits,
        double bitsPerSpike,
        List<Scores> outputs,
        double[] confusion)
        implements Serializable {
    /** One array for all, so that equal scores are equal records. */
    public static final double[] NO_CLASSES = {};

    /** Of a predicted mean. */
    public Scores(long rows, double r2, double rmse, double mae, double deviance) {
        this(rows, r2, rmse, mae, deviance, Double.NaN, Double.NaN, List.of(), NO_CLASSES);
    }

    /** Copies of the confusion table's rows, one for each actual class; empty if there are no classes. */
    public List<double[]> confusionRows() {
        int classes = confusion.length == 0 ? 0 : outputs.size();
        return IntStream.range(0, classes)
                .mapToObj(a -> Arrays.copyOfRange(confusion, a * classes, (a + 1) * classes))
                .toList();
    }
}
