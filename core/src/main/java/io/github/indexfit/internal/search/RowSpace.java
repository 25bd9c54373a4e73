package io.github.indexfit.internal.search;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Memory;
import io.github.indexfit.internal.linalg.Cholesky;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.moment.Moments;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.sample.Whitening;
import io.github.indexfit.internal.solve.ColumnPriors;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.kernels.Kernels;
import java.util.Arrays;
import java.util.List;

/**
 * Solves for a term with more features than rows in the span of the rows, where shrunken weights lie. With X Xᵀ = L Lᵀ,
 * the rows of L are the rows of X in an orthonormal basis, and weights v there are w = Xᵀ L⁻ᵀ v.
 */
final class RowSpace {
    private RowSpace() {}

    /** Whether a model is one such term, with at most a linear part before it. Many rows, or sparse ones, are cheaper as they are. */
    static boolean suits(Sample sample, Fit fit) {
        boolean alone = fit.terms().size() == 1
                || (fit.terms().size() == 2 && fit.term(0).curve().isLinear());
        return alone
                && fit.model().predictors() == 1
                && sample.size() <= Threshold.LARGEST_ORDER.count()
                && !sample.isSparse()
                && fit.columns().grid() == null
                && fit.model().transforms().isEmpty()
                && fit.last().support().length > sample.size();
    }

    static Fit solve(Sample sample, Fit start, Refiner refiner) {
        Sample rows = sample.renumbered();
        int size = rows.size();
        int[] features = start.last().support();
        int[] linear = start.terms().size() == 1 ? new int[0] : start.term(0).support();
        Memory.require(Memory.partials() + 4, (double) size * size, "A fit with this many features", "Use --sparse");
        List<Block> blocks =
                rows.columns(features).blocks().stream().map(Block::dense).toList();
        double[] products = new double[size * size];
        rows.workers()
                .forEach(blocks.size(), b -> blocks.forEach(other -> multiply(blocks.get(b), other, products, size)));
        Cholesky factor = new Cholesky(products, size, Whitening.DETERMINED);
        int[] after = Arrays.copyOfRange(Dense.range(size + linear.length), size, size + linear.length);
        Fit reduced = placed(start, after, Dense.range(size), factor.forward(rows.index(start.last())));
        // The rows' coordinates belong to no column.
        Fit solved = refiner.solve(
                        rows.mapped(size + linear.length, block -> reduced(block, factor, size, linear)),
                        reduced.withColumns(ColumnPriors.NONE))
                .withColumns(start.columns());
        double[] byRow = factor.backward(solved.last().weights());
        return placed(
                solved,
                linear,
                features,
                Dense.scaled(Moments.ofLabels(rows.columns(features).relabelled(byRow), 1, 0), size));
    }

    /** The model with its linear part on other features, and its last term on other features with these weights. */
    private static Fit placed(Fit fit, int[] linear, int[] features, double[] weights) {
        IndexTerm first =
                new IndexTerm(linear, fit.term(0).weights(), fit.term(0).curve());
        IndexTerm last = new IndexTerm(features, weights, fit.last().curve());
        return fit.restated(fit.model().intercept(), fit.terms().size() == 1 ? List.of(last) : List.of(first, last));
    }

    private static void multiply(Block block, Block other, double[] products, int size) {
        int width = block.width();
        for (int i = 0; i < block.rows() && other.firstRow() >= block.firstRow(); i++) {
            int at = (int) ((block.firstRow() + i) * size + other.firstRow());
            for (int j = 0; j < other.rows(); j++) {
                products[at + j] = Kernels.get().dot(block.x(), i * width, other.x(), j * width, width);
            }
        }
    }

    /** The rows of L, followed by the linear features. */
    private static Block reduced(Block block, Cholesky factor, int size, int[] linear) {
        int width = size + linear.length;
        double[] x = new double[block.rows() * width];
        for (int i = 0; i < block.rows(); i++) {
            System.arraycopy(factor.lower(), (int) (block.firstRow() + i) * size, x, i * width, size);
            for (int k = 0; k < linear.length; k++) {
                x[i * width + size + k] = block.value(i, linear[k]);
            }
        }
        return block.withFeatures(x, width);
    }
}
