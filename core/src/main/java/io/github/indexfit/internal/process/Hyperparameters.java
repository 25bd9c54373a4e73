package io.github.indexfit.internal.process;

import io.github.indexfit.internal.term.ProcessKernel;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * A process's settings as one vector: each feature's log inverse length scale; each one's bend; the response's bend, the log of
 * the kernel's rough share and the log of the nugget; and the weights of any further indices of the warped features.
 */
public record Hyperparameters(int features, double[] vector) {
    /** Rounding would decide the solution under a smaller nugget. */
    static final double LEAST_NUGGET = 1e-12;

    /** The scale of a bend's Cauchy prior. It holds an idle bend near 0, and hardly resists one that the rows ask for. */
    private static final double BEND_SCALE = 0.3;

    /** With no warps, and one length scale for all features. */
    static Hyperparameters start(int features, double length, double rough, double nugget) {
        Hyperparameters start = new Hyperparameters(features, new double[2 * features + 3]);
        Arrays.fill(start.vector, 0, features, -Math.log(length));
        start.vector[start.roughAt()] = Math.log(rough);
        start.vector[start.nuggetAt()] = Math.log(nugget);
        return start;
    }

    Hyperparameters with(double[] other) {
        return new Hyperparameters(features, other);
    }

    Hyperparameters plusIndex(double[] weights) {
        return with(DoubleStream.concat(Arrays.stream(vector), Arrays.stream(weights))
                .toArray());
    }

    /** The position of a feature's bend. The response's follows the last. */
    int bendAt(int feature) {
        return features + feature;
    }

    int roughAt() {
        return 2 * features + 1;
    }

    int nuggetAt() {
        return 2 * features + 2;
    }

    int weightsAt() {
        return 2 * features + 3;
    }

    /** One for each feature, and the further ones. */
    int indices() {
        return features + (vector.length - weightsAt()) / features;
    }

    /** The weights of the warped features in each index, row-major. */
    double[] metric() {
        double[] metric = new double[indices() * features];
        IntStream.range(0, features).forEach(k -> metric[k * (features + 1)] = Math.exp(vector[k]));
        System.arraycopy(vector, weightsAt(), metric, features * features, vector.length - weightsAt());
        return metric;
    }

    Warp warp(int feature) {
        return new Warp(vector[bendAt(feature)]);
    }

    Warp responseWarp() {
        return warp(features);
    }

    ProcessKernel kernel() {
        return new ProcessKernel(Math.exp(vector[roughAt()]));
    }

    double nugget() {
        return LEAST_NUGGET * (1 + kernel().rough()) + Math.exp(vector[nuggetAt()]);
    }

    /**
     * Returns −log prior, and adds its gradient. The priors matter below a few rows a setting. A column spans 1, and a long
     * length scale, which switches it off, is likelier than a short one.
     */
    double addPrior(double[] gradient) {
        double total = addNormal(roughAt(), -4, 6, gradient) + addNormal(nuggetAt(), -10, 10, gradient);
        for (int k = 0; k < features; k++) {
            total += addNormal(k, -1, vector[k] < -1 ? 5 : 2, gradient);
        }
        for (int at = bendAt(0); at <= bendAt(features); at++) {
            double ratio = vector[at] / BEND_SCALE;
            total += Math.log1p(ratio * ratio);
            gradient[at] += 2 * ratio / (1 + ratio * ratio) / BEND_SCALE;
        }
        for (int at = weightsAt(); at < vector.length; at++) {
            total += addNormal(at, 0, 2, gradient);
        }
        return total;
    }

    private double addNormal(int at, double mean, double deviation, double[] gradient) {
        double deviate = (vector[at] - mean) / deviation;
        gradient[at] += deviate / deviation;
        return deviate * deviate / 2;
    }
}
