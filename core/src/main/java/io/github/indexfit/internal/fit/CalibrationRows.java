package io.github.indexfit.internal.fit;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.ensemble.Ensemble;
import io.github.indexfit.internal.feature.Features;
import io.github.indexfit.internal.likelihood.Output;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Predictor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** The rows that intervals are learned from: held-out rows, and then training rows. Weights play no part, since a new row has none. */
final class CalibrationRows {
    /** These fix the coverage of a 90% interval to 0.3%. More would only cost time. */
    private static final int AMPLE_ROWS = 10_000;

    private final Output output;
    private final Sample held;
    private final List<Ensemble.Validated> parts = new ArrayList<>();

    /** Needs the held-out rows first, and each part with the model whose residuals there are to be learned from. */
    CalibrationRows(List<Ensemble.Validated> all, Output output) {
        this.output = output;
        for (Ensemble.Validated part : all) {
            int share = parts.isEmpty() ? 1 : Sample.FOLDS - 1;
            parts.add(new Ensemble.Validated(part.rows().first(share * AMPLE_ROWS / Sample.FOLDS), part.model()));
        }
        held = parts.get(0).rows();
    }

    int size() {
        return parts.stream().mapToInt(part -> part.rows().size()).sum();
    }

    /** How many of the first rows were held out. */
    int heldOut() {
        return held.size();
    }

    double[] labels() {
        return joined(part -> output.labelled(part.rows().responses()).y());
    }

    /** With the offsets. */
    double[] predictor() {
        return joined(part -> output.predictor(part.rows().predictor(part.model())));
    }

    /**
     * Each part's {@linkplain Predictor#doubt doubt}, if the saved model has one, and else 1. The mix that was scored on the
     * held-out rows may have dropped its process. A later part's then stands in, which never saw those rows either.
     */
    double[] doubts(Predictor saved) {
        if (saved.doubt().isEmpty()) {
            return Dense.filled(size(), 1);
        }
        Predictor last = parts.get(parts.size() - 1).model();
        return joined(part ->
                part.rows().stacked(1, part.model().doubt().or(last::doubt).orElseThrow()));
    }

    /** Another model's η on the held-out rows alone. */
    double[] heldOutPredictor(Predictor model) {
        return output.predictor(held.predictor(model));
    }

    double[] index(IndexTerm term) {
        return joined(part -> part.rows().index(term));
    }

    /**
     * For each standardised feature x, the larger squared inner product of a centred vector with x and with |x|, each
     * centred and of length 1. Features are clipped at ±3, so that a few rows cannot decide.
     */
    double[] associations(double[] vector) {

        int width = held.width();
        double[][] sums = new double[2][3 * width];
        int row = 0;
        for (Ensemble.Validated part : parts) {
            for (Block block : part.rows().blocks()) {
                if (block.rows() > 0) {
                    add(block, Arrays.copyOfRange(vector, row, row + block.rows()), sums);
                }
                row += block.rows();
            }
        }
        double[] associations = new double[held.width()];
        for (int k = 0; k < associations.length; k++) {
            for (int part = 0; part < 2; part++) {
                double square = sums[0][2 * width + k] - sums[part][k] * sums[part][k] / size();
                double product = sums[part][width + k];
                associations[k] = Math.max(associations[k], square > 1e-6 * size() ? product * product / square : 0);
            }
        }
        return associations;
    }

    /** Adds Σ x, Σ value · x and Σ x² for the clipped features, and the first two for their absolute values. */
    private static void add(Block block, double[] values, double[][] sums) {
        double[] ones = Dense.filled(values.length, 1);
        double[][] factors = {ones, values};
        Block clipped = block.mapped((k, x) -> x < -3 ? -3 : x > 3 ? 3 : x);
        Features.of(clipped).addGradient(0, ones.length, factors, sums[0], 0);
        Features.of(clipped).addSquares(0, ones.length, new double[][] {ones}, sums[0], 2 * block.width());
        Features.of(clipped.mapped((k, x) -> Math.abs(x))).addGradient(0, ones.length, factors, sums[1], 0);
    }

    private double[] joined(Function<Ensemble.Validated, double[]> values) {
        return parts.stream().map(values).flatMapToDouble(Arrays::stream).toArray();
    }
}
