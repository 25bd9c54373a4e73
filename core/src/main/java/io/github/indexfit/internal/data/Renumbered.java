package io.github.indexfit.internal.data;

import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;

/**
 * Some of a source's rows, numbered from 0 as if the others had never been there.
 *
 * @param oldFirsts the first row of each of the source's blocks that keeps any, increasing
 * @param newFirsts the rows that are kept before each of those blocks
 */
public record Renumbered(MappedRows.Rewrite selection, long[] oldFirsts, long[] newFirsts)
        implements MappedRows.Rewrite {

    /** The rows that a selection leaves of each block. Takes one pass, to count them. */
    public static Rows of(Rows source, MappedRows.Rewrite selection) {
        TreeMap<Long, Integer> sizes = source.run(new Sizes(selection));
        long[] oldFirsts = new long[sizes.size()];
        long[] newFirsts = new long[sizes.size()];
        long count = 0;
        int b = 0;
        for (Map.Entry<Long, Integer> size : sizes.entrySet()) {
            oldFirsts[b] = size.getKey();
            newFirsts[b++] = count;
            count += size.getValue();
        }
        return new MappedRows(source, count, source.width(), new Renumbered(selection, oldFirsts, newFirsts));
    }

    /** The rows of positive weight. */
    public static Rows present(Rows source) {
        return of(source, block -> block.select(i -> block.weight(i) > 0));
    }

    @Override
    public Block apply(Block block) {
        Block kept = selection.apply(block);
        return kept.rows() == 0 ? kept : kept.numberedFrom(newFirsts[Arrays.binarySearch(oldFirsts, block.firstRow())]);
    }

    private record Sizes(MappedRows.Rewrite selection) implements Pass<TreeMap<Long, Integer>> {
        @Override
        public TreeMap<Long, Integer> start() {
            return new TreeMap<>();
        }

        @Override
        public void add(TreeMap<Long, Integer> sizes, Block block) {
            int kept = selection.apply(block).rows();
            if (kept > 0) {
                sizes.put(block.firstRow(), kept);
            }
        }

        @Override
        public void merge(TreeMap<Long, Integer> sizes, TreeMap<Long, Integer> later) {
            sizes.putAll(later);
        }
    }
}
