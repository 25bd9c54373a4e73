package io.github.indexfit.internal.paper;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.MappedRows;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.SumPass;
import io.github.indexfit.internal.moment.Tensors;
import io.github.indexfit.internal.term.Predictor;
import java.util.List;

/** The weighted mean and mean square of the labels of some rows. */
public record LabelMoments(double mean, double meanSquare) {

    /** Takes one pass. */
    public static LabelMoments of(Rows rows) {
        double[] sums = Tensors.requireFinite(rows.run(new Sums()));
        return sums[0] > 0 ? new LabelMoments(sums[1] / sums[0], sums[2] / sums[0]) : new LabelMoments(0, 0);
    }

    /** A view whose labels are what the model and any offset leave unexplained. */
    public static Rows residuals(Rows rows, Predictor model) {
        return new MappedRows(rows, rows.count(), rows.width(), new Residual(model));
    }

    /** A view with any offset moved into the labels. */
    static Rows withoutOffsets(Rows rows) {
        return residuals(rows, new Predictor(0, List.of()));
    }

    /** The model's mean squared error, in one pass. */
    public static double loss(Rows rows, Predictor model) {
        return of(residuals(rows, model)).meanSquare();
    }

    public double variance() {
        return Math.max(0, meanSquare - mean * mean);
    }

    private record Sums() implements SumPass {
        @Override
        public double[] start() {
            return new double[3];
        }

        @Override
        public void add(double[] sums, Block block) {
            for (int i = 0; i < block.rows(); i++) {
                double weighted = block.weight(i) * block.y()[i];
                sums[0] += block.weight(i);
                sums[1] += weighted;
                sums[2] += weighted * block.y()[i];
            }
        }
    }

    private record Residual(Predictor model) implements MappedRows.Rewrite {
        @Override
        public Block apply(Block b) {
            double[] left = new double[b.rows()];
            model.evaluate(b.x(), b.rows(), b.width(), left);
            for (int i = 0; i < left.length; i++) {
                left[i] = b.y()[i] - b.offset(i) - left[i];
            }
            return new Block(
                    b.firstRow(),
                    b.rows(),
                    b.width(),
                    b.x(),
                    left,
                    b.weights(),
                    null,
                    b.groups(),
                    b.lines(),
                    b.counts());
        }
    }
}
