package io.github.indexfit.internal.sample;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Memory;
import io.github.indexfit.internal.data.RowBuffer;
import io.github.indexfit.internal.data.RowHash;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.Workers;
import io.github.indexfit.internal.linalg.RadixSort;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Draws a {@link Sample} in one pass, by a hash of the seed and the row's number, so that sorted files are safe. A
 * counted row appears in it once for each copy that is drawn.
 */
public final class Sampler {
    private static final int BLOCK_ROWS = 256;
    private static final int FEATURES_PER_ROW = 16;
    private static final long MOST_DOUBLES = 1 << 25;
    private static final int ROWS_PER_FEATURE = 12;
    /** The drawn rows, their standardised copy and a whitened one may be alive together. */
    private static final int COPIES = 3;
    /** Row positions fit in this many bits of a sort key. */
    private static final int POSITION_BITS = 24;

    private Sampler() {}

    /** How many rows a sample holds. That depends on the data alone, and never on the heap. */
    public enum Size {
        /** Enough for one index that stands out. */
        SMALL(8_000, 1 << 20),
        /** Enough to tell several terms apart. */
        USUAL(40_000, 1 << 21),
        /** For a faint signal. */
        LARGE(250_000, 1 << 22);

        private final long rows;
        private final long doubles;

        Size(long rows, long doubles) {
            this.rows = rows;
            this.doubles = doubles;
        }

        /** For rows that store this many values, on average. */
        public long capacity(int width, double values) {
            long stored = (long) Math.ceil(rowDoubles(width, values));
            long wanted = Math.max(Math.min(rows, doubles / stored), (long) ROWS_PER_FEATURE * width);
            return Math.max(100, Math.min(wanted, MOST_DOUBLES / stored));
        }

        private double rate(long usable, int width, double values) {
            long capacity = capacity(width, values);
            return 4 * usable <= 5 * capacity ? 1 : (double) capacity / (double) usable;
        }
    }

    /** The memory of a row. A sparse one has its values' features too, and its other entries are no longer slight. */
    private static double rowDoubles(int width, double values) {
        return Math.max(1, Math.min(width, 1.5 * values + 4));
    }

    /** Draws from the {@code usable} dense rows of positive weight; it takes them all if that is not many more. */
    public static Sample draw(Rows rows, long usable, Size size, long seed, Workers workers) {
        return draw(rows, usable, rows.width(), size, seed, false, workers);
    }

    /** From rows that store this many values, on average. With {@code contiguous}, the rows' groups are {@link Runs}, and each fold is a stretch of them. */
    public static Sample draw(
            Rows rows, long usable, double values, Size size, long seed, boolean contiguous, Workers workers) {
        int width = rows.width();
        double rate = size.rate(usable, width, values);
        Memory.require(
                COPIES,
                rate * (double) usable * rowDoubles(width, values),
                "The search on a sample",
                "Use fewer features");
        boolean varies = Size.SMALL.rate(usable, width, values) < 1;
        Draw.Drawn drawn = rows.run(new Draw(seed, rate, Size.USUAL.rate(usable, width, values), varies));
        List<Block> blocks = new ArrayList<>(drawn.held);
        blocks.addAll(drawn.others);
        long[] units = units(blocks);
        int[] folds = new int[units.length];
        List<Block> scored = drawn.common;
        if (varies && blocks.get(0).groups() == null) {
            int held = units(drawn.held).length;
            Arrays.setAll(folds, at -> at < held ? 0 : 1 + Math.floorMod(RowHash.of(seed + 2, at), Sample.FOLDS - 1));
        } else {
            Dealing dealing = new Dealing(varies ? units(drawn.common) : units, seed + 2, contiguous);
            Arrays.setAll(folds, at -> dealing.fold(units[at]));
            scored.replaceAll(block -> block.select(i -> dealing.fold(block.unit(i)) == 0));
        }
        return new Sample(
                shuffled(blocks, folds, seed, width),
                width,
                workers,
                varies
                        ? () -> new Sample(shuffled(scored, new int[units(scored).length], seed, width), width, workers)
                        : null);
    }

    /** Each row's group, or else its position among these rows. */
    private static long[] units(List<Block> blocks) {
        int count = 0;
        for (Block block : blocks) {
            count += block.rows();
        }
        long[] units = new long[count];
        int at = 0;
        for (Block block : blocks) {
            for (int i = 0; i < block.rows(); i++, at++) {
                units[at] = block.groups() == null ? at : block.unit(i);
            }
        }
        return units;
    }

    private static List<Block> shuffled(List<Block> blocks, int[] folds, long seed, int width) {
        Block[] sources = new Block[folds.length];
        int[] positions = new int[folds.length];
        long[] order = new long[folds.length];
        int at = 0;
        for (Block block : blocks) {
            for (int i = 0; i < block.rows(); i++, at++) {
                sources[at] = block;
                positions[at] = i;
                order[at] = RowHash.of(seed + 1, at) << POSITION_BITS | at;
            }
        }
        return deal(sources, positions, RadixSort.sorted(order), folds, width);
    }

    private static List<Block> deal(Block[] sources, int[] positions, long[] order, int[] folds, int width) {
        int[][] members = new int[Sample.FOLDS][order.length];
        int[] sizes = new int[Sample.FOLDS];
        for (long key : order) {
            int row = (int) (key & ((1 << POSITION_BITS) - 1));
            members[folds[row]][sizes[folds[row]]++] = row;
        }
        boolean sparse = Arrays.stream(sources).anyMatch(Block::isSparse);
        // A sparse block has some work for each feature, which many rows must share.
        int round = Sample.FOLDS * Math.max(BLOCK_ROWS, sparse ? width / FEATURES_PER_ROW : 0);
        int rounds = Math.max(1, (order.length + round - 1) / round);
        List<Block> blocks = new ArrayList<>();
        int firstRow = 0;
        for (int r = 0; r < rounds; r++) {
            for (int fold = 0; fold < Sample.FOLDS; fold++) {
                int[] chosen = Arrays.copyOfRange(members[fold], (int) ((long) sizes[fold] * r / rounds), (int)
                        (sizes[fold] * (r + 1L) / rounds));
                blocks.add(
                        assemble(sources, positions, chosen, firstRow, RowBuffer.of(width, sparse, chosen.length, 0)));
                firstRow += chosen.length;
            }
        }
        return blocks;
    }

    private static Block assemble(Block[] sources, int[] positions, int[] chosen, int firstRow, RowBuffer x) {
        int rows = chosen.length;

        double[] y = new double[rows];
        double[][] others = new double[sources.length == 0 ? 0 : sources[0].otherLabels().length][rows];
        double[] weights = new double[rows];
        double[] offsets = new double[rows];
        long[] groups = rows > 0 && sources[0].groups() != null ? new long[rows] : null;
        for (int i = 0; i < rows; i++) {
            Block source = sources[chosen[i]];
            int position = positions[chosen[i]];
            x.add(source, position);
            y[i] = source.y()[position];
            for (int k = 0; k < others.length; k++) {
                others[k][i] = source.otherLabels()[k][position];
            }
            weights[i] = source.weight(position) / source.count(position);
            offsets[i] = source.offset(position);
            if (groups != null) {
                groups[i] = source.unit(position);
            }
        }
        return x.fill(
                new Block(firstRow, rows, 0, new double[0], y, unless(1, weights), unless(0, offsets), groups, null)
                        .withOtherLabels(others));
    }

    /** The values, or null if all have the usual one. */
    private static double @Nullable [] unless(double usual, double[] values) {
        for (double value : values) {
            if (value != usual) {
                return values;
            }
        }
        return null;
    }
}
