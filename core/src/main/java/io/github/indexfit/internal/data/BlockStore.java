package io.github.indexfit.internal.data;

import java.util.List;

/** Numbered blocks on this machine. */
public interface BlockStore extends AutoCloseable {

    int blockCount();

    long rowCount();

    int width();

    /** Safe to call from many threads. The block is valid until the same thread asks for another. */
    Block block(int index);

    /** Whether {@link #block} reads a file, for which it moves to a {@linkplain Workers#onPoolThread pool thread}. */
    default boolean readsFile() {
        return false;
    }

    /** Releases any temporary file. */
    @Override
    default void close() {}

    static BlockStore inMemory(List<Block> blocks, int width) {
        long rows = 0;
        for (Block block : blocks) {
            rows += block.rows();
        }
        return new InMemory(List.copyOf(blocks), rows, width);
    }

    /** Blocks on the heap. */
    record InMemory(List<Block> blocks, long rowCount, int width) implements BlockStore {
        @Override
        public int blockCount() {
            return blocks.size();
        }

        @Override
        public Block block(int index) {
            return blocks.get(index);
        }
    }
}
