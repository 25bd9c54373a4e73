package io.github.indexfit.internal.sample;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Memory;
import io.github.indexfit.internal.data.Pass;
import io.github.indexfit.internal.data.RowHash;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.Workers;
import io.github.indexfit.internal.linalg.RadixSort;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Draws a {@link Sample} in one pass, by a hash of the seed and the row's number, so that sorted files are safe. */
public final class Sampler {
    private static final int BLOCK_ROWS = 256;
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

        public long capacity(int width) {
            long features = Math.max(1, width);
            long wanted = Math.max(Math.min(rows, doubles / features), ROWS_PER_FEATURE * features);
            return Math.max(100, Math.min(wanted, MOST_DOUBLES / features));
        }
    }

    /** Draws from the {@code usable} rows of positive weight; it takes them all if that is not many more. */
    public static Sample draw(Rows rows, long usable, Size size, long seed, Workers workers) {
        long capacity = size.capacity(rows.width());
        double rate = 4 * usable <= 5 * capacity ? 1 : (double) capacity / (double) usable;
        Memory.require(COPIES, rate * (double) usable * rows.width(), "The search on a sample", "Use fewer features");
        List<Block> drawn = rows.run(new Draw(seed, rate)).blocks;
        int count = 0;
        for (Block block : drawn) {
            count += block.rows();
        }
        Block[] sources = new Block[count];
        int[] positions = new int[count];
        long[] order = new long[count];
        long[] units = new long[count];
        int at = 0;
        for (Block block : drawn) {
            for (int i = 0; i < block.rows(); i++, at++) {
                sources[at] = block;
                positions[at] = i;
                order[at] = RowHash.of(seed + 1, at) << POSITION_BITS | at;
                units[at] = RowHash.of(seed + 2, block.groups() == null ? at : block.unit(i));
            }
        }
        List<Block> dealt = deal(sources, positions, RadixSort.sorted(order), folds(units), rows.width());
        return new Sample(dealt, rows.width(), workers);
    }

    /** Deals the distinct units round the folds in the order of their hashes, which balances the folds. */
    private static int[] folds(long[] units) {
        long[] distinct = RadixSort.sorted(units);
        int count = 0;
        for (long unit : distinct) {
            if (count == 0 || unit != distinct[count - 1]) {
                distinct[count++] = unit;
            }
        }
        int[] folds = new int[units.length];
        for (int i = 0; i < units.length; i++) {
            folds[i] = Arrays.binarySearch(distinct, 0, count, units[i]) % Sample.FOLDS;
        }
        // Fold 0 is held out, so a group that holds much of the data moves on to another.
        if (Arrays.stream(folds).filter(fold -> fold == 0).count() > 0.4 * folds.length && count >= Sample.FOLDS) {
            Arrays.setAll(folds, i -> (folds[i] + 1) % Sample.FOLDS);
        }
        return folds;
    }

    private static List<Block> deal(Block[] sources, int[] positions, long[] order, int[] folds, int width) {
        int[][] members = new int[Sample.FOLDS][order.length];
        int[] sizes = new int[Sample.FOLDS];
        for (long key : order) {
            int row = (int) (key & ((1 << POSITION_BITS) - 1));
            members[folds[row]][sizes[folds[row]]++] = row;
        }
        int rounds = Math.max(1, (order.length + BLOCK_ROWS * Sample.FOLDS - 1) / (BLOCK_ROWS * Sample.FOLDS));
        List<Block> blocks = new ArrayList<>();
        int firstRow = 0;
        for (int round = 0; round < rounds; round++) {
            for (int fold = 0; fold < Sample.FOLDS; fold++) {
                int[] chosen = Arrays.copyOfRange(
                        members[fold], sizes[fold] * round / rounds, sizes[fold] * (round + 1) / rounds);
                blocks.add(assemble(sources, positions, chosen, firstRow, width));
                firstRow += chosen.length;
            }
        }
        return blocks;
    }

    private static Block assemble(Block[] sources, int[] positions, int[] chosen, int firstRow, int width) {
        int rows = chosen.length;
        double[] x = new double[rows * width];
        double[] y = new double[rows];
        double[] weights = new double[rows];
        double[] offsets = new double[rows];
        long[] groups = rows > 0 && sources[0].groups() != null ? new long[rows] : null;
        for (int i = 0; i < rows; i++) {
            Block source = sources[chosen[i]];
            int position = positions[chosen[i]];
            System.arraycopy(source.x(), position * width, x, i * width, width);
            y[i] = source.y()[position];
            weights[i] = source.weight(position);
            offsets[i] = source.offset(position);
            if (groups != null) {
                groups[i] = source.unit(position);
            }
        }
        return new Block(firstRow, rows, width, x, y, unless(1, weights), unless(0, offsets), groups, null);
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

    private static final class Drawn implements Serializable {
        private static final long serialVersionUID = 1L;

        private final ArrayList<Block> blocks = new ArrayList<>();
    }

    private record Draw(long seed, double rate) implements Pass<Drawn> {
        @Override
        public Drawn start() {
            return new Drawn();
        }

        @Override
        public void add(Drawn drawn, Block block) {
            int[] chosen = new int[block.rows()];
            int count = 0;
            for (int i = 0; i < block.rows(); i++) {
                if (block.weight(i) > 0 && RowHash.uniform(seed, block.firstRow() + i) < rate) {
                    chosen[count++] = i;
                }
            }
            if (count > 0) {
                drawn.blocks.add(block.select(chosen, count, 0));
            }
        }

        @Override
        public void merge(Drawn drawn, Drawn later) {
            drawn.blocks.addAll(later.blocks);
        }
    }
}
