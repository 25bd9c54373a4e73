package io.github.indexfit.internal.fit;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Problem;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Predictor;
import java.util.Arrays;

/**
 * The rows that intervals are learned from: held-out rows, and then training rows. A row with a count is repeated, by
 * systematic resampling. Other weights play no part, since a row to be predicted has none.
 */
final class CalibrationRows {
    /** These fix the coverage of a 90% interval to 0.3%. More would only cost time. */
    private static final int AMPLE_ROWS = 10_000;

    private final Sample held;
    private final Sample training;

    /** For each row here, its position among the rows of both samples. */
    private final int[] sources;

    private final int heldOut;

    CalibrationRows(Problem.Split split) {
        held = split.scoring().first(AMPLE_ROWS / Sample.FOLDS);
        training = split.fitting().first(AMPLE_ROWS - AMPLE_ROWS / Sample.FOLDS);
        int[] first = repeats(held, AMPLE_ROWS / Sample.FOLDS, 0);
        int[] second = repeats(training, AMPLE_ROWS - AMPLE_ROWS / Sample.FOLDS, held.size());
        heldOut = first.length;
        sources = Arrays.copyOf(first, first.length + second.length);
        System.arraycopy(second, 0, sources, heldOut, second.length);
    }

    private static int[] repeats(Sample rows, int most, int from) {
        double total = 0;
        for (Block block : rows.blocks()) {
            for (int i = 0; i < block.rows(); i++) {
                total += block.count(i);
            }
        }
        int[] repeats = new int[(int) Math.min(total, Math.max(most, rows.size()))];
        double sum = 0;
        int row = from;
        int at = 0;
        for (Block block : rows.blocks()) {
            for (int i = 0; i < block.rows(); i++, row++) {
                sum += block.count(i);
                while (at < repeats.length && (at + 0.5) / repeats.length < sum / total) {
                    repeats[at++] = row;
                }
            }
        }
        return repeats;
    }

    int size() {
        return sources.length;
    }

    /** How many of the first rows were held out. */
    int heldOut() {
        return heldOut;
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
        double[] eta = held.predictor(model);
        double[] repeated = new double[heldOut];
        for (int i = 0; i < heldOut; i++) {
            repeated[i] = eta[sources[i]];
        }
        return repeated;
    }

    double[] index(IndexTerm term) {
        return joined(held.index(term), training.index(term));
    }

    /**
     * For each standardised feature x, the larger squared inner product of a centred vector with x and with |x|, each
     * centred and of length 1. Features are clipped at ±3, so that a few rows cannot decide.
     */
    double[] associations(double[] vector) {
        double[] sums = new double[held.size() + training.size()];
        double[] repeats = new double[sums.length];
        for (int i = 0; i < sources.length; i++) {
            sums[sources[i]] += vector[i];
            repeats[sources[i]]++;
        }
        double[][] moments = new double[5][held.width()];
        int row = 0;
        for (Sample sample : new Sample[] {held, training}) {
            for (Block block : sample.blocks()) {
                for (int i = 0; i < block.rows(); i++, row++) {
                    addRow(block, i, repeats[row], sums[row], moments);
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

    private static void addRow(Block block, int i, double repeats, double value, double[][] moments) {
        double[] features = block.x();
        int width = block.width();
        for (int k = 0; k < width; k++) {
            double x = Math.max(-3, Math.min(3, features[i * width + k]));
            moments[0][k] += repeats * x;
            moments[1][k] += repeats * Math.abs(x);
            moments[2][k] += value * x;
            moments[3][k] += value * Math.abs(x);
            moments[4][k] += repeats * x * x;
        }
    }

    private double[] joined(double[] first, double[] second) {
        double[] values = new double[sources.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = i < heldOut ? first[sources[i]] : second[sources[i] - first.length];
        }
        return values;
    }
}
