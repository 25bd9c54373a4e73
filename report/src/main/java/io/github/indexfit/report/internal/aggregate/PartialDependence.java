package io.github.indexfit.report.internal.aggregate;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.feature.FeatureColumns;
import io.github.indexfit.internal.feature.Features;
import io.github.indexfit.internal.likelihood.Output;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.RunningMoments;
import io.github.indexfit.internal.model.ColumnEffects;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.model.Imputation;
import io.github.indexfit.internal.model.InputColumns;
import io.github.indexfit.internal.term.RowIndices;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Computes one column's {@link Dependence} on a sample of rows.  */
public final class PartialDependence {
    private static final int STEPS = 48;
    private static final int BARS = 24;
    /** A curve leaves out this share of the rows at each end. */
    private static final double TAIL = 0.01;
    /** Of a category with more levels, the commonest are computed. */
    private static final int MOST_LEVELS = 200;

    private final FittedModel model;
    private final Output output;
    private final ColumnSample sample;
    private final Block rows;
    private final int position;
    private final int[] features;
    private final int[] inputs;
    private final RowIndices indices;
    private final RowIndices.Column moved;

    private PartialDependence(
            FittedModel model, Output output, ColumnSample sample, Block rows, RowIndices indices, int position) {
        this.model = model;
        this.output = output;
        this.sample = sample;
        this.rows = rows;
        this.position = position;
        features = new FeatureColumns(model.schema()).featuresOf(position);
        inputs = new InputColumns(model).inputsOf(position);
        this.indices = indices;
        moved = indices.column(inputs);
    }

    /** Takes one pass, or none for no column. The model must use each column, and be able to score some row. */
    public static List<Dependence> of(FittedModel model, int output, Rows rows, List<Integer> columns) {
        if (columns.isEmpty()) {
            return List.of();
        }
        ColumnSample sample = ColumnSample.of(model, rows);
        Block block = sample.block(model.schema());
        RowIndices indices = new RowIndices(model.predictor(), Features.of(model.filled(block)), block.rows());
        return columns.stream()
                .map(column ->
                        new PartialDependence(model, model.output(output), sample, block, indices, column).dependence())
                .toList();
    }

    private Dependence dependence() {
        Column column = model.schema().columns().get(position);
        RunningMoments moments = sample.features();
        int first = features[0];
        double known = moments.weight(first) / sample.weight;
        List<Dependence.Level> levels = new ArrayList<>();
        double[] values = {};
        if (column.kind() == Column.Kind.CATEGORY) {
            levels.addAll(levels(column, known));
        } else if (hasTwoValues(moments, first)) {
            double low = moments.low(first);
            double high = moments.high(first);
            double upper = low < high ? (moments.mean(first) - low) / (high - low) : 0;
            levels.add(new Dependence.Level(ColumnEffects.plain(low), known * (1 - upper), meanAt(low)));
            if (low < high) {
                levels.add(new Dependence.Level(ColumnEffects.plain(high), known * upper, meanAt(high)));
            }
        } else if (known > 0) {
            values = span(first).steps(STEPS);
        }
        if (known < 1 - 1e-12) {
            double[] gap = new double[features.length];
            Arrays.fill(gap, Double.NaN);
            levels.add(new Dependence.Level(Imputation.MISSING, 1 - known, meanAt(gap)));
        }
        double[] means = Arrays.stream(values).map(this::meanAt).toArray();
        return new Dependence(position, values, means, histogram(first, values), levels);
    }

    /** A variance reaches (mean − low)(high − mean) only if every value is at one end (Bhatia and Davis). */
    private static boolean hasTwoValues(RunningMoments moments, int k) {
        double bound = (moments.mean(k) - moments.low(k)) * (moments.high(k) - moments.mean(k));
        return moments.deviation(k) * moments.deviation(k) >= (1 - 1e-9) * bound;
    }

    private List<Dependence.Level> levels(Column column, double known) {
        double[] shares = new double[features.length + 1];
        for (int l = 1; l < shares.length; l++) {
            shares[l] = known > 0 ? known * sample.features().mean(features[l - 1]) : 0;
        }
        double rest = known - Arrays.stream(shares).sum();
        shares[0] = rest > 1e-9 ? rest : 0;
        return Arrays.stream(Dense.largest(shares, MOST_LEVELS))
                .sorted()
                .mapToObj(l -> {
                    double[] indicators = new double[features.length];
                    Arrays.setAll(indicators, k -> k == l - 1 ? 1 : 0);
                    return new Dependence.Level(column.levels().get(l), shares[l], meanAt(indicators));
                })
                .toList();
    }

    /** The middle of a number's sampled values by weight, or its whole range if that is one point. */
    private PlotRange span(int k) {
        int[] order = IntStream.range(0, rows.rows())
                .filter(i -> !Double.isNaN(value(i, k)))
                .boxed()
                .sorted(Comparator.comparingDouble(i -> value(i, k)))
                .mapToInt(Integer::intValue)
                .toArray();
        double total = Arrays.stream(order).mapToDouble(rows::weight).sum();
        double low = Double.NaN;
        double high = Double.NaN;
        double below = 0;
        for (int i : order) {
            low = below <= TAIL * total ? value(i, k) : low;
            high = below < (1 - TAIL) * total ? value(i, k) : high;
            below += rows.weight(i);
        }
        return low < high
                ? new PlotRange(low, high)
                : new PlotRange(sample.features().low(k), sample.features().high(k));
    }

    /** Whole numbers get bars of whole widths, so that no bar holds more of them than its neighbour. */
    private Dependence.Histogram histogram(int k, double[] values) {
        if (values.length == 0) {
            return new Dependence.Histogram(new PlotRange(0, 0), values);
        }
        PlotRange range = new PlotRange(values[0], values[STEPS]);
        int bars = BARS;
        if (IntStream.range(0, rows.rows()).noneMatch(i -> Math.abs(value(i, k) % 1) > 0)) {
            double width = Math.ceil((range.length() + 1) / BARS);
            bars = (int) Math.ceil((range.length() + 1) / width);
            range = new PlotRange(range.low() - 0.5, range.low() - 0.5 + bars * width);
        }
        double[] weights = new double[bars];
        for (int i = 0; i < rows.rows(); i++) {
            if (range.contains(value(i, k))) {
                weights[range.cell(value(i, k), bars)] += rows.weight(i);
            }
        }
        return new Dependence.Histogram(range, weights);
    }

    private double value(int row, int feature) {
        return rows.value(row, feature);
    }

    /** The mean prediction when the column's features are these in every row. NaN is a gap. */
    private double meanAt(double... setting) {
        double[] row = new double[rows.width()];
        System.arraycopy(setting, 0, row, features[0], setting.length);
        double[] filled =
                model.filled(Block.of(0, 1, row.length, row, new double[1])).x();
        double[] chosen = Arrays.stream(inputs).mapToDouble(k -> filled[k]).toArray();
        double[] eta = indices.predictor(moved.at(chosen));
        IntStream.range(0, rows.rows()).forEach(i -> eta[i] += rows.offset(i));
        double[] means = output.means(eta);
        double sum = 0;
        double weight = 0;
        for (int i = 0; i < means.length; i++) {
            sum += rows.weight(i) * means[i];
            weight += rows.weight(i);
        }
        return sum / weight;
    }
}
