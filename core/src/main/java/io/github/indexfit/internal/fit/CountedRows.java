package io.github.indexfit.internal.fit;

import io.github.indexfit.internal.data.Pass;
import io.github.indexfit.internal.data.Rows;
import java.io.Serializable;
import java.util.concurrent.atomic.AtomicInteger;

/** Counts the passes over a source. */
record CountedRows(Rows source, AtomicInteger passes) implements Rows {

    @Override
    public long count() {
        return source.count();
    }

    @Override
    public int width() {
        return source.width();
    }

    @Override
    public <A extends Serializable> A run(Pass<A> pass) {
        passes.incrementAndGet();
        return source.run(pass);
    }
}
