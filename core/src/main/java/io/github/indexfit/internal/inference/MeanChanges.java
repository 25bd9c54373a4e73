package io.github.indexfit.internal.inference;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Cancellation;
import io.github.indexfit.internal.data.RowHash;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.SumPass;
import io.github.indexfit.internal.likelihood.Output;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.sample.Units;
import io.github.indexfit.internal.solve.Layout;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * How the mean prediction changes when every row is moved, with its gradient in the parameters. All is in the solver's
 * units. A long table gives a seeded share of its rows, and the variance that this adds is kept.
 */
final class MeanChanges {
    /** The pass takes as many rows as this many operations pay for, between the two limits. */
    private static final double OPERATIONS = 3e8;

    private static final double LEAST_ROWS = 32;
    private static final double MOST_ROWS = 20_000;

    private static final int CHUNK = 256;
    /** A change's sums of w d, w² d and w² d², before its gradient. */
    private static final int MOMENTS = 3;

    /**
     * Moves that share a starting point: some features are set to given values, and then the indices are shifted.
     *
     * @param features increasing; empty to shift the indices alone
     */
    record Moves(int[] features, Setting from, List<Setting> to) implements Serializable {}

    /**
     * A value for each of some features, and a further shift for each of the first terms' indices.
     *
     * @param relative whether the one value is added to each row's own
     * @param raised the position of the one value that is larger by {@code rise}; −1 for none
     */
    record Setting(double[] values, boolean relative, int raised, double rise, double[] shifts)
            implements Serializable {
        /** A category's levels share their values, so that L of them take room and time in proportion to L. */
        static Setting raising(double[] values, int raised, double rise) {
            return new Setting(values, false, raised, rise, new double[0]);
        }

        double value(int position) {
            return values[position] + (position == raised ? rise : 0);
        }

        static Setting of(double... values) {
            return raising(values, -1, 0);
        }

        static Setting adding(double step) {
            return new Setting(new double[] {step}, true, -1, 0, new double[0]);
        }

        static Setting shifting(double... shifts) {
            return new Setting(new double[0], false, -1, 0, shifts);
        }
    }

    /**
     * One move's result.
     *
     * @param gradient empty if none was asked for
     * @param samplingVariance of the mean over the chosen rows, about that over all
     */
    record Change(double mean, double[] gradient, double samplingVariance) {}

    private MeanChanges() {}

    /** One pass over rows in the file's units, unless nothing moves. There is a change for each destination, in order. */
    static List<Change> of(
            Rows rows, Units units, Layout layout, Output output, List<Moves> moves, boolean gradients, long seed) {
        int count = moves.stream().mapToInt(group -> group.to().size()).sum();
        if (count == 0) {
            return List.of();
        }
        double cost = (count + moves.size())
                * (layout.model().cost() + (gradients ? (double) layout.terms() * rows.width() : 0));
        double rate = Math.min(1, Math.max(LEAST_ROWS, Math.min(MOST_ROWS, OPERATIONS / cost)) / (double) rows.count());
        int stride = MOMENTS + (gradients ? layout.size() : 0);
        double[] sums = rows.run(new Sums(units, layout, output, moves, count, stride, rate, seed));
        if (sums[count * stride] == 0) {
            // Nearly every row has weight 0, and the share missed the others.
            rate = 1;
            sums = rows.run(new Sums(units, layout, output, moves, count, stride, rate, seed));
        }
        double weight = sums[count * stride];
        double squares = sums[count * stride + 1];
        List<Change> changes = new ArrayList<>();
        for (int at = 0; at < count * stride; at += stride) {
            double mean = sums[at] / weight;
            double scatter = Math.max(0, sums[at + 2] - 2 * mean * sums[at + 1] + mean * mean * squares);
            double[] gradient = Dense.scaled(Arrays.copyOfRange(sums, at + MOMENTS, at + stride), 1 / weight);
            changes.add(new Change(mean, gradient, (1 - rate) * scatter / (weight * weight)));
        }
        return changes;
    }

    /** The sums of each change, and then Σw and Σw². */
    private record Sums(
            Units units, Layout layout, Output output, List<Moves> moves, int count, int stride, double rate, long seed)
            implements SumPass {
        @Override
        public double[] start() {
            return new double[count * stride + 2];
        }

        @Override
        public void add(double[] sums, Block block) {
            int[] chosen = new int[CHUNK];
            int size = 0;
            for (int i = 0; i < block.rows(); i++) {
                if (block.weight(i) > 0 && RowHash.uniform(seed, block.firstRow() + i) < rate) {
                    chosen[size++] = i;
                }
                if (size == CHUNK || (size > 0 && i == block.rows() - 1)) {
                    addChunk(sums, units.apply(block.select(chosen, size, 0)));
                    size = 0;
                }
            }
        }

        private void addChunk(double[] sums, Block chunk) {
            MovedRows rows = new MovedRows(layout, output, chunk);

            int at = 0;
            for (Moves group : moves) {
                rows.select(group.features());
                double[] before = rows.move(group.from());
                double[] gradientBefore = gradient(rows);
                for (Setting to : group.to()) {
                    Cancellation.check();
                    addMoments(sums, at, chunk, before, rows.move(to));
                    double[] gradient = gradient(rows);
                    for (int k = 0; k < gradient.length; k++) {
                        sums[at + MOMENTS + k] += gradient[k] - gradientBefore[k];
                    }
                    at += stride;
                }
            }
            for (int i = 0; i < chunk.rows(); i++) {
                sums[at] += chunk.weight(i);
                sums[at + 1] += chunk.weight(i) * chunk.weight(i);
            }
        }

        private double[] gradient(MovedRows rows) {
            return stride > MOMENTS ? rows.gradient() : new double[0];
        }

        private static void addMoments(double[] sums, int at, Block chunk, double[] before, double[] after) {
            for (int i = 0; i < before.length; i++) {
                double weighted = chunk.weight(i) * (after[i] - before[i]);
                sums[at] += weighted;
                sums[at + 1] += chunk.weight(i) * weighted;
                sums[at + 2] += weighted * weighted;
            }
        }
    }
}
