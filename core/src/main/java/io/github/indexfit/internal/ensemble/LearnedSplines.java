package io.github.indexfit.internal.ensemble;

import io.github.indexfit.internal.term.Transform;

/**
 * A spline of mean 0 for each number. The parameters are the steps between neighbouring coefficients, so that descent
 * moves whole stretches of a curve together, and roughens it only as the data asks.
 */
final class LearnedSplines {
    final SplineBatch splines;
    final AdamBlock steps;

    private final boolean fromTransforms;
    private final int[] stepsAt;

    /** They start from the scalars' own transforms, or else from 0. */
    LearnedSplines(SplineBatch splines, boolean fromTransforms, Pace pace) {
        this.splines = splines;
        this.fromTransforms = fromTransforms;
        stepsAt = new int[splines.means.length + 1];
        for (int k = 0; k < splines.means.length; k++) {
            stepsAt[k + 1] = stepsAt[k] + splines.means[k].length;
        }
        steps = new AdamBlock(new double[stepsAt[splines.means.length]], pace);
    }

    private double[] coefficients(int k, double[] from) {
        double[] means = splines.means[k];
        double[] coefficients = fromTransforms ? splines.transform(k).curve().parameters() : new double[means.length];
        double sum = 0;
        double mean = 0;
        for (int f = 0; f < means.length; f++) {
            sum += from[stepsAt[k] + f];
            coefficients[f] += sum;
            mean += means[f] * coefficients[f];
        }
        for (int f = 0; f < means.length; f++) {
            coefficients[f] -= mean;
        }
        return coefficients;
    }

    /** Adds spline k at the batch's rows. */
    void addValues(int k, double[] out) {
        double[] c = coefficients(k, steps.values);
        float[] b = splines.entries;
        for (int i = 0, at = SplineBatch.ENTRIES * k; i < out.length; i++, at += splines.stride) {
            int f = (int) b[at];
            out[i] += c[f] * b[at + 1] + c[f + 1] * b[at + 2] + c[f + 2] * b[at + 3] + c[f + 3] * b[at + 4];
        }
    }

    /** Takes the loss's derivatives in the values of spline k, but for a factor. */
    void setGradient(int k, double[] byValue, double factor) {
        double[] means = splines.means[k];
        float[] b = splines.entries;
        double[] byCoefficient = new double[means.length];
        double total = 0;
        for (int i = 0, at = SplineBatch.ENTRIES * k; i < byValue.length; i++, at += splines.stride) {
            int f = (int) b[at];
            double g = byValue[i];
            byCoefficient[f] += g * b[at + 1];
            byCoefficient[f + 1] += g * b[at + 2];
            byCoefficient[f + 2] += g * b[at + 3];
            byCoefficient[f + 3] += g * b[at + 4];
            total += g;
        }
        double later = 0;
        for (int f = means.length - 1; f >= 0; f--) {
            later += byCoefficient[f] - total * means[f];
            steps.gradient[stepsAt[k] + f] = factor * later;
        }
    }

    Transform averaged(int k) {
        return splines.transform(k).withParameters(coefficients(k, steps.average));
    }
}
