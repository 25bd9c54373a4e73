package io.github.indexfit.internal.paper;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.SumPass;
import io.github.indexfit.internal.moment.Tensors;
import java.util.List;
import java.util.Locale;

/**
 * Looks, in one pass, for signs that features are not standard Gaussian: a column's mean or variance, or the variance
 * of |x|², which is 2d for such features and rises with correlation and with heavy tails. Each allowance is a fixed
 * part, for departures too small to matter, and about five standard errors.
 */
final class GaussianCheck {
    private static final String REMEDY = " The published method takes the features as independent standard Gaussians,"
            + " so its result may mean little here. Use --method auto.";

    private GaussianCheck() {}

    /** At most one warning about the given columns. */
    static List<String> warnings(Rows rows, int[] columns) {
        int d = columns.length;
        double[] sums = Tensors.requireFinite(rows.run(new Sums(columns)));
        double weight = sums[2 * d + 1];
        double error = Math.sqrt(sums[2 * d + 2]) / weight;
        for (int k = 0; k < d; k++) {
            double mean = sums[k] / weight;
            double variance = Math.max(0, sums[d + k] / weight - mean * mean);
            if (Math.abs(mean) > 0.1 + 5 * error || Math.abs(variance - 1) > 0.2 + 9 * error) {
                return List.of(String.format(
                        Locale.ROOT,
                        "Feature %d has mean %.3g and standard deviation %.3g.%s",
                        columns[k] + 1,
                        mean,
                        Math.sqrt(variance),
                        REMEDY));
            }
        }
        double spread = sums[2 * d] / weight / (2 * d);
        if (Math.abs(spread - 1) > 0.3 + (7 + 14.0 / d) * error) {
            return List.of(String.format(
                    Locale.ROOT,
                    "The features are correlated or not Gaussian: the squared length of a row has %.2g times the"
                            + " variance that it should.%s",
                    spread,
                    REMEDY));
        }
        return List.of();
    }

    /** Each column's sum, each column's sum of squares, Σ (|x|² − d)², and the sums of weights and their squares. */
    private record Sums(int[] columns) implements SumPass {
        @Override
        public double[] start() {
            return new double[2 * columns.length + 3];
        }

        @Override
        public void add(double[] sums, Block block) {
            int d = columns.length;
            for (int i = 0; i < block.rows(); i++) {
                double weight = block.weight(i);
                double excess = -d;
                for (int k = 0; k < d; k++) {
                    double x = block.x()[i * block.width() + columns[k]];
                    sums[k] += weight * x;
                    sums[d + k] += weight * x * x;
                    excess += x * x;
                }
                sums[2 * d] += weight * excess * excess;
                sums[2 * d + 1] += weight;
                sums[2 * d + 2] += weight * weight;
            }
        }
    }
}
