package io.github.indexfit.internal.data;

import java.util.function.UnaryOperator;

/** A view of a store in which each block is changed. Closing it closes the store. */
public record MappedStore(BlockStore store, UnaryOperator<Block> change) implements BlockStore {
    @Override
    public int blockCount() {
        return store.blockCount();
    }

    @Override
    public long rowCount() {
        return store.rowCount();
    }

    @Override
    public int width() {
        return store.width();
    }

    @Override
    public Block block(int index) {
        return change.apply(store.block(index));
    }

    @Override
    public boolean readsFile() {
        return store.readsFile();
    }

    @Override
    public void close() {
        store.close();
    }
}
