package io.github.indexfit.internal.data;

import java.io.Serializable;

/** A source of passes: blocks in memory, in a spool file or on a cluster, or a view of one of those. */
public interface Rows {

    /** The stored rows: each once, whatever its weight and its count. */
    long count();

    /** The number of features. */
    int width();

    <A extends Serializable> A run(Pass<A> pass);
}
