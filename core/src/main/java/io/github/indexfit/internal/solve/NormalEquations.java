package io.github.indexfit.internal.solve;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Memory;
import io.github.indexfit.internal.data.Pass;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.term.ParameterBlock;
import io.github.indexfit.internal.term.TermMoments;
import io.github.indexfit.kernels.Kernels;
import java.io.Serializable;
import java.util.Arrays;

/**
 * The quadratic model of the loss around a point: total − 2 gᵀδ + δᵀHδ, with H = JᵀWJ. It holds the blocks of H that a
 * {@link Partition} names, and multiplies by all of H in a pass.
 */
public final class NormalEquations {
    private final Thinning thinning;
    private final Sums sums;
    private final Layout core;
    private final BlockMatrix blocks;
    private final double[] gradient;
    private final CurvatureProducts products;

    /** H w for the weights w of each index, where H is that index's own square; 0 if the partition is whole. */
    private final double[] scaleNormals;

    /** A pass's partial result. Vectors and the matrix are over the core. */
    private static final class Sums implements Serializable, Jacobian.Visitor {
        private static final long serialVersionUID = 1L;

        private final Loss loss;
        private final Thinning thinning;
        private final boolean needsNoise;
        private final GramSum gram;
        private final FeatureSums byFeature;
        private final double[] gradient;

        /** Row 0 of H with each row of data weighted by its squared residual. */
        private final double[] localNoise;

        /** For each term and index, the weighted sum of (∂g/∂z)². */
        private final double[][] squaredSlopes;

        private double total;
        private double weight;
        private long rows;

        Sums(Layout core, Loss loss, Thinning thinning, FeatureSums byFeature) {
            this.loss = loss;
            this.thinning = thinning;
            needsNoise = needsLocalNoise(core);
            this.byFeature = byFeature;
            gram = new GramSum(core.size(), thinning);
            gradient = new double[core.size()];
            localNoise = new double[core.size()];
            squaredSlopes = new double[core.terms()][];
            Arrays.setAll(squaredSlopes, j -> new double[core.term(j).curve().indices()]);
        }

        @Override
        public void visit(
                Workspace work, Block block, int from, int count, int entry, double[] columns, double[] residuals) {
            if (entry == 0) {
                addTotals(work, block, from, count);
            }
            gram.add(block.firstRow() + from, columns, count, null, work.leverages(thinning, count));
            Kernels.get().accumulate(columns, 0, count, gradient.length, residuals, gradient);
            if (needsNoise) {
                for (int i = 0; i < count; i++) {
                    residuals[i] *= residuals[i] * work.root[i] / block.count(from + i);
                }
                Kernels.get().accumulate(columns, 0, count, gradient.length, residuals, localNoise);
            }
        }

