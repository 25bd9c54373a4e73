package io.github.indexfit.internal.solve;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.feature.Features;
import io.github.indexfit.internal.likelihood.Likelihood;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.ParameterBlock;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.internal.term.Transform;
import io.github.indexfit.kernels.Kernels;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A thread's buffers for a model on a chunk of rows: indices, curves, scores and Jacobian rows. With K linear
 * predictors the arrays are laid out as {@link Likelihood} says, and each row of data gives K rows of the Jacobian.
 */
public final class Workspace {
    public static final int ROWS = 128;

    private static final ThreadLocal<Workspace> OWN = ThreadLocal.withInitial(() -> new Workspace(1));

    /** η with the offset, for each row. */
    public final double[] eta;

    /** −½ ∂loss/∂η times the row's weight. */
    public final double[] score;

    /** The square root of the row's weight in the Gauss-Newton matrix; for K above 1, its Cholesky factor L. */
    public final double[] root;

    private final int predictors;
    private final double[] residuals;
    private final double[] combined = new double[ROWS];
    private final double[] factors = new double[ROWS];
    private final double[] leverages = new double[ROWS];
    private double[][] z = new double[0][];
    private double[][] value = new double[0][];
    private double[][] slope = new double[0][];
    private Predictor evaluated = new Predictor(0, List.of());
    private int mostIndices = 1;
    private double[] jacobian = new double[0];

    /** The rows' features after any transforms; null if the model has none. */
    private @Nullable Features transformed;

    private Workspace(int predictors) {
        this.predictors = predictors;
        eta = new double[predictors * ROWS];
        score = new double[predictors * ROWS];
        residuals = new double[predictors * ROWS];
        root = new double[predictors * predictors * ROWS];
    }

    /** The calling thread's workspace, filled for {@code count} rows of a block from row {@code from}. */
    public static Workspace of(Predictor model, Block block, int from, int count) {
        Workspace chunk = OWN.get();
        if (chunk.predictors != model.predictors()) {
            chunk = new Workspace(model.predictors());
            OWN.set(chunk);
        }
        chunk.reserve(model.terms().size(), model.mostIndices());
        chunk.evaluate(model, block, from, count);
        return chunk;
    }

    private void reserve(int terms, int indices) {
        if (z.length < terms || mostIndices < indices) {
            mostIndices = Math.max(mostIndices, indices);
            z = new double[terms][mostIndices * ROWS];
            value = new double[terms][ROWS];
            slope = new double[terms][mostIndices * ROWS];
        }
    }

    private void evaluate(Predictor model, Block block, int from, int count) {
        evaluated = model;
        for (int k = 0; k < predictors; k++) {
            double intercept = model.intercepts()[k];
            for (int i = 0; i < count; i++) {
                eta[k * count + i] = intercept + block.offset(from + i);
            }
        }
        Features x = Features.of(block);
        x.prefetch(from, count, model.sparseWeights(x.width()));
        x = model.read(x, from, count);
        transformed = model.transforms().isEmpty() ? null : x;
        for (int j = 0; j < model.terms().size(); j++) {
            IndexTerm term = model.terms().get(j);
            term.project(x, from, count, z[j]);
            term.curve().evaluate(z[j], count, value[j], slope[j]);
            for (int k = 0; k < predictors; k++) {
                Kernels.get().axpy(term.loading(k), value[j], 0, eta, k * count, count);
            }
        }
        for (int m = 0; m < model.members().size(); m++) {
            double[] added = new double[predictors * count];
            model.members()
                    .get(m)
                    .evaluate(Features.of(block.select(i -> i >= from && i < from + count)), count, added);
            Kernels.get().axpy(1, added, 0, eta, 0, added.length);
        }
    }

    /** The features of the block that this was filled for, as the terms read them. */
    public Features features(Block block) {
        return transformed == null ? Features.of(block) : transformed;
    }

    public double[] index(int term) {
        return z[term];
    }

    public double[] value(int term) {
        return value[term];
    }

    public double[] slope(int term) {
        return slope[term];
    }

    /** Fills {@link #score} and {@link #root}. A row of weight 0 gets zeros whatever it holds. */
    public void weigh(Loss loss, Block block, int from, int count) {
        if (loss.likelihood().predictors() != predictors) {
            throw new IllegalArgumentException("The likelihood takes "
                    + loss.likelihood().predictors() + " linear predictors, but the model has " + predictors);
        }
        loss.likelihood().differentiate(block, from, count, eta, score, root);
        for (int i = 0; block.weights() != null && i < count; i++) {
            if (!(block.weight(from + i) > 0)) {
                clearRow(score, predictors, i, count);
                clearRow(root, predictors * predictors, i, count);
            }
        }
        RowCholesky.factor(root, predictors, count);
    }

