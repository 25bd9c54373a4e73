package io.github.indexfit.internal.coding;

import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.data.MappedRows;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.feature.FeatureColumns;
import io.github.indexfit.internal.model.Imputation;
import io.github.indexfit.internal.sample.Units;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The map from a table's rows to the features that the solver sees. A category has a 0/1 feature for every level, its
 * gap included, so a ridge shrinks the levels toward their mean and none is special. Two levels need only one. Levels
 * come in the order of their first rows, so their spelling and their sorting change no bit of a fit.
 *
 * @param imputation null if gaps are neither present nor expected
 * @param inputs the length of a saved model's row, with its gap indicators
 * @param width the number of coded features
 */
public record Coding(List<CodedColumn> columns, @Nullable Imputation imputation, int inputs, int width)
        implements Serializable {
    /**
     * Gives every column that has gaps an indicator. Takes one pass if there are categories or gaps.
     *
     * @param means each feature's mean, if gaps are imputed
     */
    public static Coding of(Rows rows, Schema schema, double @Nullable [] means) {
        if (means == null && schema.columns().stream().noneMatch(column -> column.kind() == Column.Kind.CATEGORY)) {
            return plain(schema, null);
        }
        FirstRows pass =
                new FirstRows(new FeatureColumns(schema), schema.columns().size());
        long[] found = rows.run(pass);
        return arranged(schema, means, c -> {
            int[] features = pass.columns().featuresOf(c);
            boolean category = schema.columns().get(c).kind() == Column.Kind.CATEGORY;
            LongStream levels = category
                    ? LongStream.concat(
                            LongStream.of(found[pass.firstLevel(c)]),
                            Arrays.stream(features).mapToLong(k -> found[k]))
                    : LongStream.of(-1);
            long[] firstRows = LongStream.concat(
                            levels, LongStream.of(found[pass.gap(c)]).filter(row -> row != FirstRows.NEVER))
                    .toArray();
            int[] ranks = ranks(firstRows);
            return category && ranks.length <= 2
                    ? Arrays.stream(ranks).map(rank -> rank - 1).toArray()
                    : ranks;
        });
    }

    /** Leaves the features as they are, but for filling gaps with these means. */
    public static Coding plain(Schema schema, double @Nullable [] means) {
        return arranged(schema, means, c -> {
            Column column = schema.columns().get(c);
            return column.kind() == Column.Kind.CATEGORY
                    ? IntStream.range(-1, column.levels().size() - 1).toArray()
                    : new int[1];
        });
    }

    private static int[] ranks(long[] keys) {
        List<Integer> order = IntStream.range(0, keys.length)
                .boxed()
                .sorted(Comparator.comparingLong(k -> keys[k]))
                .toList();
        int[] ranks = new int[keys.length];
        IntStream.range(0, keys.length).forEach(rank -> ranks[order.get(rank)] = rank);
        return ranks;
    }

    /** Lays the columns side by side, given each one's slots counted from 0. */
    private static Coding arranged(Schema schema, double @Nullable [] means, IntFunction<int[]> ownSlots) {
        FeatureColumns sources = new FeatureColumns(schema);
        double[] fills = means == null ? new double[sources.width()] : means.clone();
        List<CodedColumn> columns = new ArrayList<>();
        IntStream.Builder indicated = IntStream.builder();
        int inputs = sources.width();
        int width = 0;
        for (int c = 0; c < schema.columns().size(); c++) {
            Column column = schema.columns().get(c);
            int[] slots = ownSlots.apply(c);
            int start = width;
            for (int s = 0; s < slots.length; s++) {
                width += slots[s] == CodedColumn.NONE ? 0 : 1;
                slots[s] += slots[s] == CodedColumn.NONE ? 0 : start;
            }
            int first = sources.firstFeature(c);
            boolean gaps = slots.length > Math.max(1, column.levels().size());
            CodedColumn coded = new CodedColumn(column, first, gaps ? inputs++ : CodedColumn.NONE, slots);
            columns.add(coded);
            if (gaps) {
                indicated.add(first);
                // A gap that is a level of its own is at no other.
                Arrays.fill(
                        fills,
                        first,
                        first + (coded.isCategory() ? column.levels().size() - 1 : 0),
                        0);
            }
        }
        return new Coding(
                List.copyOf(columns),
                means == null ? null : new Imputation(fills, indicated.build().toArray()),
                inputs,
                width);
    }

    /** The coded features that indicate gaps in numbers. */
    public int[] numberGaps() {
        return columns.stream()
                .filter(column -> !column.isCategory() && column.hasGapIndicator())
                .mapToInt(column -> column.slots()[1])
                .toArray();
    }

    /** This coding with only those of {@link #numberGaps} that are kept. */
    public Coding keeping(Schema schema, IntPredicate kept) {
        return arranged(schema, imputation == null ? null : imputation.fills(), c -> {
            CodedColumn column = columns.get(c);
            int start = Arrays.stream(column.features()).min().orElse(0);
            boolean dropped = !column.isCategory() && column.hasGapIndicator() && !kept.test(column.slots()[1]);
            return Arrays.stream(column.slots())
                    .limit(dropped ? 1 : Integer.MAX_VALUE)
                    .map(slot -> slot == CodedColumn.NONE ? slot : slot - start)
                    .toArray();
        });
    }

    /** The rows as a saved model's terms read them. */
    public Rows filled(Rows rows) {
        return imputation == null ? rows : imputation.view(rows);
    }

    /** Whether the coded features are the table's own. */
    public boolean isPlain() {
        return (imputation == null || imputation.indicated().length == 0) && keepsInputs();
    }

    private boolean keepsInputs() {
        return columns.stream()
                .allMatch(column ->
                        IntStream.range(0, column.slots().length).allMatch(s -> column.slots()[s] == column.input(s)));
    }

    /** The coded rows. */
    public Rows view(Rows rows) {
        return keepsInputs() ? filled(rows) : new MappedRows(filled(rows), rows.count(), width, CodedRows.of(this));
    }

    /** The units with one scale for all of a category's levels, under which their variances add up to 1, as a number's does. */
    public Units sharingScales(Units units) {
        double[] scale = units.scale().clone();
        for (CodedColumn column : columns) {
            int[] varying = column.isCategory()
                    ? Arrays.stream(column.features()).filter(k -> scale[k] > 0).toArray()
                    : new int[0];
            double variance = Arrays.stream(varying)
                    .mapToDouble(k -> 1 / (scale[k] * scale[k]))
                    .sum();
            Arrays.stream(varying).forEach(k -> scale[k] = 1 / Math.sqrt(variance));
        }
        return new Units(units.centre(), scale, units.labelCentre(), units.labelSpread(), units.meanWeight());
    }

    /** A row of a mask over the coded features. A first level is free if all the others are, and a gap if anything else is. */
    public boolean[] mask(boolean[] given) {
        boolean[] free = new boolean[width];
        for (CodedColumn column : columns) {
            int[] own = IntStream.range(0, column.slots().length)
                    .map(column::input)
                    .filter(k -> k >= 0 && k < given.length)
                    .toArray();
            long allowed = Arrays.stream(own).filter(k -> given[k]).count();
            for (int s = 0; s < column.slots().length; s++) {
                int input = column.input(s);
                if (column.slots()[s] != CodedColumn.NONE) {
                    free[column.slots()[s]] = input == CodedColumn.NONE
                            ? allowed == own.length
                            : input < given.length ? given[input] : allowed > 0;
                }
            }
        }
        return free;
    }
}
