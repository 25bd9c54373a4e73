package io.github.indexfit.internal.model;

import io.github.indexfit.internal.linalg.Cholesky;
import io.github.indexfit.kernels.Kernels;
import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A covariance matrix V = L Lᵀ, held as its lower triangular root. Single precision halves a model file, moves a
 * standard error by about a part in ten million, and cannot make a variance negative.
 *
 * @param scales the standard deviation of each variable; NaN where it is unknown
 * @param packed the root of the correlations of the variables whose scale is positive, row after row
 */
public record CovarianceRoot(double[] scales, float[] packed) implements Serializable {
    public static final CovarianceRoot NONE = new CovarianceRoot(new double[0], new float[0]);

    private static final double LOST_PIVOT = 1e-12;

    /** From a row-major matrix, with NaN on the diagonal where a variance is unknown. */
    public static CovarianceRoot of(double[] matrix, int size) {
        double[] scales = new double[size];
        Arrays.setAll(scales, k -> Math.sqrt(Math.max(0, matrix[k * size + k])));
        int[] varying = varying(scales);
        int count = varying.length;
        double[] correlations = new double[count * count];
        for (int a = 0; a < count; a++) {
            for (int b = a; b < count; b++) {
                correlations[a * count + b] =
                        matrix[varying[a] * size + varying[b]] / scales[varying[a]] / scales[varying[b]];
            }
        }
        double[] lower = new Cholesky(correlations, count, LOST_PIVOT).lower();
        float[] packed = new float[packedLength(scales)];
        int at = 0;
        for (int a = 0; a < count; a++) {
            for (int b = 0; b <= a; b++) {
                packed[at++] = (float) lower[a * count + b];
            }
        }
        return new CovarianceRoot(scales, packed);
    }

    /** The same variables at these increasing positions among {@code size}, of which the others are unknown. */
    public CovarianceRoot among(int[] positions, int size) {
        double[] spread = new double[size];
        Arrays.fill(spread, Double.NaN);
        for (int k = 0; k < positions.length; k++) {
            spread[positions[k]] = scales[k];
        }
        return new CovarianceRoot(spread, packed);
    }

    /** The length of the root that goes with these scales. */
    public static int packedLength(double[] scales) {
        long count = varying(scales).length;
        return (int) Math.min(Integer.MAX_VALUE, count * (count + 1) / 2);
    }

    private static int[] varying(double[] scales) {
        return IntStream.range(0, scales.length).filter(k -> scales[k] > 0).toArray();
    }

    public int size() {
        return scales.length;
    }

    /** L, row-major and square. A variable of unknown variance has zeros. */
    public double[] lower() {
        int[] varying = varying(scales);
        double[] lower = new double[size() * size()];
        int at = 0;
        for (int a = 0; a < varying.length; a++) {
            for (int b = 0; b <= a; b++) {
                lower[varying[a] * size() + b] = scales[varying[a]] * packed[at++];
            }
        }
        return lower;
    }

    /** V, with NaN in the row and the column of an unknown variance. */
    public double[][] matrix() {
        double[] lower = lower();
        int size = size();
        double[][] matrix = new double[size][size];
        for (int a = 0; a < size; a++) {
            for (int b = 0; b <= a; b++) {
                matrix[a][b] = Double.isNaN(scales[a] + scales[b])
                        ? Double.NaN
                        : Kernels.get().dot(lower, a * size, lower, b * size, b + 1);
                matrix[b][a] = matrix[a][b];
            }
        }
        return matrix;
    }
}
