package io.github.indexfit.io;

/** How an exported model takes its rows. */
public enum OnnxOption {
    /** One input for each column of the table, under its name, with strings for a category. */
    COLUMNS,
    /** Numbers go in and come out as 32-bit floats. The arithmetic stays in double precision. */
    FLOAT
}
