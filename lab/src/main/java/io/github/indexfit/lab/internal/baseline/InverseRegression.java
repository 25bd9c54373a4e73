package io.github.indexfit.lab.internal.baseline;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.BlockStore;
import io.github.indexfit.internal.data.MappedRows;
import io.github.indexfit.internal.data.Memory;
import io.github.indexfit.internal.data.RaggedSumPass;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.linalg.Cholesky;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.linalg.SymmetricEigen;
import io.github.indexfit.internal.moment.Moments;
import io.github.indexfit.internal.paper.LabelMoments;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Line;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.kernels.Kernels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * The classical estimators of sufficient dimension reduction, on features whitened by their sample covariance. They
 * need no link; the known one is used only to choose among numbers of slices, or between two variants.
 */
final class InverseRegression {
    private static final int FINEST = 20;
    private static final int[] SLICES = {2, 5, 10, FINEST};

    private final BaselineProblem trial;
    private final int d;
    /** With Σ = LLᵀ the covariance of x, a whitened row is L⁻¹ (x − mean). */
    private final Cholesky covariance;

    private final double[] mean;
    private final Slice[] finest;

    /** Sums over a range of labels: of 1, x and xxᵀ. */
    private record Slice(double count, double[] first, double[] second) {}

    InverseRegression(BaselineProblem trial) {
        this.trial = trial;
        d = trial.store().width();
        Memory.require(3.0 * FINEST, (double) d * d, "Slicing " + d + " features", "Give fewer features");
        finest = slices(trial);
        Slice all = joined(0, FINEST);
        mean = Dense.scaled(all.first(), 1 / all.count());
        covariance = new Cholesky(scatter(all), d);
    }

    /** Sliced inverse regression: the top eigenvector of the covariance of the slices' means. */
    double[] sir() {
        return bySlices(slice -> {
            double[] centred = Dense.scaled(slice.first(), 1 / slice.count());
            Kernels.get().axpy(-1, mean, 0, centred, 0, d);
            return covariance.forward(centred);
        });
    }

    /** Sliced average variance estimation: the top eigenvector of the mean of (I − a slice's covariance)². */
    double[] save() {
        return bySlices(slice -> {
            double[] deficit = whitened(scatter(slice));
            for (int k = 0; k < d; k++) {
                deficit[k * d + k] -= 1;
            }
            return deficit;
        });
    }

    /** Principal Hessian directions: the dominant eigenvector of mean e xxᵀ, for e the label or a line's residual. */
    double[] phd() {
        Rows centred = new MappedRows(trial.rows(), trial.store().rowCount(), d, new Centring(mean));
        double labelMean = LabelMoments.of(centred).mean();
        double[] slopes = covariance.solve(Moments.ofLabels(centred, 1, labelMean));
        Predictor line = new Predictor(0, List.of(IndexTerm.of(slopes, new Line(1, 0))));
        List<double[]> found = new ArrayList<>();
        for (Rows labelled : List.of(centred, LabelMoments.residuals(centred, line))) {
            SymmetricEigen eigen = SymmetricEigen.of(whitened(Moments.ofLabels(labelled, 2, labelMean)), d);
            addBothSigns(eigen.vector(-eigen.values()[0] > eigen.values()[d - 1] ? 0 : d - 1), found);
        }
        return trial.best(found);
    }

    /** The top eigenvector of Σ count · FᵀF, where each slice gives the rows F. */
    private double[] bySlices(Function<Slice, double[]> factor) {
        List<double[]> found = new ArrayList<>();
        for (int slices : SLICES) {
            double[] kernel = new double[d * d];
            for (int h = 0; h < slices; h++) {
                Slice slice = joined(h * FINEST / slices, (h + 1) * FINEST / slices);
                if (slice.count() > 0) {
                    double[] rows = Dense.scaled(factor.apply(slice), Math.sqrt(slice.count()));
                    Kernels.get().gram(rows, 0, rows.length / d, d, null, kernel);
                }
            }
            addBothSigns(SymmetricEigen.of(kernel, d).vector(d - 1), found);
        }
        return trial.best(found);
    }

