package io.github.indexfit.internal.model;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.term.Transform;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One column with its effects, as the text summary and the report list them.
 *
 * @param position its place in the schema
 * @param effects all of them, with that of its gaps last
 * @param shown those that there is room for, in the same order
 */
public record ColumnEffects(int position, ColumnSummary summary, List<Contrast> effects, List<Contrast> shown) {
    /** A column with at most this many effects is listed whole, while there is room. */
    private static final int FEW = 5;

    /** The columns that the model uses, most important first; none if it has no {@link Inference}. */
    public static List<ColumnEffects> ranked(FittedModel model) {
        return ranked(model, 0);
    }

    /** With their effects on one output. */
    public static List<ColumnEffects> ranked(FittedModel model, int output) {
        String response = model.schema().outputNames().get(output);
        Inference inference = model.summary().inference();
        Map<String, List<Contrast>> byColumn = new HashMap<>();
        for (List<Contrast> contrasts : List.of(inference.effects().list(), inference.gapEffects())) {
            for (Contrast contrast : contrasts) {
                if (contrast.change().response() == null
                        || response.equals(contrast.change().response())) {
                    byColumn.computeIfAbsent(contrast.change().column(), name -> new ArrayList<>())
                            .add(contrast);
                }
            }
        }
        InputColumns inputs = new InputColumns(model);
        List<ColumnEffects> ranked = new ArrayList<>();
        for (int c = 0; c < inference.columns().size(); c++) {
            ColumnSummary column = inference.columns().get(c);
            List<Contrast> effects = byColumn.getOrDefault(column.name(), List.of());
            if (inputs.isUsed(c)) {
                ranked.add(new ColumnEffects(c, column, effects, effects));
            }
        }
        ranked.sort(Comparator.comparingDouble(column -> -column.importance()));
        return ranked;
    }

    /**
     * The same columns with about {@code room} levels and gaps among them. Room goes to the important columns first,
     * and a column of many levels gets 2 and its importance's share, so that idle levels crowd out nothing.
     */
    public static List<ColumnEffects> abridged(List<ColumnEffects> ranked, int room) {
        int wanted = 0;
        for (ColumnEffects column : ranked) {
            wanted += column.hasLevels() ? column.effects.size() : 0;
        }
        if (wanted <= room) {
            return ranked;
        }
        List<ColumnEffects> abridged = new ArrayList<>();
        int left = room;
        for (ColumnEffects column : ranked) {
            if (column.hasLevels()) {
                int count = column.effects.size();
                int due = count <= FEW ? count : Math.min(count, 2 + (int) (room * column.importance()));
                abridged.add(column.clearest(Math.min(left, due)));
                left -= Math.min(left, due);
            } else {
                abridged.add(column);
            }
        }
        return abridged;
    }

    /** The level or value that a change leads to. Not for a slope. */
    public static String destination(Contrast.Change change) {
        return change.level() != null ? change.level() : plain(change.to());
    }

    /** The level or value that a change starts from. Not for a slope. */
    public static String origin(Contrast.Change change) {
        if (change.reference() != null) {
            return change.reference();
        }
        return Double.isNaN(change.from()) ? "the mean" : plain(change.from());
    }

    /** Whether it is a category with more than one effect. They all have the same reference. */
    public boolean hasLevels() {
        return effects.size() > 1 && effects.get(0).change().reference() != null;
    }

    private double importance() {
        return Double.isNaN(summary.importance()) ? 0 : summary.importance();
    }

    /** Keeps the effects with the most standard errors from 0, or the largest if any has none. */
    private ColumnEffects clearest(int count) {
        boolean errors = effects.stream().allMatch(effect -> effect.standardError() > 0);
        double[] sizes = effects.stream()
                .mapToDouble(effect -> Math.abs(effect.estimate()) / (errors ? effect.standardError() : 1))
                .map(size -> Double.isNaN(size) ? 0 : size)
                .toArray();
        List<Contrast> kept = Arrays.stream(Dense.largest(sizes, count))
                .sorted()
                .mapToObj(effects::get)
                .toList();
        return new ColumnEffects(position, summary, effects, kept);
    }

    /** One of a number's two values, as a person would have typed it. */
    public static String plain(double value) {
        BigDecimal exact = BigDecimal.valueOf(value).round(new MathContext(12)).stripTrailingZeros();
        return Math.abs(exact.scale()) > 12 ? exact.toString() : exact.toPlainString();
    }

    /** The model's own learned transforms, with those of the most important columns first. */
    public static List<Transform> transforms(FittedModel model) {
        InputColumns inputs = new InputColumns(model);
        List<ColumnSummary> columns = model.summary().inference().columns();
        return model.predictor().learnedTransforms().stream()
                .sorted(Comparator.comparingDouble(transform -> columns.isEmpty()
                        ? 0
                        : -columns.get(inputs.columnOf(transform.feature())).importance()))
                .toList();
    }
}
