package io.github.indexfit.io.internal.cells;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the user or a saved model says about a file. Null stands for: detect it.
 *
 * @param header whether the table's first row holds names
 * @param skip the number of lines above the table
 * @param expected names that the header is expected to hold
 */
public record FormatHints(
        @Nullable String delimiter,
        @Nullable String decimal,
        @Nullable String encoding,
        @Nullable Boolean header,
        @Nullable Integer skip,
        @Nullable String sheet,
        GapMarks gaps,
        List<String> expected,
        int threads) {}
