package io.github.indexfit.internal.inference;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.PrincipalAxes;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.linalg.SymmetricEigen;
import io.github.indexfit.internal.model.SubspaceSummary;
import io.github.indexfit.kernels.Kernels;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * The stability of a subspace. A bootstrap of the gradients alone would take the model as exact, so each replicate also moves them
 * by a draw of the model's own error. A model of m of the n rows differs from that of all by noise of variance σ² (1/m − 1/n), so
 * that difference times √(m / (n − m)) is as large as the error, as in the delete-d jackknife.
 */
final class SubspaceReplicates {
    private static final int REPLICATES = 40;
    private static final long SEED = 0x5ab;

    private final SubspaceSummary subspace;
    private final int rows;
    private final int size;

    /** The gradients, their errors and the subspace's vectors, in the few axes that hold the first two. */
    private final double[] gradients;

    private final double[] errors;
    private final double[][] vectors;

    private SubspaceReplicates(SubspaceSummary subspace, double[] own, double[] others, double jackknife) {
        this.subspace = subspace;
        int width = subspace.vectors().get(0).length;
        rows = own.length / width;
        double[] both = Arrays.copyOf(own, 2 * own.length);
        for (int at = 0; at < own.length; at++) {
            both[own.length + at] = jackknife * (others[at] - own[at]);
        }
        double[][] axes =
                PrincipalAxes.of(both, width, 2 * subspace.vectors().size() + 1).vectors();
        size = axes.length;
        double[] basis = Arrays.stream(axes).flatMapToDouble(Arrays::stream).toArray();
        double[] columns = Dense.transposed(basis, size, width);
        gradients = new double[rows * size];
        errors = new double[rows * size];
        Kernels.get().multiply(both, 0, rows, width, columns, size, gradients);
        Kernels.get().multiply(both, rows, rows, width, columns, size, errors);
        vectors = subspace.vectors().stream()
                .map(vector -> Dense.times(basis, vector))
                .toArray(double[][]::new);
    }

    /** Takes the row-major gradients of both models on the first of the {@code sampled} rows that the subspace is a mean over. */
    static SubspaceSummary.Stability of(
            SubspaceSummary subspace, double[] own, double[] others, ActiveSubspace.Refit refit, int sampled) {
        double jackknife = Math.sqrt((double) refit.rows() / (double) (refit.allRows() - refit.rows()));
        return new SubspaceReplicates(subspace, own, others, jackknife).stability(sampled);
    }

    private SubspaceSummary.Stability stability(int sampled) {
        int count = vectors.length;
        double[][] values = new double[count][REPLICATES];
        double[] distances = new double[count];
        int same = 0;
        SplittableRandom random = new SplittableRandom(SEED);
        double[] plain = outerProduct(gradients, Dense.filled(rows, 1.0 / rows));
        for (int r = 0; r < REPLICATES; r++) {
            SymmetricEigen eigen = SymmetricEigen.of(replicate(plain, sampled, random), size);
            double[] found = eigen.values();
            same += SubspaceSummary.dimension(found, Arrays.stream(found).sum()) == subspace.dimension() ? 1 : 0;
            for (int m = 0; m < count; m++) {
                values[m][r] = Math.max(0, found[size - 1 - m]);
                distances[m] += distance(eigen, m + 1) / REPLICATES;
            }
        }
        double[] lower = new double[count];
        double[] upper = new double[count];
        for (int m = 0; m < count; m++) {
            double[] sorted = Statistics.sorted(values[m]);
            lower[m] = Math.min(subspace.eigenvalues()[m], Statistics.quantile(sorted, 0.05));
            upper[m] = Math.max(subspace.eigenvalues()[m], Statistics.quantile(sorted, 0.95));
        }
        return new SubspaceSummary.Stability(lower, upper, distances, (double) same / REPLICATES);
    }

    /** The subspace's own matrix, plus what one draw of the error and of the rows changes on the rows at hand. */
    private double[] replicate(double[] plain, int sampled, SplittableRandom random) {
        double[] moved = gradients.clone();
        Kernels.get().axpy(random.nextGaussian(), errors, 0, moved, 0, moved.length);
        double[] weights = new double[rows];
        for (int draw = 0; draw < sampled; draw++) {
            weights[random.nextInt(rows)] += 1.0 / sampled;
        }
        double[] matrix = outerProduct(moved, weights);
        Kernels.get().axpy(-1, plain, 0, matrix, 0, matrix.length);
        for (int m = 0; m < vectors.length; m++) {
            Kernels.get().gram(vectors[m], 0, 1, size, new double[] {subspace.eigenvalues()[m]}, matrix);
        }
        return matrix;
    }

    private double[] outerProduct(double[] matrix, double[] weights) {
        double[] product = new double[size * size];
        Kernels.get().gram(matrix, 0, rows, size, weights, product);
        return product;
    }

    /** The sine of the largest angle between the spans of the leading vectors: from the least singular value of their products. */
    private double distance(SymmetricEigen replicate, int leading) {
        double[] cosines = new double[leading * leading];
        Arrays.setAll(cosines, at -> Dense.dot(vectors[at % leading], replicate.vector(size - 1 - at / leading)));
        double[] squares = new double[cosines.length];
        Kernels.get().gram(cosines, 0, leading, leading, null, squares);
        return Math.sqrt(Math.max(
                0, Math.min(1, 1 - SymmetricEigen.of(squares, leading).values()[0])));
    }
}
