package io.github.indexfit.internal.data;

import io.github.indexfit.IndexModel;
import io.github.indexfit.Samples;
import io.github.indexfit.internal.bridge.Bridge;
import io.github.indexfit.internal.fit.Estimators;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.Option;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Builds samples from named columns of numbers and of levels. NaN and null are gaps. */
public final class MixedTable {
    private final List<Column> columns = new ArrayList<>();
    private final List<double[]> features = new ArrayList<>();

    public MixedTable number(String name, double[] values) {
        columns.add(Column.number(name));
        features.add(values);
        return this;
    }

    public MixedTable category(String name, String[] cells) {
        List<String> levels = Arrays.stream(cells)
                .filter(Objects::nonNull)
                .distinct()
                .sorted()
                .toList();
        columns.add(new Column(name, Column.Kind.CATEGORY, levels));
        for (String level : levels.subList(1, levels.size())) {
            features.add(Arrays.stream(cells)
                    .mapToDouble(cell -> cell == null ? Double.NaN : cell.equals(level) ? 1 : 0)
                    .toArray());
        }
        return this;
    }

    /** The rows as a model takes them. */
    public double[][] rows() {
        return IntStream.range(0, features.get(0).length)
                .mapToObj(i ->
                        features.stream().mapToDouble(feature -> feature[i]).toArray())
                .toArray(double[][]::new);
    }

    public Samples samples(double[] y) {
        Schema schema = new Schema(List.copyOf(columns), Column.number("y"), null, null, null);
        double[] x = Arrays.stream(rows()).flatMapToDouble(Arrays::stream).toArray();
        BlockStore store = BlockStore.inMemory(List.of(Block.of(0, y.length, features.size(), x, y)), features.size());
        return Bridge.wrap(new Table(schema, store, List.of(), Arrays.stream(x).anyMatch(Double::isNaN)));
    }

    /** Fits with options in pairs: an {@link Option}, then its value. */
    public static IndexModel fit(Samples samples, Object... settings) {
        FitOptions options = FitOptions.defaults();
        for (int k = 0; k < settings.length; k += 2) {
            options = options.with((Option) settings[k], settings[k + 1]);
        }
        return Bridge.wrap(
                Estimators.fit(TestRows.of(samples), Bridge.unwrap(samples).schema(), options));
    }
}
