package io.github.indexfit.io.internal.table;

import io.github.indexfit.Family;
import io.github.indexfit.io.internal.cells.CellWords;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The immutable options of reading a table. Whatever is not set is detected.
 *
 * @param features the feature columns; empty for all that have no other role
 * @param gapMarks the cells that stand for a gap; null for the usual ones
 * @param threads 0 stands for one thread on each core
 */
public record ReadOptions(
        Map<ReadOption, String> values,
        List<String> features,
        List<String> ignore,
        List<String> categorical,
        @Nullable List<String> gapMarks,
        Family family,
        int threads) {

    public static ReadOptions defaults() {
        return new ReadOptions(Map.of(), List.of(), List.of(), List.of(), null, Family.GAUSSIAN, 0);
    }

    /** Sets an option from its text, which is checked at once. Null leaves the options as they are. */
    public ReadOptions with(ReadOption option, @Nullable Object value) {
        if (value == null) {
            return this;
        }
        Map<ReadOption, String> changed = new EnumMap<>(ReadOption.class);
        changed.putAll(values);
        changed.put(option, option.check(value.toString()));
        return new ReadOptions(Map.copyOf(changed), features, ignore, categorical, gapMarks, family, threads);
    }

    public ReadOptions withFeatures(List<String> columns) {
        return new ReadOptions(values, List.copyOf(columns), ignore, categorical, gapMarks, family, threads);
    }

    public ReadOptions withIgnore(List<String> columns) {
        return new ReadOptions(values, features, List.copyOf(columns), categorical, gapMarks, family, threads);
    }

    public ReadOptions withCategorical(List<String> columns) {
        return new ReadOptions(values, features, ignore, List.copyOf(columns), gapMarks, family, threads);
    }

    /** An empty cell is a gap whatever the marks, so it need not be among them. */
    public ReadOptions withGapMarks(List<String> marks) {
        List<String> cleaned = marks.stream()
                .map(CellWords::clean)
                .filter(mark -> !mark.isEmpty())
                .distinct()
                .toList();
        return new ReadOptions(values, features, ignore, categorical, cleaned, family, threads);
    }

    public ReadOptions withFamily(Family response) {
        return new ReadOptions(values, features, ignore, categorical, gapMarks, response, threads);
    }

    public ReadOptions withThreads(int count) {
        return new ReadOptions(values, features, ignore, categorical, gapMarks, family, count);
    }

    public @Nullable String get(ReadOption option) {
        return values.get(option);
    }

    public boolean imputes() {
        return "impute".equals(get(ReadOption.MISSING));
    }

    public boolean averagesUnseen() {
        return "average".equals(get(ReadOption.UNSEEN));
    }

    public boolean refusesGaps() {
        return "refuse".equals(get(ReadOption.MISSING));
    }
}
