package io.github.indexfit.internal.model;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.feature.FeatureColumns;
import io.github.indexfit.internal.feature.Features;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.term.Curve;
import io.github.indexfit.internal.term.RowIndices;
import io.github.indexfit.internal.term.Transform;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** How far rows lie beyond the fitted ones, and how far η may be off there. A model of format 1 knows only its indices' ranges. */
public final class FittedRange {
    private static final int CURVE_POINTS = 33;

    private final FittedModel model;

    /** For each of the table's features; NaN where there is no range. */
    private final double[] lowest;

    private final double[] highest;

    /** The features for which a 0, which a sparse row does not store, is outside. */
    private final int[] neverZero;

    public FittedRange(FittedModel model) {
        this.model = model;
        FeatureColumns features = new FeatureColumns(model.schema());
        List<ColumnSummary> columns = model.summary().inference().columns();
        lowest = new double[columns.isEmpty() ? 0 : features.width()];
        highest = new double[lowest.length];
        for (int k = 0; k < lowest.length; k++) {
            lowest[k] = columns.get(features.columnOf(k)).lowest();
            highest[k] = columns.get(features.columnOf(k)).highest();
        }
        neverZero =
                IntStream.range(0, lowest.length).filter(k -> outside(k, 0) > 0).toArray();
    }

    private double outside(int k, double value) {
        return k < lowest.length && (value < lowest[k] || value > highest[k])
                ? distance(value, lowest[k], highest[k])
                : 0;
    }

    /** For each row, how far its furthest feature or index lies beyond its range, in widths of that range. Gaps are skipped. */
    public double[] outside(Block block) {
        Block filled = model.filled(block);
        double[] outside = new double[block.rows()];
        for (int i = 0; i < outside.length; i++) {
            for (int at = block.start(i); at < block.start(i + 1); at++) {
                outside[i] = Math.max(outside[i], outside(block.feature(i, at), block.values()[at]));
            }
            for (int k = 0; block.isSparse() && k < neverZero.length; k++) {
                outside[i] = Math.max(outside[i], outside(neverZero[k], block.value(i, neverZero[k])));
            }
        }
        for (int j = 0; j < model.indices().size(); j++) {
            TermSummary range = model.summary().terms().get(j);
            double[] z = model.index(j, filled);
            for (int i = 0; i < outside.length; i++) {
                if (range.isOutside(z[i])) {
                    outside[i] = Math.max(outside[i], distance(z[i], range.lowest(), range.highest()));
                }
            }
        }
        return outside;
    }

    /**
     * For each row, how far η may be off because a curve need not go on as it ended. At d widths outside, a term may be
     * off by min(1, 2d) times the larger of its change since the end of its range, and min(1, d) times its height within it.
     * So the error starts as a bend would, with d², and far out it allows for a curve that stops rising or rises twice as fast.
     */
    double[] drift(Block block) {
        double[] drift = heldBack(block);
        for (int j = 0; j < model.indices().size(); j++) {
            TermSummary range = model.summary().terms().get(j);
            Curve curve = model.indices().get(j).curve();
            double[] z = model.index(j, block);
            double[] values = curve.values(z);
            double[] fitted = along(curve, range);
            double[] sorted = Statistics.sorted(fitted);
            double height = sorted[CURVE_POINTS - 1] - sorted[0];
            for (int i = 0; i < drift.length; i++) {
                if (range.isOutside(z[i])) {
                    double d = distance(z[i], range.lowest(), range.highest());
                    double change = Math.abs(values[i] - fitted[z[i] < range.lowest() ? 0 : CURVE_POINTS - 1]);
                    double off = Math.min(1, 2 * d) * Math.max(change, Math.min(1, d) * height);
                    drift[i] = Math.hypot(drift[i], Double.isNaN(off) ? 0 : off);
                }
            }
        }
        return drift;
    }

    /**
     * A transform is level beyond its range, where the truth may go on. So η may be off by its change over as long a way back
     * into the range, and in proportion beyond one width.
     */
    private double[] heldBack(Block block) {
        double[] off = new double[block.rows()];
        Map<Integer, List<Transform>> held = model.predictor().summands().stream()
                .flatMap(summand -> summand.transforms().stream())
                .filter(transform -> transform.feature() < lowest.length)
                .collect(Collectors.groupingBy(Transform::feature, LinkedHashMap::new, Collectors.toList()));
        for (Map.Entry<Integer, List<Transform>> column : held.entrySet()) {
            int k = column.getKey();
            double low = Math.min(
                    lowest[k],
                    column.getValue().stream()
                            .mapToDouble(Transform::lowest)
                            .max()
                            .orElseThrow());
            double high = Math.max(
                    highest[k],
                    column.getValue().stream()
                            .mapToDouble(Transform::highest)
                            .min()
                            .orElseThrow());
            double[] values = Features.of(block).column(k, 0, off.length);
            for (int i = 0; i < off.length; i++) {
                if (values[i] < low || values[i] > high) {
                    double d = distance(values[i], low, high);
                    double back = Math.min(1, d) * (high - low);
                    RowIndices row =
                            new RowIndices(model.predictor(), Features.of(block.select(new int[] {i}, 1, 0)), 1);
                    double[] inside = row.predictor(row.column(k).at(values[i] < low ? low + back : high - back));
                    off[i] = Math.hypot(off[i], Math.max(1, d) * Dense.distance(inside, row.predictor(row.own())));
                }
            }
        }
        return off;
    }

    private static double[] along(Curve curve, TermSummary range) {
        double[] z = new double[CURVE_POINTS];
        Arrays.setAll(z, p -> range.lowest() + (range.highest() - range.lowest()) * p / (CURVE_POINTS - 1));
        return curve.values(z);
    }

    /** A range of one value is taken to be as wide as that value is large, and at least 1. */
    private static double distance(double value, double lowest, double highest) {
        double width = highest > lowest ? highest - lowest : Math.max(1, Math.abs(lowest));
        return Math.min(Double.MAX_VALUE, Math.max(lowest - value, value - highest) / width);
    }
}
