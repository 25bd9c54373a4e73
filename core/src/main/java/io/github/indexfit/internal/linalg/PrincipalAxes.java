package io.github.indexfit.internal.linalg;

import io.github.indexfit.internal.data.Cancellation;
import io.github.indexfit.kernels.Kernels;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * The leading eigenpairs of the mean outer product of a matrix's rows, largest first.
 *
 * @param trace the sum of all its eigenvalues
 */
public record PrincipalAxes(double[] values, double[][] vectors, double trace) {
    /** Each round shrinks the error by the ratio of the eigenvalues on either side of the cut. */
    private static final int ROUNDS = 5;

    /** By subspace iteration on twice as many vectors, which forms no matrix of order {@code width} unless that is as small. */
    public static PrincipalAxes of(double[] matrix, int width, int most) {
        Kernels kernels = Kernels.get();
        int rows = matrix.length / width;
        int size = Math.min(width, 2 * most);
        double[] basis = Dense.gaussian(size * width, new SplittableRandom(0));
        double[] scores = new double[rows * size];
        for (int round = size < width ? ROUNDS : 0; round >= 0; round--) {
            Cancellation.check();
            orthonormalise(basis, width);
            kernels.multiply(matrix, 0, rows, width, Dense.transposed(basis, size, width), size, scores);
            if (round > 0) {
                Arrays.fill(basis, 0);
                kernels.crossProduct(matrix, 0, rows, width, scores, size, basis);
            }
        }
        double[] gram = new double[size * size];
        kernels.gram(scores, 0, rows, size, null, gram);
        SymmetricEigen eigen = SymmetricEigen.of(gram, size);
        double[] values = new double[Math.min(size, most)];
        double[][] vectors = new double[values.length][width];
        for (int m = 0; m < values.length; m++) {
            values[m] = Math.max(0, eigen.values()[size - 1 - m]) / rows;
            kernels.accumulate(basis, 0, size, width, eigen.vector(size - 1 - m), vectors[m]);
            double heaviest = vectors[m][
                    Dense.largest(Arrays.stream(vectors[m]).map(Math::abs).toArray(), 1)[0]];
            vectors[m] = Dense.scaled(vectors[m], Math.copySign(1, heaviest));
        }
        return new PrincipalAxes(values, vectors, Dense.dot(matrix, matrix) / rows);
    }

    /** Gram and Schmidt's process on the rows, twice over, since a row may lie almost in the span of the earlier ones. */
    private static void orthonormalise(double[] basis, int width) {
        Kernels kernels = Kernels.get();
        for (int at = 0; at < basis.length; at += width) {
            for (int pass = 0; pass < 2; pass++) {
                for (int earlier = 0; earlier < at; earlier += width) {
                    kernels.axpy(-kernels.dot(basis, at, basis, earlier, width), basis, earlier, basis, at, width);
                }
                double[] rest = Arrays.copyOfRange(basis, at, at + width);
                // A unit vector that loses much of its length again is rounding alone.
                boolean lost = pass == 1 && Dense.length(rest) < 0.5;
                System.arraycopy(lost ? new double[width] : Dense.unit(rest), 0, basis, at, width);
            }
        }
    }
}
