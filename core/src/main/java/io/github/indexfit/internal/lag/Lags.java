package io.github.indexfit.internal.lag;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.feature.FeatureColumns;
import io.github.indexfit.internal.spec.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The map from a series of rows to rows that hold earlier values too. */
public final class Lags {
    private static final int MOST_ROWS = 100_000;
    private static final int MOST_FEATURES = 1_000_000;

    /** Stands for the target among the sources. */
    private static final int TARGET = -1;

    private final Schema lagged;
    private final Schema series;

    /** For each lagged feature, its feature in the series, and how many rows back. */
    private final int[] sources;

    private final int[] distances;

    /** For a schema whose columns say what they are lags of. Each lagged feature column must be there at lag 0. */
    public Lags(Schema lagged) {
        this.lagged = lagged;
        series = lagged.withColumns(lagged.columns().stream()
                .filter(column -> distance(column) == 0)
                .map(column -> column.withLag(null))
                .toList());
        FeatureColumns from = new FeatureColumns(series);
        FeatureColumns to = new FeatureColumns(lagged);
        Map<String, Integer> firsts = new HashMap<>();
        IntStream.range(0, series.columns().size())
                .forEach(c -> firsts.put(series.columns().get(c).name(), from.firstFeature(c)));
        sources = new int[to.width()];
        distances = new int[to.width()];
        for (int k = 0; k < sources.length; k++) {
            Column column = lagged.columns().get(to.columnOf(k));
            Column.Lag lag = column.lag();
            distances[k] = distance(column);
            sources[k] = lagged.isHistory(column)
                    ? TARGET
                    : Objects.requireNonNull(firsts.get(lag == null ? column.name() : lag.source()))
                            + k
                            - to.firstFeature(to.columnOf(k));
        }
    }

    private static int distance(Column column) {
        Column.Lag lag = column.lag();
        return lag == null ? 0 : lag.rows();
    }

    /** Whether each lag among these columns has its source, and is of a size that {@link #of} can give. */
    public static boolean areValid(Schema schema) {
        Set<String> present = schema.columns().stream()
                .filter(column -> distance(column) == 0 && column.kind() != Column.Kind.CATEGORY)
                .map(Column::name)
                .collect(Collectors.toSet());
        return schema.columns().stream().allMatch(column -> {
            Column.Lag lag = column.lag();
            return lag == null
                    || (lag.rows() <= MOST_ROWS
                            && column.kind() != Column.Kind.CATEGORY
                            && (schema.isHistory(column) ? lag.rows() > 0 : present.contains(lag.source())));
        });
    }

    /** From entries COL=N, and perhaps one plain N for every other numeric feature column. */
    public static Lags of(Schema series, List<String> entries) {
        if (series.hasLags()) {
            throw new InvalidInputException("These rows have their lags already. Give all lags at once.");
        }
        List<Column> all = Stream.concat(series.columns().stream(), Stream.of(series.target()))
                .toList();
        int[] counts = counts(all, entries);
        int target = all.size() - 1;
        if (counts[target] > 0
                && (series.target().levels().size() > 2
                        || series.trials() != null
                        || series.targets().size() > 1)) {
            throw new InvalidInputException(
                    "--lags: only a target that is one number or a yes/no outcome has a history. Leave it out.");
        }
        long features = Arrays.stream(counts).asLongStream().sum();
        if (features > MOST_FEATURES) {
            throw new InvalidInputException("--lags would give " + features + " features, and the limit is "
                    + MOST_FEATURES + ". Give fewer lags.");
        }
        List<Column> columns = new ArrayList<>();
        for (int c = 0; c < target; c++) {
            columns.addAll(
                    counts[c] == 0
                            ? List.of(all.get(c))
                            : IntStream.range(0, counts[c])
                                    .mapToObj(all.get(c)::lagged)
                                    .toList());
        }
        IntStream.rangeClosed(1, counts[target])
                .mapToObj(series.target()::lagged)
                .forEach(columns::add);
        Set<String> names = new HashSet<>();
        for (Column column : columns) {
            if (!names.add(column.name())) {
                throw new InvalidInputException("--lags: the table has a column \"" + column.name()
                        + "\" already. Rename it, or give it to --ignore.");
            }
        }
        return new Lags(series.withColumns(columns));
    }

    /** For each column, with the target last; 0 for one that has no lags. */
    private static int[] counts(List<Column> all, List<String> entries) {
        List<String> names = all.stream().map(Column::name).toList();
        int[] counts = new int[all.size()];
        int others = 0;
        for (String entry : entries) {
            int sign = entry.lastIndexOf('=');
            int count = (int) Names.whole("--lags", entry.substring(sign + 1), 1, MOST_ROWS, ", alone or as COL=N");
            if (sign < 0) {
                others = count;
                continue;
            }
            int c = Names.find(entry.substring(0, sign), names, "--lags: there is no feature or target");
            if (counts[c] > 0) {
                throw new InvalidInputException("--lags names \"" + names.get(c) + "\" twice. Give it once.");
            }
            if (c < counts.length - 1 && all.get(c).kind() == Column.Kind.CATEGORY) {
                throw new InvalidInputException("--lags: \"" + names.get(c)
                        + "\" is a category. Give its levels as columns of 0 and 1, or leave it out.");
            }
            counts[c] = count;
        }
        for (int c = 0; c < counts.length - 1; c++) {
            counts[c] = counts[c] == 0 && all.get(c).kind() != Column.Kind.CATEGORY ? others : counts[c];
        }
        return counts;
    }

    /** The columns with their lags. */
    public Schema lagged() {
        return lagged;
    }

    /** The columns as a file has them. */
    public Schema series() {
        return series;
    }

    public boolean hasHistory() {
        return Arrays.stream(sources).anyMatch(source -> source == TARGET);
    }

    /** How many rows must come before one that has all its lags. */
    public int depth() {
        return Arrays.stream(distances).max().orElse(0);
    }

    /** The entries of a lagged row that are the series' own. */
    public double[] ofSeries(double[] row) {
        return IntStream.range(0, distances.length)
                .filter(k -> distances[k] == 0)
                .mapToDouble(k -> row[k])
                .toArray();
    }

    /** An empty window, for one reader. */
    public Window window() {
        return new Window();
    }

    /** The latest rows of a series. It starts again where the group changes. */
    public final class Window {
        /** A ring of rows, each with its label last. They are made when first needed. */
        private final double[][] rows = new double[depth() + 1][0];

        private final double[] features = new double[sources.length];
        private long count;
        private long group;

        private Window() {}

        /** Ends the series, as at a row that is missing. */
        public void clear() {
            count = 0;
        }

        /** Takes the next row, and tells whether enough came before it. */
        public boolean add(Block block, int i) {
            long own = block.groups() == null ? 0 : block.unit(i);
            count = own == group ? count : 0;
            group = own;
            int slot = (int) (count++ % rows.length);
            rows[slot] = rows[slot].length == 0 ? new double[block.width() + 1] : rows[slot];
            for (int k = 0; k < block.width(); k++) {
                rows[slot][k] = block.value(i, k);
            }
            rows[slot][block.width()] = block.y()[i];
            return count >= rows.length;
        }

        /** The latest row with its lags, once enough came before it. The array is used again. */
        public double[] features() {
            for (int k = 0; k < features.length; k++) {
                double[] row = rows[(int) ((count - 1 - distances[k]) % rows.length)];
                features[k] = row[sources[k] == TARGET ? row.length - 1 : sources[k]];
            }
            return features;
        }
    }
}
