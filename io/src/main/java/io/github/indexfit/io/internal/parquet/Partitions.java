package io.github.indexfit.io.internal.parquet;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.io.internal.cells.CellGrid;
import io.github.indexfit.io.internal.cells.CellWords;
import io.github.indexfit.io.internal.cells.ColumnType;
import io.github.indexfit.io.internal.cells.NumberParser;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The columns that the names of folders give, as in year=2024/site=north. */
final class Partitions {
    private static final String NULL = "__HIVE_DEFAULT_PARTITION__";

    /** Those that the files do not hold themselves. */
    final List<String> names;

    private final List<Part> parts;

    Partitions(List<Part> parts, List<String> stored) {
        this.parts = parts;
        Part first = parts.get(0);
        for (Part part : parts) {
            if (!part.partition.keySet().equals(first.partition.keySet())) {
                throw new InvalidInputException(part.name + " is partitioned by other columns than " + first.name
                        + ". Keep one table in a folder.");
            }
        }
        names = first.partition.keySet().stream()
                .filter(name -> !stored.contains(name))
                .toList();
    }

    /** A partition's values, with that of one more folder, which is named column=value. */
    static Map<String, String> within(Map<String, String> outer, String folder) {
        int at = folder.indexOf('=');
        String value = folder.substring(at + 1);
        Map<String, String> values = new LinkedHashMap<>(outer);
        values.put(unescaped(folder.substring(0, at)), value.equals(NULL) ? "" : unescaped(value));
        return values;
    }

    /** Writers escape as in a URL, but leave a plus sign, and some a percent sign, as it is. */
    private static String unescaped(String text) {
        String strict = text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B");
        return CellWords.clean(URLDecoder.decode(strict, StandardCharsets.UTF_8));
    }

    /** A folder's name has no type, so a column is text unless all its values are numbers. */
    ColumnType type(String name) {
        boolean numbers = parts.stream()
                .map(part -> value(part, name))
                .allMatch(value -> value.isEmpty() || NumberParser.isNumber(value));
        return ColumnType.of(numbers ? ColumnType.Values.ANY : ColumnType.Values.TEXT)
                .from(ColumnType.Origin.PARTITION);
    }

    /** Gives all rows the part's values, from a column on. */
    void fill(Part part, CellGrid grid, int first) {
        for (int k = 0; k < names.size(); k++) {
            String value = value(part, names.get(k));
            for (int row = 0; row < grid.rows(); row++) {
                grid.setText(row, first + k, value);
            }
        }
    }

    private static String value(Part part, String name) {
        return part.partition.getOrDefault(name, "");
    }
}
