package io.github.indexfit.internal.solve;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.kernels.Kernels;
import java.util.Arrays;

/** A thread's workspace for a model on a few rows at a time: indices, curves, scores and Jacobian rows. */
public final class Workspace {
    public static final int ROWS = 128;

    private static final ThreadLocal<Workspace> OWN = ThreadLocal.withInitial(Workspace::new);

    /** η with the offset, for each row. */
    public final double[] eta = new double[ROWS];
    /** −½ ∂loss/∂η times the row's weight. */
    public final double[] score = new double[ROWS];
    /** The square root of the row's weight in the Gauss-Newton matrix. */
    public final double[] root = new double[ROWS];

    private final double[] factors = new double[ROWS];
    private final double[] leverages = new double[ROWS];
    private double[][] z = new double[0][];
    private double[][] value = new double[0][];
    private double[][] slope = new double[0][];
    private double[] jacobian = new double[0];
    private double[] zeros = new double[0];
    private double[] ones = new double[0];

    private Workspace() {}

    /** The calling thread's workspace, filled for {@code count} rows of a block from row {@code from}. */
    public static Workspace of(Predictor model, Block block, int from, int count) {
        Workspace chunk = OWN.get();
        int terms = model.terms().size();
        if (chunk.z.length < terms) {
            chunk.z = new double[terms][ROWS];
            chunk.value = new double[terms][ROWS];
            chunk.slope = new double[terms][ROWS];
        }
        for (int i = 0; i < count; i++) {
            chunk.eta[i] = model.intercept() + block.offset(from + i);
        }
        if (picksFromMostLines(model, block.width())) {
            Kernels.get().prefetch(block.x(), from, count, block.width());
        }
        for (int j = 0; j < terms; j++) {
            IndexTerm term = model.terms().get(j);
            Predictor.index(term, block.x(), from, count, block.width(), chunk.z[j]);
            term.curve().evaluate(chunk.z[j], count, chunk.value[j], chunk.slope[j]);
            Kernels.get().axpy(1, chunk.value[j], 0, chunk.eta, 0, count);
        }
        return chunk;
    }

    /** Whether sparse terms read from most of the cache lines of a row, which hold 8 numbers each. */
    private static boolean picksFromMostLines(Predictor model, int width) {
        int picks = 0;
        for (int j = 0; j < model.terms().size(); j++) {
            int count = model.terms().get(j).support().length;
            picks += count < width ? count : 0;
        }
        return width > 16 && 4 * picks >= width;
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
        loss.likelihood().differentiate(block, from, count, eta, score, root);
        for (int i = 0; i < count; i++) {
            root[i] = Math.sqrt(root[i]);
        }
        for (int i = 0; block.weights() != null && i < count; i++) {
            if (!(block.weight(from + i) > 0)) {
                score[i] = 0;
                root[i] = 0;
            }
        }
    }

    /** Row i is root[i] · ∂η/∂θ, in rows of {@code layout.size()} numbers. Call {@link #weigh} first. */
    public double[] jacobian(Layout layout, Block block, int from, int count) {
        int size = layout.size();
        if (jacobian.length < ROWS * size) {
            jacobian = new double[ROWS * size];
        }
        Arrays.fill(jacobian, 0, count * size, 0);
        for (int i = 0; i < count; i++) {
            jacobian[i * size] = root[i];
        }
        for (int j = 0; j < layout.terms(); j++) {
            if (layout.weightCount(j) > 0) {
                writeWeights(layout, j, block, from, count);
            }
            if (layout.curveCount(j) > 0) {
                writeCurve(layout, j, count);
            }
        }
        return jacobian;
    }

    /** Under thinning, the estimated leverage of each row of the last {@link #jacobian}, over the mean; else zeros. */
    public double[] leverages(Thinning thinning, int count) {
        thinning.leverages(jacobian, count, leverages, factors);
        return leverages;
    }

    private void writeCurve(Layout layout, int j, int count) {
        int size = layout.size();
        for (int i = 0; i < count; i++) {
            if (root[i] > 0) {
                layout.writeCurve(j, z[j][i], value[j][i], slope[j][i], root[i], jacobian, i * size);
            }
        }
    }

    private void writeWeights(Layout layout, int j, Block block, int from, int count) {
        int width = block.width();
        int size = layout.size();
        int at = layout.weightsAt(j);
        int[] support = layout.term(j).support();
        double[] x = block.x();
        for (int i = 0; i < count; i++) {
            factors[i] = root[i] > 0 ? root[i] * slope[j][i] : 0;
        }
        if (support.length == width) {
            if (ones.length < width) {
                zeros = new double[width];
                ones = new double[width];
                Arrays.fill(ones, 1);
            }
            Kernels.get().scaleRows(x, from, count, width, zeros, ones, factors, jacobian, size, at);
            return;
        }
        for (int i = 0; i < count; i++) {
            int source = (from + i) * width;
            int target = i * size + at;
            for (int k = 0; k < support.length; k++) {
                jacobian[target + k] = factors[i] * x[source + support[k]];
            }
        }
    }
}
