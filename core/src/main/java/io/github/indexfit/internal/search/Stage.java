package io.github.indexfit.internal.search;

/** How far the search has come. */
public enum Stage {
    /** On a part of the inner split. */
    PARTIAL,
    /** On the inner split, which never holds a held-out row. */
    INNER,
    /** On the training rows, validated by the held-out fold, after the model that it scores was chosen. */
    OUTER,
    /** On the whole sample. */
    WHOLE
}
