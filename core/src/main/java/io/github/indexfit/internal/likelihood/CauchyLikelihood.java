package io.github.indexfit.internal.likelihood;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.linalg.Statistics;
import java.util.Arrays;
import java.util.Optional;

/**
 * The robust loss c² log(1 + r²/c²) of the residual r = y − η, which is r² when r is small.
 *
 * @param scale the residuals' robust standard deviation s, with c = 2.385 s
 * @param leastScale the floor on s, without which a nearly exact fit would treat every small miss as an outlier
 */
record CauchyLikelihood(double scale, double leastScale) implements AdditiveNoise {
    /** Gives 95% efficiency under Gaussian noise. */
    private static final double WIDTH = 2.385;

    @Override
    public double loss(double y, double eta) {
        double width = WIDTH * scale;
        double ratio = (y - eta) / width;
        return width * width * Math.log(1 + ratio * ratio);
    }

    @Override
    public double total(Block block, int from, int count, double[] eta) {
        if (block.weights() != null) {
            return AdditiveNoise.super.total(block, from, count, eta);
        }
        // A sum of logarithms is the logarithm of a product, which is far cheaper.
        double[] y = block.y();
        double width = WIDTH * scale;
        double perWidth = 1 / width;
        double total = 0;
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

    /** The curvature is the weight u = c² / (c² + r²) of iteratively reweighted least squares, and the score is u r. */
    @Override
    public void differentiate(Block block, int from, int count, double[] eta, double[] score, double[] curvature) {
        double[] y = block.y();
        double squaredWidth = WIDTH * WIDTH * scale * scale;
        for (int i = 0; i < count; i++) {
            double residual = y[from + i] - eta[i];
            curvature[i] = block.weight(from + i) * (squaredWidth / (squaredWidth + residual * residual));
            score[i] = curvature[i] * residual;
        }
    }

    /** The score's true derivative is u (2u − 1), which u overstates. */
    @Override
    public double sandwichCurvature(double working, double weight) {
        return working * (2 * working / weight - 1);
    }

    @Override
    public boolean robust() {
        return true;
    }

    @Override
    public Likelihood nominal() {
        return new GaussianLikelihood();
    }

    @Override
    public double startingIntercept(double[] labels, double[] offsets) {
        double[] residuals = new double[labels.length];
        Arrays.setAll(residuals, i -> labels[i] - offsets[i]);
        return Statistics.median(residuals);
    }

    @Override
    public Optional<ScaleEstimator> scaleEstimator() {
        return Optional.of(new MedianResidual());
    }

    @Override
    public Likelihood refitted(double estimate) {
        return new CauchyLikelihood(Math.max(estimate, leastScale), leastScale);
    }
}
