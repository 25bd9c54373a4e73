package io.github.indexfit.internal.moment;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.MappedRows;
import io.github.indexfit.internal.data.Memory;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.SumPass;
import io.github.indexfit.internal.feature.Features;
import io.github.indexfit.internal.feature.Occupancy;
import io.github.indexfit.internal.linalg.Dense;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/** Weighted raw moments of low order, one pass each. A matrix is whole and row-major. */
public final class Moments {
    private Moments() {}

    /** The mean of (y − labelMean) x at order 1, or of (y − labelMean) xxᵀ at order 2. */
    public static double[] ofLabels(Rows rows, int order, double labelMean) {
        Memory.require(
                Memory.partials(),
                Math.pow(rows.width(), order),
                "A moment matrix with " + rows.width() + " columns",
                "Use fewer features");
        if (order > 1) {
            return ContractionPass.means(rows, List.of(Contraction.moment(order)), labelMean)[0];
        }
        double[] sums = rows.run(new FirstOrder(rows.width(), labelMean));
        double weight = sums[rows.width()];
        return Tensors.requireFinite(Dense.scaled(Arrays.copyOf(sums, rows.width()), weight > 0 ? 1 / weight : 0));
    }

    /** Σ weight · (y − labelMean) x, from the stored values alone, and then the total weight. */
    private record FirstOrder(int width, double labelMean) implements SumPass {
        @Override
        public double[] start() {
            return new double[width + 1];
        }

        @Override
        public void add(double[] sums, Block block) {
            double[] factors = new double[block.rows()];
            for (int i = 0; i < factors.length; i++) {
                factors[i] = block.weight(i) * (block.y()[i] - labelMean);
                sums[width] += block.weight(i);
            }
            Features.of(block).crossProduct(block.rows(), factors, 1, sums);
        }
    }

    /**
     * Multiplies by the mean of y xxᵀ. That matrix is formed only if it costs less than this many passes over the stored
     * values would, which take four times as long for each operation.
     */
    public static UnaryOperator<double[]> secondOrder(Rows rows, int products) {
        double width = rows.width();
        if (width * width / 2 <= 4 * 2 * products * Occupancy.of(rows).rowCost()) {
            double[] matrix = ofLabels(rows, 2, 0);
            return v -> Dense.times(matrix, v);
        }
        int[] all = Dense.range(rows.width());
        return v -> ofLabels(new MappedRows(rows, rows.count(), all.length, new TimesIndex(all, v)), 1, 0);
    }

    /** Replaces y by y (v·x). */
    private record TimesIndex(int[] all, double[] v) implements MappedRows.Rewrite {
        @Override
        public Block apply(Block block) {
            double[] labels = new double[block.rows()];
            Features.of(block).project(all, v, 0, labels.length, labels);
            Arrays.setAll(labels, i -> labels[i] * block.y()[i]);
            return block.withLabels(labels);
        }
    }

    /** The mean of xxᵀ. */
    public static double[] ofFeatures(Rows rows) {
        MappedRows.Rewrite ones = block -> {
            double[] labels = new double[block.rows()];
            Arrays.fill(labels, 1);
            return block.withLabels(labels);
        };
        return ofLabels(new MappedRows(rows, rows.count(), rows.width(), ones), 2, 0);
    }
}
