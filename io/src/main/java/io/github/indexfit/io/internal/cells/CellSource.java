package io.github.indexfit.io.internal.cells;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** A table in some format, which can be scanned more than once unless its {@link Input} says otherwise. */
public interface CellSource extends Closeable {

    Header header();

    /** Hands over the rows below the header. A column that is not wanted may come back empty. */
    void scan(boolean[] wanted, Cells.Visitor visitor) throws IOException;

    /** A bound on the rows, which spares a short table the buffers of a long one. */
    default int mostRows() {
        return Integer.MAX_VALUE;
    }

    /** What was detected or skipped, as of the latest scan. */
    default List<String> notes() {
        return List.of();
    }

    @Override
    default void close() throws IOException {}
}
