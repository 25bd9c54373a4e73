package io.github.indexfit.internal.fit;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Problem;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Predictor;
import java.util.Arrays;

/** The rows that intervals are learned from: held-out rows, and then training rows. Weights play no part, since a new row has none. */
final class CalibrationRows {
    /** These fix the coverage of a 90% interval to 0.3%. More would only cost time. */
    private static final int AMPLE_ROWS = 10_000;

    private final Sample held;
    private final Sample training;

    CalibrationRows(Problem.Split split) {
        held = split.scoring().first(AMPLE_ROWS / Sample.FOLDS);
        training = split.fitting().first(AMPLE_ROWS - AMPLE_ROWS / Sample.FOLDS);
    }

    int size() {
        return held.size() + training.size();
    }

    /** How many of the first rows were held out. */
    int heldOut() {
        return held.size();
    }

    double[] labels() {
        return joined(held.labels(), training.labels());
    }

    /** With the offsets. */
    double[] predictor(Predictor model) {
        return joined(held.predictor(model), training.predictor(model));
    }

    /** The same for the held-out rows alone. */
    double[] heldOutPredictor(Predictor model) {
        return held.predictor(model);
    }

    double[] index(IndexTerm term) {
        return joined(held.index(term), training.index(term));
    }

    /**
     * For each standardised feature x, the larger squared inner product of a centred vector with x and with |x|, each
     * centred and of length 1. Features are clipped at ±3, so that a few rows cannot decide.
     */
    double[] associations(double[] vector) {

        double[][] moments = new double[5][held.width()];
        int row = 0;
        for (Sample sample : new Sample[] {held, training}) {
            for (Block block : sample.blocks()) {
                for (int i = 0; i < block.rows(); i++, row++) {
                    addRow(block, i, vector[row], moments);
                }
            }
        }
        double[] associations = new double[held.width()];
        for (int k = 0; k < associations.length; k++) {
            for (int part = 0; part < 2; part++) {
                double square = moments[4][k] - moments[part][k] * moments[part][k] / size();
                double product = moments[2 + part][k];
                associations[k] = Math.max(associations[k], square > 1e-6 * size() ? product * product / square : 0);
            }
        }
        return associations;
    }

    private static void addRow(Block block, int i, double value, double[][] moments) {
        double[] features = block.x();
        int width = block.width();
        for (int k = 0; k < width; k++) {
            double x = Math.max(-3, Math.min(3, features[i * width + k]));
            moments[0][k] += x;
            moments[1][k] += Math.abs(x);
            moments[2][k] += value * x;
            moments[3][k] += value * Math.abs(x);
            moments[4][k] += x * x;
        }
    }

    private static double[] joined(double[] first, double[] second) {
        double[] values = Arrays.copyOf(first, first.length + second.length);
        System.arraycopy(second, 0, values, first.length, second.length);
        return values;
    }
}
