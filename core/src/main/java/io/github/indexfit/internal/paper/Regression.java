package io.github.indexfit.internal.paper;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.MappedRows;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.linalg.SymmetricEigen;
import io.github.indexfit.internal.moment.Moments;
import io.github.indexfit.internal.moment.Tensors;
import io.github.indexfit.kernels.Kernels;
import java.io.Serializable;

/** Least squares on functions of a row, for the moment starts. */
final class Regression {
    private static final double NEGLIGIBLE_EIGENVALUE = 1e-11;

    private Regression() {}

    /** Writes the functions of the row that starts at {@code x[row]} from {@code out[at]} on. */
    @FunctionalInterface
    interface Features extends Serializable {
        void write(double[] x, int row, double[] out, int at);
    }

    /** A view whose features are those functions. */
    static Rows view(Rows rows, int width, Features features) {
        return new MappedRows(rows, rows.count(), width, block -> {
            double[] out = new double[block.rows() * width];
            for (int i = 0; i < block.rows(); i++) {
                features.write(block.x(), i * block.width(), out, i * width);
            }
            return block.withFeatures(out, width);
        });
    }

    /** A view of some columns, followed by a column of ones if asked. */
    static Rows columns(Rows rows, int[] columns, boolean intercept) {
        return view(rows, columns.length + (intercept ? 1 : 0), (x, row, out, at) -> {
            for (int k = 0; k < columns.length; k++) {
                out[at + k] = x[row + columns[k]];
            }
            if (intercept) {
                out[at + columns.length] = 1;
            }
        });
    }

    /** The shortest coefficients that minimise the squared error. */
    static double[] coefficients(Rows design) {
        int width = design.width();
        SymmetricEigen gram = SymmetricEigen.of(Moments.ofFeatures(design), width);
        double[] target = Moments.ofLabels(design, 1, 0);
        double[] values = gram.values();
        double[] coefficients = new double[width];
        for (int i = 0; i < width; i++) {
            if (values[i] > NEGLIGIBLE_EIGENVALUE * values[width - 1]) {
                double[] vector = gram.vector(i);
                Kernels.get().axpy(Tensors.dot(vector, target) / values[i], vector, 0, coefficients, 0, width);
            }
        }
        return coefficients;
    }

    /** A view whose labels are the residuals of those coefficients. */
    static Rows residuals(Rows design, double[] coefficients) {
        return new MappedRows(design, design.count(), design.width(), block -> subtract(block, coefficients));
    }

    private static Block subtract(Block block, double[] coefficients) {
        double[] left = new double[block.rows()];
        Kernels.get().project(block.x(), 0, block.rows(), block.width(), coefficients, left);
        for (int i = 0; i < left.length; i++) {
            left[i] = block.y()[i] - left[i];
        }
        return block.withLabels(left);
    }
}