        private void addTotals(Workspace work, Block block, int from, int count) {
            for (int i = from; i < from + count; i++) {
                if (block.weight(i) > 0) {
                    rows += (long) block.count(i);
                    weight += block.weight(i);
                }
            }
            total += loss.likelihood().total(block, from, count, work.eta);
            for (int j = 0; j < squaredSlopes.length; j++) {
                for (int m = 0; m < squaredSlopes[j].length; m++) {
                    squaredSlopes[j][m] += sumOfSquares(work.slope(j), m * count, block, from, count);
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
    }

    private NormalEquations(Rows rows, Layout layout, Loss loss, Thinning thinning, Partition partition) {
        this.thinning = thinning;
        Jacobian jacobian = Jacobian.on(rows, layout, partition, loss);
        core = jacobian.core();
        requireMemory(core.size());
        sums = rows.run(new Accumulation(jacobian, thinning, partition.isWhole() ? 0 : rows.width()));
        products = new CurvatureProducts(rows, partition, jacobian);
        gradient = new double[layout.size()];
        scaleNormals = new double[layout.size()];
        if (partition.isWhole()) {
            blocks = new BlockMatrix(partition, new double[][] {sums.gram.finish()});
        } else {
            blocks = sums.byFeature.blocks(layout, partition, sums.gram.finish());
            sums.byFeature.writeGradient(layout, gradient);
            sums.byFeature.writeScaleNormals(layout, scaleNormals);
        }
        partition.scatter(0, sums.gradient, gradient);
    }

    /** One pass, of rows × size² operations. */
    public static NormalEquations of(Rows rows, Layout layout, Loss loss) {
        return of(rows, layout, loss, Thinning.NONE, Partition.whole(layout));
    }

    /** One pass, in which the core of H comes from the rows that the thinning picks. That needs a whole partition. */
    static NormalEquations of(Rows rows, Layout layout, Loss loss, Thinning thinning, Partition partition) {
        return new NormalEquations(rows, layout, loss, thinning, partition);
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
    private static void requireMemory(int size) {
        if (!Memory.fits(Memory.partials(), (double) size * size)) {
            String job = "A fit with " + size + " free parameters";
            Memory.require(Memory.partials(), (double) size * size, job, "Use --sparse or fewer features");
        }
    }

    /** H, row-major, if the partition is whole. Not a copy. */
    public double[] matrix() {
        if (!partition().isWhole()) {
            throw new IllegalStateException("The whole matrix was not formed");
        }
        return blocks.blocks()[0];
    }

    public Partition partition() {
        return blocks.partition();
    }

    BlockMatrix blocks() {
        return blocks;
    }

    /** An entry of H within a block. */
    double entry(int a, int b) {
        return blocks.get(a, b);
    }

    /** H v. */
    double[] times(double[] vector) {
        return products.times(vector);
    }

    /** Whether the products so far have cost more than the whole matrix would have. */
    boolean overspent() {
        return !partition().isWhole() && products.count() >= partition().breakEven();
    }

    /** H's square on one index's weights, or on parameters in the core, times their present values in θ. */
    double[] ownProduct(double[] theta, int at, int count) {
        return blocks.inCore(at, count)
                ? blocks.times(theta, at, count)
                : Arrays.copyOfRange(scaleNormals, at, at + count);
    }

    public Thinning thinning() {
        return thinning;
    }

    /** g. Not a copy. */
    public double[] gradient() {
        return gradient;
    }

    public double total() {
        return sums.total;
    }

    /** The rows of positive weight, each as often as its count says. */
    public long rows() {
        return sums.rows;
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
            sum += layout.term(j).loading(k) * entry(k, parameter);
        }
        return sum;
    }

    public TermMoments moments(Layout layout, int j) {
        ParameterBlock block = layout.block(j);
        double level = levelCurvature(layout, j);
        double[][] squaredSlopes = sums.squaredSlopes;
        double[] localNoise = sums.localNoise;
        double[] slopes = new double[squaredSlopes[j].length];
        double[] shares = new double[block.curveCount()];
        double[] noise = new double[block.curveCount()];
        Arrays.setAll(slopes, m -> squaredSlopes[j][m] / sums.weight);
        Arrays.setAll(shares, f -> level > 0 ? withLevel(layout, j, block.curveAt() + f) / level : 0);
        Arrays.setAll(noise, f -> localNoise[0] > 0 ? localNoise[core.block(j).curveAt() + f] / localNoise[0] : 0);
        return new TermMoments(slopes, shares, noise);
    }

    /** The {@code width} is 0 if there are no weights outside the core. */
    private record Accumulation(Jacobian source, Thinning thinning, int width) implements Pass<Sums> {
        @Override
        public Sums start() {
            return new Sums(
                    source.core(),
                    source.loss(),
                    thinning,
                    new FeatureSums(source.layout().indices().size(), width));
        }

        @Override
        public void add(Sums sums, Block block) {
            if (width == 0) {
                source.forEachPiece(block, 0, block.rows(), sums);
            } else {
                source.forEachChunk(block, sums, sums.byFeature::add);
            }
        }

        @Override
        public void merge(Sums sums, Sums later) {
            Kernels kernels = Kernels.get();
            sums.gram.merge(later.gram);
            sums.byFeature.merge(later.byFeature);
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