    private void addBothSigns(double[] whitenedDirection, List<double[]> found) {
        double[] w = Dense.unit(covariance.backward(whitenedDirection));
        found.add(w);
        found.add(Dense.scaled(w, -1));
    }

    /** L⁻¹ M L⁻ᵀ, for a symmetric M. */
    private double[] whitened(double[] matrix) {
        double[] result = matrix;
        for (int side = 0; side < 2; side++) {
            double[] transposed = new double[d * d];
            for (int i = 0; i < d; i++) {
                double[] row = covariance.forward(Arrays.copyOfRange(result, i * d, (i + 1) * d));
                for (int k = 0; k < d; k++) {
                    transposed[k * d + i] = row[k];
                }
            }
            result = transposed;
        }
        return result;
    }

    /** The covariance within a slice. */
    private double[] scatter(Slice slice) {
        double[] scatter = Dense.symmetrised(Dense.scaled(slice.second(), 1 / slice.count()), d);
        double[] centre = Dense.scaled(slice.first(), 1 / slice.count());
        for (int k = 0; k < d; k++) {
            Kernels.get().axpy(-centre[k], centre, 0, scatter, k * d, d);
        }
        return scatter;
    }

    private Slice joined(int from, int to) {
        double count = 0;
        double[] first = new double[d];
        double[] second = new double[d * d];
        for (int h = from; h < to; h++) {
            count += finest[h].count();
            Kernels.get().axpy(1, finest[h].first(), 0, first, 0, d);
            Kernels.get().axpy(1, finest[h].second(), 0, second, 0, d * d);
        }
        return new Slice(count, first, second);
    }

    /** Slices of equal count, from one pass. */
    private static Slice[] slices(BaselineProblem trial) {
        BlockStore store = trial.store();
        double[] labels = IntStream.range(0, store.blockCount())
                .mapToObj(store::block)
                .flatMapToDouble(block -> Arrays.stream(block.y(), 0, block.rows()))
                .sorted()
                .toArray();
        double[] cuts = new double[FINEST - 1];
        Arrays.setAll(cuts, h -> Statistics.quantile(labels, (h + 1.0) / FINEST));
        double[][] sums = trial.rows().run(new SliceSums(cuts, store.width()));
        Slice[] slices = new Slice[FINEST];
        Arrays.setAll(slices, h -> new Slice(sums[3 * h][0], sums[3 * h + 1], sums[3 * h + 2]));
        return slices;
    }

    private record SliceSums(double[] cuts, int d) implements RaggedSumPass {
        @Override
        public double[][] start() {
            double[][] sums = new double[3 * FINEST][];
            Arrays.setAll(sums, k -> new double[(int) Math.pow(d, k % 3)]);
            return sums;
        }

        @Override
        public void add(double[][] sums, Block block) {
            int[][] members = new int[FINEST][block.rows()];
            int[] counts = new int[FINEST];
            for (int i = 0; i < block.rows(); i++) {
                int h = Statistics.countBelow(cuts, block.y()[i]);
                members[h][counts[h]++] = i;
                Kernels.get().axpy(1, block.x(), i * d, sums[3 * h + 1], 0, d);
            }
            for (int h = 0; h < FINEST; h++) {
                sums[3 * h][0] += counts[h];
                Kernels.get().gram(block.select(members[h], counts[h], 0).x(), 0, counts[h], d, null, sums[3 * h + 2]);
            }
        }
    }

    private record Centring(double[] mean) implements MappedRows.Rewrite {
        @Override
        public Block apply(Block block) {
            double[] x = Arrays.copyOf(block.x(), block.rows() * mean.length);
            for (int i = 0; i < block.rows(); i++) {
                Kernels.get().axpy(-1, mean, 0, x, i * mean.length, mean.length);
            }
            return block.withFeatures(x, mean.length);
        }
    }
}
