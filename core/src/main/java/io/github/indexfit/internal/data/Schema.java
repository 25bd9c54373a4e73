package io.github.indexfit.internal.data;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The roles of a table's columns.
 *
 * @param columns the feature columns, in the file's order
 * @param weights the name of the column of row weights, if any; likewise {@code offset}, {@code group} and {@code counts}
 * @param otherTargets the responses after the first
 */
public record Schema(
        List<Column> columns,
        Column target,
        @Nullable String weights,
        @Nullable String offset,
        @Nullable String group,
        @Nullable String counts,
        @Nullable Trials trials,
        List<Column> otherTargets)
        implements Serializable {

    /** For one response, with no trials. */
    public Schema(
            List<Column> columns,
            Column target,
            @Nullable String weights,
            @Nullable String offset,
            @Nullable String group,
            @Nullable String counts) {
        this(columns, target, weights, offset, group, counts, null, List.of());
    }
    /** For rows that each count once. */
    public Schema(
            List<Column> columns,
            Column target,
            @Nullable String weights,
            @Nullable String offset,
            @Nullable String group) {
        this(columns, target, weights, offset, group, null);
    }

    /** Numeric features named x1, x2, … and a target named y. */
    public static Schema numbered(int width) {
        List<Column> columns = new ArrayList<>(width);
        for (int k = 1; k <= width; k++) {
            columns.add(Column.number("x" + k));
        }
        return new Schema(List.copyOf(columns), Column.number("y"), null, null, null);
    }

    /** One name for each entry of a row. */
    public List<String> featureNames() {
        List<String> names = new ArrayList<>();
        for (Column column : columns) {
            names.addAll(column.featureNames());
        }
        return List.copyOf(names);
    }

    /** Every response. */
    public List<Column> targets() {
        return Stream.concat(Stream.of(target), otherTargets.stream()).toList();
    }

    /** Whether blocks hold a weight for each row. */
    public boolean weighsRows() {
        return weights != null || counts != null || trials != null;
    }

    public Schema withColumns(List<Column> features) {
        return new Schema(List.copyOf(features), target, weights, offset, group, counts, trials, otherTargets);
    }

    public Schema withTargets(List<Column> all) {
        return new Schema(
                columns, all.get(0), weights, offset, group, counts, trials, List.copyOf(all.subList(1, all.size())));
    }

    public Schema withWeights(@Nullable String name) {
        return new Schema(columns, target, name, offset, group, counts, trials, otherTargets);
    }

    public Schema withOffset(@Nullable String name) {
        return new Schema(columns, target, weights, name, group, counts, trials, otherTargets);
    }

    public Schema withGroup(@Nullable String name) {
        return new Schema(columns, target, weights, offset, name, counts, trials, otherTargets);
    }

    public Schema withCounts(@Nullable String name) {
        return new Schema(columns, target, weights, offset, group, name, trials, otherTargets);
    }

    public Schema withTrials(@Nullable Trials others) {
        return new Schema(columns, target, weights, offset, group, counts, others, otherTargets);
    }

    /** A name for each number that a model predicts: each response, or each of three or more classes. */
    public List<String> outputNames() {
        return target.levels().size() > 2
                ? target.levels()
                : targets().stream().map(Column::name).toList();
    }

    /** Whether some columns are lags, so that the rows are a series. */
    public boolean hasLags() {
        return columns.stream().anyMatch(column -> column.lag() != null);
    }

    /** Whether a column is a lag of the target. */
    public boolean isHistory(Column column) {
        Column.Lag lag = column.lag();
        return lag != null && lag.source().equals(target.name());
    }
}
