package io.github.indexfit.io.internal.output;

/** Takes a table a cell at a time, starting with its header. */
public interface TableWriter {
    TableWriter text(String text);

    /** NaN and the infinities are gaps. */
    TableWriter number(double value);

    void endRow();

    /** Call it between rows. */
    void flush();
}
