package io.github.indexfit.internal.solve;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Cancellation;
import io.github.indexfit.internal.data.Memory;
import io.github.indexfit.internal.data.Pass;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.term.ParameterBlock;
import io.github.indexfit.internal.term.TermMoments;
import io.github.indexfit.kernels.Kernels;
import java.io.Serializable;
import java.util.Arrays;

/** The quadratic model of the loss around a point: total − 2 gᵀδ + δᵀHδ, with H = JᵀWJ. */
public final class NormalEquations implements Serializable {
    private static final long serialVersionUID = 1L;

    private final Thinning thinning;
    private final GramSum gram;
    private double[] matrix = new double[0];
    private final double[] gradient;

    /** Row 0 of H with each row of data weighted by its squared residual. */
    private final double[] localNoise;

    /** For each term and index, the weighted sum of (∂g/∂z)². */
    private final double[][] squaredSlopes;

    private double total;
    private double weight;
    private long rows;

    private NormalEquations(Layout layout, Thinning thinning) {
        this.thinning = thinning;
        gram = new GramSum(layout.size(), thinning);
        gradient = new double[layout.size()];
        localNoise = new double[layout.size()];
        squaredSlopes = new double[layout.terms()][];
        Arrays.setAll(squaredSlopes, j -> new double[layout.term(j).curve().indices()]);
    }

    /** One pass, of rows × size² operations. */
    public static NormalEquations of(Rows rows, Layout layout, Loss loss) {
        return of(rows, layout, loss, Thinning.NONE);
    }

    /** One pass, in which H comes from the rows that the thinning picks. */
    public static NormalEquations of(Rows rows, Layout layout, Loss loss, Thinning thinning) {
        requireMemory(layout.size());
        NormalEquations equations = rows.run(new Accumulation(layout, loss, thinning, needsLocalNoise(layout)));
        equations.matrix = equations.gram.finish();
        return equations;
    }

    /** Curves on knots smooth more where the noise is greater. With several predictors it is taken to be even. */
    private static boolean needsLocalNoise(Layout layout) {
        boolean knots = false;
        for (int j = 0; j < layout.terms(); j++) {
            knots |= layout.block(j).curveCount() > 0 && layout.term(j).curve().hasKnots();
        }
        return knots && layout.model().predictors() == 1;
    }

    /** Refuses, with the figure, more parameters than the heap has room for. */
    public static void requireMemory(int size) {
        if (!Memory.fits(Memory.partials(), (double) size * size)) {
            String job = "A fit with " + size + " free parameters";
            Memory.require(Memory.partials(), (double) size * size, job, "Use --sparse or fewer features");
        }
    }

    /** H, row-major. Not a copy. */
    public double[] matrix() {
        return matrix;
    }

    public Thinning thinning() {
        return thinning;
    }

    /** g. Not a copy. */
    public double[] gradient() {
        return gradient;
    }

    public double total() {
        return total;
    }

    /** The rows of positive weight, each as often as its count says. */
    public long rows() {
        return rows;
    }

    /** The curvature of the loss in a constant that is added to term j's curve. */
    double levelCurvature(Layout layout, int j) {
        double sum = 0;
        for (int k = 0; k < layout.model().predictors(); k++) {
            sum += layout.term(j).loading(k) * withLevel(layout, j, k);
        }
        return sum;
    }

    /** H's entry between such a constant and a parameter. */
    private double withLevel(Layout layout, int j, int parameter) {
        double sum = 0;
        for (int k = 0; k < layout.model().predictors(); k++) {
            sum += layout.term(j).loading(k) * matrix[k * layout.size() + parameter];
        }
        return sum;
    }

    public TermMoments moments(Layout layout, int j) {
        ParameterBlock block = layout.block(j);
        double level = levelCurvature(layout, j);
        double[] slopes = new double[squaredSlopes[j].length];
        double[] shares = new double[block.curveCount()];
        double[] noise = new double[block.curveCount()];
        Arrays.setAll(slopes, m -> squaredSlopes[j][m] / weight);
        Arrays.setAll(shares, f -> level > 0 ? withLevel(layout, j, block.curveAt() + f) / level : 0);
        Arrays.setAll(noise, f -> localNoise[0] > 0 ? localNoise[block.curveAt() + f] / localNoise[0] : 0);
        return new TermMoments(slopes, shares, noise);
    }

    private record Accumulation(Layout layout, Loss loss, Thinning thinning, boolean localNoise)
            implements Pass<NormalEquations> {
        @Override
        public NormalEquations start() {
            return new NormalEquations(layout, thinning);
        }

        @Override
        public void add(NormalEquations sums, Block block) {
            for (int from = 0; from < block.rows(); from += Workspace.ROWS) {
                Cancellation.check();
                add(sums, block, from, Math.min(Workspace.ROWS, block.rows() - from));
            }
        }

        private void add(NormalEquations sums, Block block, int from, int count) {
            Workspace chunk = Workspace.of(layout.model(), block, from, count);
            chunk.weigh(loss, block, from, count);

            for (int i = 0; i < count; i++) {
                double weight = block.weight(from + i);
                if (weight > 0) {
                    sums.rows += (long) block.count(from + i);
                    sums.weight += weight;
                }
            }
            sums.total += loss.likelihood().total(block, from, count, chunk.eta);
            for (int j = 0; j < sums.squaredSlopes.length; j++) {
                for (int m = 0; m < sums.squaredSlopes[j].length; m++) {
                    sums.squaredSlopes[j][m] += sumOfSquares(chunk.slope(j), m * count, block, from, count);
                }
            }
            double[] residuals = chunk.residuals(count);
            for (int a = 0; a < layout.model().predictors(); a++) {
                double[] jacobian = chunk.jacobian(layout, block, from, count, a);
                sums.gram.add(block.firstRow() + from, jacobian, count, null, chunk.leverages(thinning, count));
                // The kernel reads its factors from index 0.
                System.arraycopy(residuals, a * count, residuals, 0, count);
                Kernels.get().accumulate(jacobian, 0, count, layout.size(), residuals, sums.gradient);
                if (localNoise) {
                    for (int i = 0; i < count; i++) {
                        residuals[i] *= residuals[i] * chunk.root[i] / block.count(from + i);
                    }
                    Kernels.get().accumulate(jacobian, 0, count, layout.size(), residuals, sums.localNoise);
                }
            }
        }

        private static double sumOfSquares(double[] slopes, int at, Block block, int from, int count) {
            if (block.weights() == null) {
                return Kernels.get().dot(slopes, at, slopes, at, count);
            }
            double sum = 0;
            for (int i = 0; i < count; i++) {
                sum += block.weight(from + i) * slopes[at + i] * slopes[at + i];
            }
            return sum;
        }

        @Override
        public void merge(NormalEquations sums, NormalEquations later) {
            Kernels kernels = Kernels.get();
            sums.gram.merge(later.gram);
            kernels.axpy(1, later.gradient, 0, sums.gradient, 0, sums.gradient.length);
            kernels.axpy(1, later.localNoise, 0, sums.localNoise, 0, sums.localNoise.length);
            for (int j = 0; j < sums.squaredSlopes.length; j++) {
                kernels.axpy(1, later.squaredSlopes[j], 0, sums.squaredSlopes[j], 0, sums.squaredSlopes[j].length);
            }
            sums.total += later.total;
            sums.weight += later.weight;
            sums.rows += later.rows;
        }
    }
}
