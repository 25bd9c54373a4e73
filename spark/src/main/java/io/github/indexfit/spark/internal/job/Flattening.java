package io.github.indexfit.spark.internal.job;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.io.internal.cells.CellWords;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/**
 * Spreads each column of arrays or vectors over the columns v[0], v[1], …
 *
 * @param lengths for each column of the table, the length of its lists; −1 if it holds single values
 */
record Flattening(List<String> columns, int[] lengths, int width) implements Serializable {

    /** Each list is as long as the first one among the rows. */
    static Flattening of(List<String> columns, List<Row> rows) {
        int[] lengths = new int[columns.size()];
        Arrays.setAll(
                lengths,
                column -> rows.stream()
                        .map(row -> entries(row, column))
                        .filter(Objects::nonNull)
                        .mapToInt(List::size)
                        .findFirst()
                        .orElse(-1));
        return new Flattening(
                columns, lengths, Arrays.stream(lengths).map(Math::abs).sum());
    }

    List<String> names() {
        List<String> names = new ArrayList<>();
        for (int column = 0; column < lengths.length; column++) {
            if (lengths[column] < 0) {
                names.add(columns.get(column));
            }
            for (int k = 0; k < lengths[column]; k++) {
                names.add(columns.get(column) + "[" + k + "]");
            }
        }
        return names;
    }

    /** Repeats each column's item for all the columns that it spreads over. */
    <T> List<T> spread(List<T> items) {
        List<T> spread = new ArrayList<>();
        for (int column = 0; column < lengths.length; column++) {
            spread.addAll(Collections.nCopies(Math.abs(lengths[column]), items.get(column)));
        }
        return spread;
    }

    /** A missing or empty list is a gap in each of its columns. */
    @Nullable
    Object[] values(Row row) {
        @Nullable Object[] values = new Object[width];
        int at = 0;
        for (int column = 0; column < lengths.length; column++) {
            List<?> entries = lengths[column] < 0 ? Collections.singletonList(row.get(column)) : entries(row, column);
            int length = Math.abs(lengths[column]);
            if (entries != null && entries.size() != length) {
                throw new InvalidInputException(
                        "column " + CellWords.quote(columns.get(column)) + " has a list of " + entries.size()
                                + " values, but earlier rows have " + length + ". Give every row the same number.");
            }
            for (int k = 0; entries != null && k < length; k++) {
                // Spark stores its intervals in microseconds.
                values[at + k] =
                        entries.get(k) instanceof Duration span ? TimeUnit.MICROSECONDS.convert(span) : entries.get(k);
            }
            at += length;
        }
        return values;
    }

    private static @Nullable List<?> entries(Row row, int column) {
        Object value = row.get(column);
        if (value instanceof Vector vector) {
            return Arrays.stream(vector.toArray()).boxed().toList();
        }
        return value instanceof scala.collection.Seq<?> list && !list.isEmpty() ? row.getList(column) : null;
    }
}
