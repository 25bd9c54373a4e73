package io.github.indexfit.internal.solve;

import io.github.indexfit.Family;
import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.model.Families;
import java.io.Serializable;

/**
 * The loss of one row: the family's deviance, or Cauchy's c² log(1 + r²/c²), which is r² for a small residual r.
 *
 * @param scale the residuals' robust standard deviation s, with c = 2.385 s; 0 for the deviance
 * @param leastScale the floor on s, which keeps a nearly exact fit from disowning every row that it misses slightly
 * @param designEffect the rows that tell as much as one independent row; it divides every χ²
 */
public record Loss(Family family, double scale, double leastScale, double designEffect) implements Serializable {
    /** Gives 95% efficiency under Gaussian noise. */
    private static final double CAUCHY_WIDTH = 2.385;

    private static final double LEAST_DISPERSION = 1e-22;

    public static Loss deviance(Family family) {
        return new Loss(family, 0, 0, 1);
    }

    /** Cauchy's loss, for labels with this robust spread. The solver estimates s as it goes. */
    public static Loss robust(double labelSpread) {
        return new Loss(Family.GAUSSIAN, labelSpread, 0.05 * labelSpread, 1);
    }

    public boolean robust() {
        return scale > 0;
    }

    public Loss withLeastScale(double least) {
        return new Loss(family, scale, least, designEffect);
    }

    public Loss withDesignEffect(double effect) {
        return new Loss(family, scale, leastScale, effect);
    }

    public Loss withScale(double newScale) {
        return robust() ? new Loss(family, Math.max(newScale, leastScale), leastScale, designEffect) : this;
    }

    /** The weighted sum over {@code count} rows of a block from row {@code from}; η starts at index 0. */
    public double total(Block block, int from, int count, double[] eta) {
        double[] y = block.y();
        double total = 0;
        if (scale > 0 && block.weights() == null) {
            // A sum of logarithms is the logarithm of a product, which is far cheaper.
            double width = CAUCHY_WIDTH * scale;
            double perWidth = 1 / width;
            double product = 1;
            for (int i = 0; i < count; i++) {
                double ratio = (y[from + i] - eta[i]) * perWidth;
                product *= 1 + ratio * ratio;
                if (product > 1e50) {
                    total += Math.log(product);
                    product = 1;
                }
            }
            return width * width * (total + Math.log(product));
        }
        for (int i = 0; i < count; i++) {
            double weight = block.weight(from + i);
            total += weight > 0 ? weight * value(y[from + i], eta[i]) : 0;
        }
        return total;
    }

    public double value(double y, double eta) {
        if (scale > 0) {
            double width = CAUCHY_WIDTH * scale;
            double ratio = (y - eta) / width;
            return width * width * Math.log(1 + ratio * ratio);
        }
        return Families.deviance(family, y, eta);
    }

    /** The weight of a row in the Gauss-Newton matrix, given its mean h(η). */
    double curvature(double y, double mean) {
        if (scale > 0) {
            double squaredWidth = CAUCHY_WIDTH * CAUCHY_WIDTH * scale * scale;
            return squaredWidth / (squaredWidth + (y - mean) * (y - mean));
        }
        return Math.max(Families.variance(family, mean), 1e-12);
    }

    /** The noise variance φ that turns a fall in the total loss into a χ² statistic. */
    public double dispersion(double total, double spareRows) {
        double mean = total / Math.max(spareRows, 1);
        if (family == Family.GAUSSIAN) {
            return designEffect * Math.max(mean, LEAST_DISPERSION);
        }
        return designEffect * (family == Family.BINOMIAL ? 1 : Math.max(mean, 1));
    }

    /** Twice the log of the likelihood ratio in favour of the total loss {@code after}, with φ profiled out. */
    public double gain(double before, double after, double rows) {
        if (family == Family.GAUSSIAN) {
            double floor = rows * 1e-14;
            return rows / designEffect * Math.log((before + floor) / (after + floor));
        }
        return (before - after) / dispersion(Math.min(before, after), rows);
    }
}
