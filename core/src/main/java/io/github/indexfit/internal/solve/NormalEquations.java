package io.github.indexfit.internal.solve;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Memory;
import io.github.indexfit.internal.data.Pass;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.kernels.Kernels;
import java.io.Serializable;

/** The quadratic model of the loss around a point: total − 2 gᵀδ + δᵀHδ, with H = JᵀWJ. */
public final class NormalEquations implements Serializable {
    private static final long serialVersionUID = 1L;

    private final Thinning thinning;
    private final GramSum gram;
    private double[] matrix = new double[0];
    private final double[] gradient;
    private final double[] localNoise;
    private final double[] squaredSlopes;
    private double total;
    private double weight;
    private long rows;

    private NormalEquations(Layout layout, Thinning thinning) {
        this.thinning = thinning;
        gram = new GramSum(layout.size(), thinning);
        gradient = new double[layout.size()];
        localNoise = new double[layout.size()];
        squaredSlopes = new double[layout.terms()];
    }

    /** One pass, of rows × size² operations. */
    public static NormalEquations of(Rows rows, Layout layout, Loss loss) {
        return of(rows, layout, loss, Thinning.NONE);
    }

    /** One pass, in which H comes from the rows that the thinning picks. */
    public static NormalEquations of(Rows rows, Layout layout, Loss loss, Thinning thinning) {
        requireMemory(layout.size());
        NormalEquations equations = rows.run(new Accumulation(layout, loss, thinning));
        equations.matrix = equations.gram.finish();
        return equations;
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

    /** The rows of positive weight. */
    public long rows() {
        return rows;
    }

    /** The mean squared residual under these spline coefficients' functions, over that of all rows. */
    double noiseRatio(int from, int to) {
        double noise = 0;
        double mass = 0;
        for (int k = from; k < to; k++) {
            noise += localNoise[k];
            mass += matrix[k];
        }
        return noise > 0 && mass > 0 ? noise / mass / (localNoise[0] / matrix[0]) : 1;
    }

    /** The mean of g′(z)² for one term. */
    double meanSquaredSlope(int term) {
        return squaredSlopes[term] / weight;
    }

    private record Accumulation(Layout layout, Loss loss, Thinning thinning) implements Pass<NormalEquations> {
        @Override
        public NormalEquations start() {
            return new NormalEquations(layout, thinning);
        }

        @Override
        public void add(NormalEquations sums, Block block) {
            for (int from = 0; from < block.rows(); from += Workspace.ROWS) {
                add(sums, block, from, Math.min(Workspace.ROWS, block.rows() - from));
            }
        }

        private void add(NormalEquations sums, Block block, int from, int count) {
            Workspace chunk = Workspace.of(layout.model(), block, from, count);
            chunk.weigh(loss, block, from, count);
            double[] jacobian = chunk.jacobian(layout, block, from, count);
            for (int i = 0; i < count; i++) {
                double weight = block.weight(from + i);
                if (weight > 0) {
                    sums.rows++;
                    sums.weight += weight;
                    chunk.score[i] /= chunk.root[i];
                }
            }
            sums.total += loss.likelihood().total(block, from, count, chunk.eta);
            for (int j = 0; j < sums.squaredSlopes.length; j++) {
                sums.squaredSlopes[j] += sumOfSquares(chunk.slope(j), block, from, count);
            }
            sums.gram.add(block.firstRow() + from, jacobian, count, null, chunk.leverages(thinning, count));
            Kernels.get().accumulate(jacobian, 0, count, layout.size(), chunk.score, sums.gradient);
            if (layout.hasSplines()) {
                for (int i = 0; i < count; i++) {
                    chunk.score[i] *= chunk.score[i] * chunk.root[i];
                }
                Kernels.get().accumulate(jacobian, 0, count, layout.size(), chunk.score, sums.localNoise);
            }
        }

        private static double sumOfSquares(double[] slopes, Block block, int from, int count) {
            if (block.weights() == null) {
                return Kernels.get().dot(slopes, 0, slopes, 0, count);
            }
            double sum = 0;
            for (int i = 0; i < count; i++) {
                sum += block.weight(from + i) * slopes[i] * slopes[i];
            }
            return sum;
        }

        @Override
        public void merge(NormalEquations sums, NormalEquations later) {
            Kernels kernels = Kernels.get();
            sums.gram.merge(later.gram);
            kernels.axpy(1, later.gradient, 0, sums.gradient, 0, sums.gradient.length);
            kernels.axpy(1, later.localNoise, 0, sums.localNoise, 0, sums.localNoise.length);
            kernels.axpy(1, later.squaredSlopes, 0, sums.squaredSlopes, 0, sums.squaredSlopes.length);
            sums.total += later.total;
            sums.weight += later.weight;
            sums.rows += later.rows;
        }
    }
}
