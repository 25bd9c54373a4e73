package io.github.indexfit.internal.sample;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.MappedRows;
import io.github.indexfit.internal.data.Pass;
import io.github.indexfit.internal.data.RowHash;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.linalg.RadixSort;
import io.github.indexfit.internal.sample.RowsByKey.Tally;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;

/**
 * Rows that are equal in every feature, the offset and the response. As a view, it makes each set of them a group, so
 * that they share a fold and count as one in the criterion and in standard errors.
 *
 * @param count the rows that repeat an earlier one
 * @param scattered how many of those are in a set that spans several of the source's own groups
 * @param hashes the sorted hashes of the different rows; empty if they are too many, and the counts are then estimates
 * @param ranks for each hash, its place in the order of first appearance. As a group's key, it keeps the folds the same
 *     when a column is rescaled or a level renamed
 */
public record Copies(long count, long scattered, Equality equality, long[] hashes, long[] ranks)
        implements MappedRows.Rewrite {

    private static final int MOST_LISTED = 1 << 14;

    /**
     * Which rows can be copies.
     *
     * @param common responses at which rows may be equal by nature, as at the 0 of a zero-inflated one
     */
    record Equality(double[] common) implements Serializable {
        boolean exempts(Block block, int i) {
            for (double label : common) {
                if (block.y()[i] == label) {
                    return true;
                }
            }
            return false;
        }

        long hash(Block block, int i) {
            return RowHash.ofValue(RowHash.ofFeatures(block, i), block.y()[i]);
        }
    }

    /** Takes one pass, over rows whose survey {@linkplain ColumnStatistics#hasCopies shows copies}. */
    public static Copies of(Rows rows, ColumnStatistics survey) {
        Equality equality = new Equality(
                survey.repeats().showInFeatures()
                        ? new double[0]
                        : new double[] {0, survey.leastLabel(), survey.greatestLabel()});
        Census census = rows.run(new Counting(equality));
        List<Tally> tallies = census.sets.tallies();
        double seen = 0;
        double scattered = 0;
        for (Tally tally : tallies) {
            seen += tally.rows;
            scattered += tally.agrees() ? 0 : tally.rows - 1;
        }
        double scale = census.rows / Math.max(1, seen);
        List<Tally> listed = census.sets.isComplete() ? tallies : List.of();
        long[] firsts = listed.stream().mapToLong(tally -> tally.firstRow).toArray();
        long[] inOrder = RadixSort.sorted(firsts);
        return new Copies(
                Math.round(scale * (seen - tallies.size())),
                Math.round(scale * scattered),
                equality,
                listed.stream().mapToLong(tally -> tally.key).toArray(),
                Arrays.stream(firsts)
                        .map(first -> Arrays.binarySearch(inOrder, first))
                        .toArray());
    }

    public boolean isExact() {
        return hashes.length > 0;
    }

    public Rows asGroups(Rows rows) {
        return new MappedRows(rows, rows.count(), rows.width(), this);
    }

    @Override
    public Block apply(Block block) {
        long[] groups = new long[block.rows()];
        for (int i = 0; i < groups.length; i++) {
            long hash = equality.hash(block, i);
            int at = Arrays.binarySearch(hashes, hash);
            groups[i] = equality.exempts(block, i) ? -1 - block.firstRow() - i : at >= 0 ? ranks[at] : hash;
        }
        return block.withGroups(groups);
    }

    private static final class Census implements Serializable {
        private static final long serialVersionUID = 1L;
        private final RowsByKey sets = new RowsByKey(MOST_LISTED, RowsByKey.noBound());
        private double rows;
    }

    private record Counting(Equality equality) implements Pass<Census> {
        @Override
        public Census start() {
            return new Census();
        }

        @Override
        public void add(Census census, Block block) {
            for (int i = 0; i < block.rows(); i++) {
                if (block.weight(i) > 0 && !equality.exempts(block, i)) {
                    long group = block.groups() == null ? 0 : block.unit(i);
                    census.sets.add(equality.hash(block, i), block.firstRow() + i, 0, group, block.count(i));
                    census.rows += block.count(i);
                }
            }
        }

        @Override
        public void merge(Census census, Census later) {
            census.sets.merge(later.sets);
            census.rows += later.rows;
        }
    }
}