    private static void clearRow(double[] values, int entries, int i, int count) {
        for (int k = 0; k < entries; k++) {
            values[k * count + i] = 0;
        }
    }

    /** The Pearson residuals L⁻¹ · score, whose product with the Jacobian is the gradient. Call {@link #weigh} first. */
    public double[] residuals(int count) {
        System.arraycopy(score, 0, residuals, 0, predictors * count);
        RowCholesky.solve(root, predictors, count, residuals);
        return residuals;
    }

    /**
     * Row i is entry a of Lᵀ ∂η/∂θ, in rows of {@code layout.size()} numbers. With one predictor, a is 0 and that is
     * root[i] · ∂η/∂θ. Call {@link #weigh} first.
     */
    public double[] jacobian(Layout layout, Block block, int from, int count, int a) {
        int size = layout.size();
        if (jacobian.length < ROWS * size) {
            jacobian = new double[ROWS * size];
        }
        Arrays.fill(jacobian, 0, count * size, 0);
        for (int k = a; k < predictors; k++) {
            int entry = (k * predictors + a) * count;
            for (int i = 0; i < count; i++) {
                jacobian[i * size + k] = root[entry + i];
            }
        }
        Features x = features(block);
        for (int j = 0; j < layout.terms(); j++) {
            IndexTerm term = layout.term(j);
            ParameterBlock free = layout.block(j);
            double[] roots = termRoots(term, a, count);
            for (int m = 0; free.weightCount() > 0 && m < term.curve().indices(); m++) {
                multiply(roots, 0, slope[j], m * count, count);
                x.jacobian(
                        term.support(),
                        from,
                        count,
                        factors,
                        jacobian,
                        size,
                        free.weightsAt() + m * term.support().length);
            }
            if (free.curveCount() > 0) {
                term.curve().jacobian(z[j], count, value[j], slope[j], roots, jacobian, size, free.curveAt());
            }
            for (int k = a; k < free.loadingCount(); k++) {
                multiply(root, (k * predictors + a) * count, value[j], 0, count);
                for (int i = 0; i < count; i++) {
                    jacobian[i * size + free.loadingsAt() + k] = factors[i];
                }
            }
        }
        for (int t = 0; t < layout.transforms(); t++) {
            Transform transform = layout.transform(t);
            transform.jacobian(
                    Features.of(block).column(transform.feature(), from, count),
                    featureRoots(evaluated, transform.feature(), a, count),
                    jacobian,
                    size,
                    layout.transformAt(t));
        }
        return jacobian;
    }

    /** What {@link #root} is to η, this is to one index, until the next call. */
    double[] indexRoots(Layout.Index index, int a, int count) {
        multiply(
                termRoots(evaluated.terms().get(index.term()), a, count),
                0,
                slope[index.term()],
                index.number() * count,
                count);
        return factors;
    }

    /** What {@link #root} is to η, this is to one feature as the terms read it. */
    double[] featureRoots(Predictor model, int feature, int a, int count) {
        double[] roots = new double[count];
        for (int j = 0; j < model.terms().size(); j++) {
            double[] slopes = new double[count];
            model.terms().get(j).addSlope(feature, slope[j], count, slopes);
            multiply(termRoots(model.terms().get(j), a, count), 0, slopes, 0, count);
            Kernels.get().axpy(1, factors, 0, roots, 0, count);
        }
        return roots;
    }

    /** Entry a of Lᵀ · loadings for each row: what {@link #root} is to η, this is to the term's value. */
    double[] termRoots(IndexTerm term, int a, int count) {
        if (predictors == 1) {
            return root;
        }
        Arrays.fill(combined, 0);
        for (int k = a; k < predictors; k++) {
            Kernels.get().axpy(term.loading(k), root, (k * predictors + a) * count, combined, 0, count);
        }
        return combined;
    }

    /** Overwrites {@link #factors} with the products. A root of 0 gives 0 even beside a NaN. */
    private void multiply(double[] roots, int rootsAt, double[] values, int valuesAt, int count) {
        for (int i = 0; i < count; i++) {
            factors[i] = roots[rootsAt + i] != 0 ? roots[rootsAt + i] * values[valuesAt + i] : 0;
        }
    }

    /** Under thinning, the estimated leverage of each row of the last {@link #jacobian}, over the mean; else zeros. */
    public double[] leverages(Thinning thinning, int count) {
        thinning.leverages(jacobian, count, leverages, factors);
        return leverages;
    }
}
