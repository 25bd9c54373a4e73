package io.github.indexfit.internal.search;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Memory;
import io.github.indexfit.internal.linalg.Cholesky;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.sample.Whitening;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.spec.ModelKind;
import io.github.indexfit.internal.spec.Option;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.kernels.Kernels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * Solves a problem with more features than rows in the span of its rows, where shrunken weights lie. With X Xᵀ = L Lᵀ,
 * the rows of L are the rows of X in an orthonormal basis, and weights v there are w = Xᵀ L⁻ᵀ v.
 */
public final class RowSpace {
    private final Problem problem;
    private final List<Block> blocks;
    private final Cholesky factor;
    private final int size;

    private RowSpace(Problem problem) {
        this.problem = problem;
        size = problem.all().size();
        Memory.require(Memory.partials() + 4, (double) size * size, "A fit with this many features", "Use --sparse");
        blocks = problem.all().columns(problem.indexFeatures()).blocks();
        double[] products = new double[size * size];
        problem.workers().forEach(blocks.size(), b -> multiply(blocks.get(b), products));
        factor = new Cholesky(products, size, Whitening.DETERMINED);
    }

    private void multiply(Block block, double[] products) {
        int width = block.width();
        for (Block other : blocks) {
            for (int i = 0; i < block.rows() && other.firstRow() >= block.firstRow(); i++) {
                for (int j = 0; j < other.rows(); j++) {
                    products[(int) ((block.firstRow() + i) * size + other.firstRow() + j)] =
                            Kernels.get().dot(block.x(), i * width, other.x(), j * width, width);
                }
            }
        }
    }

    /** Whether a problem has more features than rows, and keeps them all. */
    public static boolean suits(Problem problem) {
        return problem.indexFeatures().length > problem.all().size()
                && problem.options().kind() != ModelKind.NETWORK
                && !problem.options().is(Option.SPARSE);
    }

    /** The linear baseline on the whole sample, in the span of its rows where that suits. */
    public static Fit line(Problem problem) {
        if (!suits(problem)) {
            return Baselines.line(problem.all(), Baselines.base(problem.all(), problem), problem);
        }
        RowSpace space = new RowSpace(problem);
        return space.lift(line(space.reduced()));
    }

    public static Outcome solve(Problem problem, Function<Problem, Outcome> search) {
        RowSpace space = new RowSpace(problem);
        Outcome found = search.apply(space.reduced());
        return new Outcome(
                space.lift(found.fit()),
                space.lift(found.trained()),
                space.lift(found.line()),
                null,
                found.solver(),
                found.warnings(),
                found.starts(),
                found.path());
    }

    /** The rows of L, followed by the features of the linear part. */
    private Problem reduced() {
        int[] linear = problem.linearFeatures();
        int width = size + linear.length;
        Sample sample = problem.all().mapped(width, block -> {
            double[] x = new double[block.rows() * width];
            for (int i = 0; i < block.rows(); i++) {
                System.arraycopy(factor.lower(), (int) (block.firstRow() + i) * size, x, i * width, size);
                for (int k = 0; k < linear.length; k++) {
                    x[i * width + size + k] = block.x()[i * block.width() + linear[k]];
                }
            }
            return block.withFeatures(x, width);
        });
        int[] last = Arrays.copyOfRange(Dense.range(width), size, width);
        return Problem.of(sample, Dense.range(size), last, problem.loss(), problem.options());
    }

    private Fit lift(Fit fit) {
        List<IndexTerm> terms = new ArrayList<>();
        for (IndexTerm term : fit.terms()) {
            if (term.support().length > 0 && term.support()[0] >= size) {
                terms.add(new IndexTerm(problem.linearFeatures(), term.weights(), term.curve()));
                continue;
            }
            double[] byRow = factor.backward(term.dense(size));
            double[] weights = new double[problem.indexFeatures().length];
            for (Block block : blocks) {
                double[] part =
                        Arrays.copyOfRange(byRow, (int) block.firstRow(), (int) block.firstRow() + block.rows());
                Kernels.get().accumulate(block.x(), 0, block.rows(), block.width(), part, weights);
            }
            terms.add(new IndexTerm(problem.indexFeatures(), weights, term.curve()));
        }
        return fit.restated(fit.model().intercept(), terms);
    }
}
