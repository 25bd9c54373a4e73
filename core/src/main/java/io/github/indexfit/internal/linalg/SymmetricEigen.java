package io.github.indexfit.internal.linalg;

import io.github.indexfit.internal.data.Cancellation;
import java.util.Arrays;
import java.util.Comparator;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.decomposition.eig.symm.SymmetricQREigenHelper_DDRM;
import org.ejml.dense.row.decomposition.eig.symm.SymmetricQrAlgorithm_DDRM;
import org.ejml.dense.row.decomposition.hessenberg.TridiagonalDecompositionHouseholder_DDRM;

/** Every eigenpair of a symmetric matrix, in O(n³) time. */
public final class SymmetricEigen {
    private final double[] values;
    private final double[][] vectors;

    private SymmetricEigen(double[] values, double[][] vectors) {
        this.values = values;
        this.vectors = vectors;
    }

    /** Reads the upper triangle of an n × n matrix, which must be finite, and leaves it unchanged. */
    public static SymmetricEigen of(double[] rowMajor, int n) {
        double largest = Double.MIN_NORMAL;
        for (int i = 0; i < n; i++) {
            for (int j = i; j < n; j++) {
                largest = Math.max(largest, Math.abs(rowMajor[i * n + j]));
            }
        }
        if (!Double.isFinite(largest)) {
            throw new ArithmeticException("a matrix with an entry of " + largest + " has no eigenvalues");
        }
        if (n == 0) {
            return new SymmetricEigen(new double[0], new double[0][]);
        }
        DMatrixRMaj scaled = new DMatrixRMaj(n, n);
        for (int i = 0; i < n; i++) {
            for (int j = i; j < n; j++) {
                scaled.data[i * n + j] = rowMajor[i * n + j] / largest;
                scaled.data[j * n + i] = scaled.data[i * n + j];
            }
        }
        TridiagonalDecompositionHouseholder_DDRM tridiagonal = new CancellableTridiagonal();
        tridiagonal.decompose(scaled);
        double[] diagonal = new double[n];
        double[] beside = new double[n];
        tridiagonal.getDiagonal(diagonal, beside);
        DMatrixRMaj rows = tridiagonal.getQ(null, true);
        SymmetricQREigenHelper_DDRM rotations = new SymmetricQREigenHelper_DDRM();
        rotations.init(diagonal, beside, n);
        rotations.setQ(rows);
        SymmetricQrAlgorithm_DDRM qr = new CancellableQr(rotations);
        qr.setFastEigenvalues(false);
        // Passing the arrays here would initialise the helper again, which forgets the vectors.
        if (!qr.process(n, null, null)) {
            throw new ArithmeticException("the eigenvalues of a matrix of order " + n + " did not converge");
        }
        Integer[] order = new Integer[n];
        Arrays.setAll(order, i -> i);
        Arrays.sort(order, Comparator.comparingDouble(qr::getEigenvalue));
        double[] values = new double[n];
        double[][] vectors = new double[n][];
        for (int i = 0; i < n; i++) {
            values[i] = qr.getEigenvalue(order[i]) * largest;
            vectors[i] = withLargestEntryPositive(Arrays.copyOfRange(rows.data, order[i] * n, (order[i] + 1) * n));
        }
        return new SymmetricEigen(values, vectors);
    }

    private static double[] withLargestEntryPositive(double[] vector) {
        double largest = 0;
        for (double entry : vector) {
            largest = Math.abs(entry) > Math.abs(largest) ? entry : largest;
        }
        for (int k = 0; largest < 0 && k < vector.length; k++) {
            vector[k] = -vector[k];
        }
        return vector;
    }

    /** The eigenvalues, ascending. */
    public double[] values() {
        return values.clone();
    }

    /** The unit eigenvector of {@code values()[i]}, whose largest entry is positive. */
    public double[] vector(int i) {
        return vectors[i].clone();
    }

    /** EJML's Householder reduction, with a check before each step of O(n²) time. */
    private static final class CancellableTridiagonal extends TridiagonalDecompositionHouseholder_DDRM {
        @Override
        public void householderSymmetric(int row, double gamma) {
            Cancellation.check();
            super.householderSymmetric(row, gamma);
        }

        @Override
        protected void rank1UpdateMultL(DMatrixRMaj matrix, double gamma, int column, int from, int to) {
            Cancellation.check();
            super.rank1UpdateMultL(matrix, gamma, column, from, to);
        }
    }

    /** EJML's implicit QR iteration, with a check before each sweep. */
    private static final class CancellableQr extends SymmetricQrAlgorithm_DDRM {
        CancellableQr(SymmetricQREigenHelper_DDRM rotations) {
            super(rotations);
        }

        @Override
        public void performStep() {
            Cancellation.check();
            super.performStep();
        }
    }
}
