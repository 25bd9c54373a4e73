package io.github.indexfit.io.internal.table;

import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.data.Spelling;
import io.github.indexfit.internal.data.Trials;
import io.github.indexfit.internal.lag.Lags;
import io.github.indexfit.io.internal.cells.CellWords;
import io.github.indexfit.io.internal.cells.Header;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A schema, and where each of its columns is in a file. −1 stands for none.
 *
 * @param features the position of each of the schema's feature columns
 * @param weights that of the weights, or of the trials
 */
record ColumnPositions(
        Schema schema, int[] features, int target, int weights, int offset, int group, int counts, int[] otherTargets) {

    /** Locates the columns that a saved model needs to predict: its features, and its offset. */
    static ColumnPositions unlabelled(Header header, Schema saved, ReadOptions options) {
        Schema schema = options.gapMarks() == null ? saved : withGapMarks(saved, options.gapMarks());
        List<String> names = header.names();
        Map<String, Integer> positions = new HashMap<>();
        for (int column = 0; column < names.size(); column++) {
            positions.put(names.get(column), positions.containsKey(names.get(column)) ? -1 : column);
        }
        int[] features = new int[schema.columns().size()];
        Map<Integer, String> taken = new HashMap<>();
        for (int k = 0; k < features.length; k++) {
            Column column = schema.columns().get(k);
            int exact = positions.getOrDefault(column.name(), -1);
            features[k] = exact >= 0 ? exact : find(header, column.name());
            String rival = taken.put(features[k], column.name());
            if (rival != null) {
                throw header.error("the model needs the columns " + CellWords.quote(rival) + " and "
                        + CellWords.quote(column.name()) + ", and only one is there. Add the other.");
            }
        }
        String offset = schema.offset() == null ? null : name(options, ReadOption.OFFSET, schema.offset());
        return new ColumnPositions(
                schema, features, -1, -1, offset == null ? -1 : find(header, offset), -1, -1, new int[0]);
    }

    /** Locates what a model with lags needs to predict: its series, any group, and the target if that has a history. */
    static ColumnPositions ofSeries(Header header, Lags lags, ReadOptions options, List<String> notes) {
        Schema schema = lags.series();
        ColumnPositions plan = unlabelled(header, schema, options);
        int target = lags.hasHistory()
                ? Roles.find(
                        header,
                        header.names(),
                        schema.target().name(),
                        "the model needs earlier values of its target, which is not there:")
                : -1;
        int group = optional(header, options, ReadOption.GROUP, schema.group(), notes);
        return new ColumnPositions(plan.schema, plan.features, target, -1, plan.offset, group, -1, new int[0]);
    }

    /** Also finds the target, and the weights, groups and counts if the file has them. */
    static ColumnPositions labelled(Header header, Schema schema, ReadOptions options, List<String> notes) {
        ColumnPositions plan = unlabelled(header, schema, options);
        String wanted = name(options, ReadOption.TARGET, schema.target().name());
        int last = header.columns() - 1;
        boolean byPosition = header.given().isEmpty()
                && options.get(ReadOption.TARGET) == null
                && last == plan.features.length
                && !plan.wanted(header.columns())[last];
        int target = byPosition ? last : find(header, wanted);
        Trials trials = schema.trials();
        int weights = trials == null
                ? optional(header, options, ReadOption.WEIGHTS, schema.weights(), notes)
                : find(header, trials.column());
        int group = optional(header, options, ReadOption.GROUP, schema.group(), notes);
        int counts = optional(header, options, ReadOption.COUNTS, schema.counts(), notes);
        Schema found = plan.schema
                .withWeights(weights < 0 || trials != null ? null : header.name(weights))
                .withGroup(group < 0 ? null : header.name(group))
                .withCounts(counts < 0 ? null : header.name(counts));
        return new ColumnPositions(
                found,
                plan.features,
                target,
                weights,
                plan.offset,
                group,
                counts,
                schema.otherTargets().stream()
                        .mapToInt(other -> find(header, other.name()))
                        .toArray());
    }

    private static Schema withGapMarks(Schema schema, List<String> marks) {
        return schema.withColumns(schema.columns().stream()
                        .map(column -> column.withGapMarks(marks))
                        .toList())
                .withTargets(schema.targets().stream()
                        .map(column -> column.withGapMarks(marks))
                        .toList());
    }

    /** A reader for each response after the first. */
    List<CellReader> otherTargetReaders(Header header) {
        return IntStream.range(0, otherTargets.length)
                .mapToObj(k -> new CellReader(
                        header, otherTargets[k], schema.otherTargets().get(k), ""))
                .toList();
    }

    /** Which of a file's columns are read. */
    boolean[] wanted(int columns) {
        boolean[] wanted = new boolean[columns];
        for (int column : features) {
            wanted[column] = true;
        }
        for (int column : otherTargets) {
            wanted[column] = true;
        }
        for (int column : new int[] {target, weights, offset, group, counts}) {
            if (column >= 0) {
                wanted[column] = true;
            }
        }
        return wanted;
    }

    private static int optional(
            Header header, ReadOptions options, ReadOption option, @Nullable String saved, List<String> notes) {
        String typed = options.get(option);
        if (typed != null) {
            return Roles.find(header, header.names(), typed, option.flag() + " names no column:");
        }
        if (saved == null) {
            return -1;
        }
        for (String name : header.names()) {
            if (Spelling.fold(name).equals(Spelling.fold(saved))) {
                return find(header, saved);
            }
        }
        notes.add("The model was fitted with " + option.flag() + " " + CellWords.quote(saved)
                + ". The file has no such column, so its rows are read without it.");
        return -1;
    }

    private static String name(ReadOptions options, ReadOption option, String saved) {
        String typed = options.get(option);
        return typed == null ? saved : typed;
    }

    private static int find(Header header, String name) {
        return Roles.find(header, header.names(), name, "the model needs a column that is not there:");
    }
}
