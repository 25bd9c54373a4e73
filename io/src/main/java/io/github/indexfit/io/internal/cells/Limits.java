package io.github.indexfit.io.internal.cells;

import io.github.indexfit.InvalidInputException;

/** The limits on input, which docs/input.md lists. */
public final class Limits {
    /** Columns of a file, after lists are expanded. */
    public static final int COLUMNS = 100_000;

    /** Features, with one for each level of a category. */
    public static final int FEATURES = 1_000_000;
    /** Bytes in one row of text, and so in one cell. */
    public static final int ROW_BYTES = 8 << 20;

    public static final int LEVELS = 100_000;

    /** Characters in a level or a column name. */
    public static final int NAME_LENGTH = 1000;

    private static final int EXPANSION = 500;
    private static final long EXPANSION_FREE_BYTES = 64L << 20;

    private Limits() {}

    public static void checkColumns(String file, long columns) {
        if (columns > COLUMNS) {
            throw new InvalidInputException(file + " has more than " + COLUMNS
                    + " columns, which is the limit. Check that each row is one sample, or keep fewer columns.");
        }
    }

    public static void checkExpansion(String file, long compressed, long expanded) {
        if (expanded > EXPANSION_FREE_BYTES && expanded / EXPANSION > compressed) {
            throw new InvalidInputException(file + " expands to more than " + EXPANSION
                    + " times its size, which is the limit. If you trust it, save it without compression.");
        }
    }
}
