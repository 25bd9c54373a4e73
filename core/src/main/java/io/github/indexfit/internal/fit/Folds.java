package io.github.indexfit.internal.fit;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Counts;
import io.github.indexfit.internal.data.Pass;
import io.github.indexfit.internal.data.Renumbered;
import io.github.indexfit.internal.data.RowHash;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.sample.ColumnStatistics;
import java.io.Serializable;
import java.util.Arrays;
import java.util.TreeSet;

/**
 * The folds of a cross-validation. Each stretch of as many rows as there are folds gives one row to each, from a random
 * first fold. Groups are dealt whole, in the order of their hashes. Contiguous folds are runs of rows. Otherwise
 * a counted row is split among the folds, as its copies would be.
 *
 * @param groups the sorted hashes of the groups; empty if there are none, or so many that hashing alone balances them
 */
record Folds(int count, long rows, boolean contiguous, long seed, long[] groups) implements Serializable {
    private static final int MOST_DEALT_GROUPS = 20_000;

    /** Needs rows of positive weight, numbered without gaps. */
    static Folds of(Rows rows, ColumnStatistics survey, int count, boolean contiguous, long seed) {
        long units = contiguous ? rows.count() : survey.rows();
        if (count < 2 || count > units || count > 1000) {
            throw new InvalidInputException("--folds cannot be " + count + ". Give a number from 2 to "
                    + Math.max(2, Math.min(1000, units)) + ".");
        }
        Preconditions.checkRuns(survey, contiguous);
        TreeSet<Long> hashes = survey.grouped() ? rows.run(new Groups(seed)) : new TreeSet<>();
        if (!hashes.isEmpty() && hashes.size() < count) {
            throw new InvalidInputException("--group, or the copies among the rows, give " + hashes.size()
                    + " groups, too few for " + count + " folds. Lower --folds, or choose another column.");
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

    /** How many of a row's copies are in a fold. One is dealt as a plain row is, and the others fall at random. */
    private double copiesIn(Block block, int i, int fold) {
        double left = block.count(i) - 1;
        double picked = 0;
        for (int f = 0; f <= fold; f++) {
            picked = Counts.picked(RowHash.of(seed, f), block.firstRow() + i, left, 1.0 / (count - f));
            left -= picked;
        }
        return picked + (foldOf(block, i) == fold ? 1 : 0);
    }

    /** The rows inside a fold, or those outside it. Takes one pass, to count them. */
    Rows part(Rows source, int fold, boolean inside) {
        return Renumbered.of(source, block -> part(block, fold, inside));
    }

    private Block part(Block block, int fold, boolean inside) {
        if (block.counts() == null || block.groups() != null || contiguous) {
            return block.select(i -> (foldOf(block, i) == fold) == inside);
        }
        double[] counts = new double[block.rows()];
        Arrays.setAll(counts, i -> inside ? copiesIn(block, i, fold) : block.count(i) - copiesIn(block, i, fold));
        return block.withCounts(counts).select(i -> counts[i] > 0);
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
