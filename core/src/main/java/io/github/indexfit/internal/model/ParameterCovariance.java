package io.github.indexfit.internal.model;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.feature.Features;
import io.github.indexfit.internal.likelihood.Output;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.internal.term.Transform;
import io.github.indexfit.kernels.Kernels;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * The covariance of a saved model's parameters: the intercepts, each term's weights, curve and free loadings, and the learned transforms' coefficients.
 * They are taken with the features centred, since an intercept far from the data would cost the root its digits.
 *
 * @param centres the mean of each feature, gap indicators included
 * @param degreesOfFreedom those of the t distribution behind an interval for the mean
 */
public record ParameterCovariance(double[] centres, CovarianceRoot root, double degreesOfFreedom)
        implements Serializable {
    private static final int CHUNK = 128;

    /** The number of parameters. */
    public static int size(Predictor model) {
        return model.predictors()
                + model.terms().stream()
                        .mapToInt(
                                term -> term.weights().length + term.curve().parameters().length + term.freeLoadings())
                        .sum()
                + model.learnedTransforms().stream().mapToInt(Transform::size).sum();
    }

    /** A function that gives the standard error |Lᵀ ∂u/∂θ| of an output's predictor u in each row, for blocks whose gaps are filled. */
    Function<Block, double[]> errors(Predictor model, Output output) {
        double[] lower = root.lower();
        int size = root.size();
        List<IndexTerm> centred = new ArrayList<>();
        for (IndexTerm term : model.terms()) {
            double[] shift = new double[1];
            term.project(Features.dense(centres, centres.length), 0, 1, shift);
            centred.add(term.withCurve(term.curve().rescaled(1, 1, shift[0])));
        }
        return block -> {
            Features x = Features.of(model.read(block).mapped((k, value) -> value - centres[k]));
            double[] errors = new double[block.rows()];
            double[] slopes = output.slopes(model.evaluate(block));
            double[] whitened = new double[CHUNK * size];
            for (int from = 0; from < block.rows(); from += CHUNK) {
                int count = Math.min(CHUNK, block.rows() - from);
                double[] gradients = gradients(
                        centred,
                        model.learnedTransforms(),
                        block,
                        x,
                        from,
                        part(slopes, block.rows(), from, count),
                        count);
                Kernels.get().multiply(gradients, 0, count, size, lower, size, whitened);
                for (int i = 0; i < count; i++) {
                    errors[from + i] = Math.sqrt(Kernels.get().dot(whitened, i * size, whitened, i * size, size));
                }
            }
            return errors;
        };
    }

    /** Some rows of each predictor's values. */
    private static double[] part(double[] values, int rows, int from, int count) {
        return IntStream.range(0, values.length / rows * count)
                .mapToDouble(at -> values[at / count * rows + from + at % count])
                .toArray();
    }

    /** The factors are ∂u/∂η. */
    private double[] gradients(
            List<IndexTerm> centred,
            List<Transform> transforms,
            Block block,
            Features x,
            int from,
            double[] factors,
            int count) {
        int size = root.size();
        double[] gradients = new double[count * size];
        double[] z = new double[count];
        double[] value = new double[count];
        double[] slope = new double[count];
        int at = factors.length / count;
        double[][] byRead = new double[transforms.size()][count];
        for (IndexTerm term : centred) {
            term.project(x, from, count, z);
            term.curve().evaluate(z, count, value, slope);
            double[] loaded = term.loaded(factors, count);
            double[] sloped = IntStream.range(0, count)
                    .mapToDouble(i -> loaded[i] * slope[i])
                    .toArray();
            x.jacobian(term.support(), from, count, sloped, gradients, size, at);
            at += term.weights().length;
            term.curve().jacobian(z, count, value, slope, loaded, gradients, size, at);
            at += term.curve().parameters().length;
            for (int k = 0; k < term.freeLoadings(); k++, at++) {
                for (int i = 0; i < count; i++) {
                    gradients[i * size + at] = factors[k * count + i] * value[i];
                }
            }
            for (int t = 0; t < byRead.length; t++) {
                term.addSlope(transforms.get(t).feature(), sloped, count, byRead[t]);
            }
        }
        for (int t = 0; t < byRead.length; t++) {
            Transform transform = transforms.get(t);
            transform.jacobian(
                    Features.of(block).column(transform.feature(), from, count), byRead[t], gradients, size, at);
            at += transform.size();
        }
        for (int k = 0; k < factors.length; k++) {
            gradients[k % count * size + k / count] = factors[k];
        }
        return gradients;
    }
}
