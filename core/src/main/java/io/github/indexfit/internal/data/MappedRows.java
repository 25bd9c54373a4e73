package io.github.indexfit.internal.data;

import java.io.Serializable;

/**
 * A view that rewrites each block on its way into a pass.
 *
 * @param count the rows that are left after rewriting
 * @param width the features that are left after rewriting
 */
public record MappedRows(Rows source, long count, int width, Rewrite rewrite) implements Rows {

    /** Returns a new block, or the same one; it never writes to its argument. */
    @FunctionalInterface
    public interface Rewrite extends Serializable {
        Block apply(Block block);

        /** Hands the rewritten rows on. A rewrite may do that in several pieces, and reuse its arrays for each. */
        default <A extends Serializable> void feed(Block block, Pass<A> pass, A partial) {
            pass.add(partial, apply(block));
        }
    }

    @Override
    public <A extends Serializable> A run(Pass<A> pass) {
        return source.run(new Rewriting<>(pass, rewrite));
    }

    private record Rewriting<A extends Serializable>(Pass<A> pass, Rewrite rewrite) implements Pass<A> {
        @Override
        public A start() {
            return pass.start();
        }

        @Override
        public void add(A partial, Block block) {
            rewrite.feed(block, pass, partial);
        }

        @Override
        public void merge(A partial, A later) {
            pass.merge(partial, later);
        }
    }
}
