package io.github.indexfit.internal.paper;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.MappedRows;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.linalg.Cholesky;
import io.github.indexfit.internal.moment.Moments;
import io.github.indexfit.kernels.Kernels;
import java.io.Serializable;

/** Least squares on functions of a row, for the moment starts. */
final class MomentRegression {
    private static final double DETERMINED = 1e-10;

    private MomentRegression() {}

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

    /** Coefficients that minimise the squared error; 0 for a feature that the earlier ones determine. */
    static double[] coefficients(Rows design) {
        return new Cholesky(Moments.ofFeatures(design), design.width(), DETERMINED)
                .solve(Moments.ofLabels(design, 1, 0));
    }

    /** A view whose labels are the residuals of those coefficients. */
    static Rows residuals(Rows design, double[] coefficients) {
        return new MappedRows(design, design.count(), design.width(), new Residual(coefficients));
    }

    private record Residual(double[] coefficients) implements MappedRows.Rewrite {
        @Override
        public Block apply(Block block) {
            double[] left = new double[block.rows()];
            Kernels.get().project(block.x(), 0, block.rows(), block.width(), coefficients, left);
            for (int i = 0; i < left.length; i++) {
                left[i] = block.y()[i] - left[i];
            }
            return block.withLabels(left);
        }
    }
}
