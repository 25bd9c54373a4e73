package io.github.indexfit.internal.data;

import java.util.List;

/**
 * Labelled rows on this machine, with their column names.
 *
 * @param notes what the reader detected, dropped or left out, in words for the user
 * @param imputes whether gaps in features were kept, for a fit to fill
 */
public record Table(Schema schema, BlockStore store, List<String> notes, boolean imputes) implements AutoCloseable {

    public Rows rows(Workers workers) {
        return new LocalRows(store, workers);
    }

    @Override
    public void close() {
        store.close();
    }
}
