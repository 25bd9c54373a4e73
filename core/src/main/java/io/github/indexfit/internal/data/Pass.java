package io.github.indexfit.internal.data;

import java.io.Serializable;

/**
 * One visit to every row. A source cuts its blocks into runs, adds each run's blocks in order into one partial result,
 * and merges the partial results in row order. A pass holds only what it needs, since Spark ships it to executors.
 *
 * @param <A> the partial result
 */
public interface Pass<A extends Serializable> extends Serializable {

    /** The result for no rows. */
    A start();

    /** Adds a block, which may be empty, and whose arrays may be reused once this returns. */
    void add(A partial, Block block);

    /** Adds {@code later}, the result for rows that follow, into {@code partial}. */
    void merge(A partial, A later);
}
