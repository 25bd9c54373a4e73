package io.github.indexfit.internal.fit;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.MappedRows;
import io.github.indexfit.internal.data.Pass;
import io.github.indexfit.internal.data.RowHash;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.SumPass;
import java.io.Serializable;
import java.util.Arrays;
import java.util.TreeSet;

/**
 * The folds of a cross-validation. Each stretch of as many rows as there are folds gives one row to each, from a random
 * first fold. Groups are dealt whole, in the order of their hashes. Contiguous folds are runs of rows.
 *
 * @param groups the sorted hashes of the groups; empty if there are none, or so many that hashing alone balances them
 */
record Folds(int count, long rows, boolean contiguous, long seed, long[] groups) implements Serializable {
    private static final int MOST_DEALT_GROUPS = 20_000;

    static Folds of(Rows rows, int count, boolean contiguous, long seed) {
        if (count < 2 || count > rows.count() || count > 1000) {
            throw new InvalidInputException("--folds cannot be " + count + ". Give a number from 2 to "
                    + Math.max(2, Math.min(1000, rows.count())) + ".");
        }
        TreeSet<Long> hashes = rows.run(new Groups(seed));
        if (!hashes.isEmpty() && contiguous) {
            throw new InvalidInputException(
                    "--contiguous cuts rows into runs, which could split a group of --group. Leave one of them out.");
        }
        if (!hashes.isEmpty() && hashes.size() < count) {
            throw new InvalidInputException("--group gives " + hashes.size() + " groups, too few for " + count
                    + " folds. Lower --folds, or choose another column.");
        }
        long[] groups = hashes.size() > MOST_DEALT_GROUPS
                ? new long[0]
                : hashes.stream().mapToLong(Long::longValue).toArray();
        return new Folds(count, rows.count(), contiguous, seed, groups);
    }

    private int foldOf(Block block, int i) {
        long row = block.firstRow() + i;
        if (contiguous) {
            return (int) (row * count / rows);
        }
        if (block.groups() == null) {
            return Math.floorMod(row + (RowHash.of(seed, row / count) >>> 1), count);
        }
        long hash = RowHash.of(seed, block.unit(i));
        return Math.floorMod(groups.length == 0 ? hash : Arrays.binarySearch(groups, hash), count);
    }

    /** The rows inside a fold, or those outside it. Takes one pass, to count them. */
    Rows part(Rows source, int fold, boolean inside) {
        Part part = new Part(this, fold, inside);
        return new MappedRows(source, (long) source.run(part)[0], source.width(), part);
    }

    private record Part(Folds folds, int fold, boolean inside) implements MappedRows.Rewrite, SumPass {
        private int choose(Block block, int[] chosen) {
            int count = 0;
            for (int i = 0; i < block.rows(); i++) {
                if ((folds.foldOf(block, i) == fold) == inside) {
                    chosen[count++] = i;
                }
            }
            return count;
        }

        @Override
        public Block apply(Block block) {
            int[] chosen = new int[block.rows()];
            return block.select(chosen, choose(block, chosen), block.firstRow());
        }

        @Override
        public double[] start() {
            return new double[1];
        }

        @Override
        public void add(double[] count, Block block) {
            count[0] += choose(block, new int[block.rows()]);
        }
    }

    private record Groups(long seed) implements Pass<TreeSet<Long>> {
        @Override
        public TreeSet<Long> start() {
            return new TreeSet<>();
        }

        @Override
        public void add(TreeSet<Long> hashes, Block block) {
            for (int i = 0; block.groups() != null && i < block.rows() && hashes.size() <= MOST_DEALT_GROUPS; i++) {
                hashes.add(RowHash.of(seed, block.unit(i)));
            }
        }

        @Override
        public void merge(TreeSet<Long> hashes, TreeSet<Long> later) {
            if (hashes.size() <= MOST_DEALT_GROUPS) {
                hashes.addAll(later);
            }
        }
    }
}
