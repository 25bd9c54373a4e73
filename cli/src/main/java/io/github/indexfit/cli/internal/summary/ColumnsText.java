package io.github.indexfit.cli.internal.summary;

import io.github.indexfit.cli.internal.shell.Printable;
import io.github.indexfit.internal.model.ColumnEffects;
import io.github.indexfit.internal.model.Contrast;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.model.InputColumns;
import io.github.indexfit.internal.model.LinearEffects;
import io.github.indexfit.io.internal.cells.CellWords;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The columns in order of importance, with their tests, their effects, and any odds or rate ratios. */
final class ColumnsText {
    private static final int LONGEST_TABLE = 20;
    private static final int SHORTENED_TABLE = 15;
    /** The lines that columns and their levels share. */
    private static final int LINES = 28;

    private static final int MOST_RATIOS = 20;
    private static final int MOST_UNUSED = 5;
    private static final int LONGEST_IN_PAIR = 19;
    private static final double LEVEL = 0.95;

    private final FittedModel model;
    private final ShortNames names;
    private final int output;
    private final List<ColumnEffects> ranked;
    private final List<ColumnEffects> shown;
    private final boolean errors;

    /** With the effects on one output. */
    ColumnsText(FittedModel model, int output, ShortNames names) {
        this.model = model;
        this.names = names;
        this.output = output;
        ranked = ColumnEffects.ranked(model, output);
        int count = ranked.size() > LONGEST_TABLE ? SHORTENED_TABLE : ranked.size();
        shown = ColumnEffects.abridged(ranked.subList(0, count), LINES - count);
        boolean any = false;
        for (ColumnEffects column : shown) {
            any |= !Double.isNaN(column.summary().pValue());
            for (Contrast effect : column.shown()) {
                any |= !Double.isNaN(effect.standardError());
            }
        }
        errors = any;
    }

    /** A section, or nothing if the model uses no column. The last of several explains them all. */
    List<String> effects(String response, boolean last) {
        List<String> lines = new ArrayList<>();
        if (shown.isEmpty()) {
            return lines;
        }
        TextTable table = errors
                ? new TextTable().row("", "importance", "joint p", "effect", "std. error", "95% from", "to", "p-value")
                : new TextTable().row("", "importance", "effect");
        for (ColumnEffects column : shown) {
            add(table, column);
        }
        lines.addAll(List.of("", "Columns by importance, and their effects on " + response));
        lines.addAll(table.lines());
        if (shown.size() < ranked.size()) {
            double rest = 0;
            for (ColumnEffects column : ranked.subList(shown.size(), ranked.size())) {
                rest += column.summary().importance();
            }
            lines.add("  ... and " + (ranked.size() - shown.size()) + " more columns, with " + Figures.percent(rest)
                    + " of the importance; --json lists all.");
        }
        if (!last) {
            return lines;
        }
        lines.addAll(unused());
        lines.add("  An effect is the mean change in the prediction for one more unit, or between the values named.");
        lines.add(
                errors
                        ? "  joint p tests that the column plays no part at all. Where a link turns, effects may cancel."
                        : "  This fit has no standard errors or tests.");
        return lines;
    }

    /** A section with exp(coefficient) for each listed effect that has one, or nothing. */
    List<String> ratios() {
        String ratio = model.likelihood().description().ratioName();
        if (ratio == null) {
            return List.of();
        }
        TextTable table =
                errors ? new TextTable().row("", ratio, "95% from", "to", "p-value") : new TextTable().row("", ratio);
        LinearEffects coefficients = new LinearEffects(model);
        int listed = 0;
        int all = 0;
        for (int at = 0; at < ranked.size(); at++) {
            for (Contrast effect : ranked.get(at).effects()) {
                Contrast coefficient = coefficients.of(effect);
                if (coefficient != null) {
                    all++;
                    if (listed < MOST_RATIOS
                            && (at >= shown.size() || shown.get(at).shown().contains(effect))) {
                        table.row(ratioCells(coefficient));
                        listed++;
                    }
                }
            }
        }
        List<String> lines = new ArrayList<>();
        if (listed > 0) {
            lines.add("");
            lines.add(ratio.substring(0, 1).toUpperCase(Locale.ROOT) + ratio.substring(1) + "s"
                    + (model.likelihood().predictors() > 1
                            ? " for " + names.of(model.schema().outputNames().get(output)) + " against "
                                    + names.of(model.schema().outputNames().get(0))
                            : "")
                    + ", exp(coefficient), of the columns that enter linearly");
            lines.addAll(table.lines());
            lines.addAll(Prose.rest(all - listed, "more"));
        }
        return lines;
    }

    /** A column's first effect shares its line where it can. */
    private void add(TextTable table, ColumnEffects column) {
        String name = names.of(column.summary().name());
        List<Contrast> below = column.shown();
        List<String> figures = List.of();
        if (!column.hasLevels() && !below.isEmpty()) {
            Contrast first = below.get(0);
            String labelled = label(first.change());
            if (Printable.width(labelled) <= ShortNames.LONGEST
                    || first.change().isSlope()) {
                name = labelled;
                figures = figures(first);
                below = below.subList(1, below.size());
            }
        }
        List<String> cells =
                new ArrayList<>(List.of(name, Figures.percent(column.summary().importance())));
        if (errors) {
            cells.add(Figures.pValue(column.summary().pValue()));
        }
        cells.addAll(figures);
        table.row(cells);
        if (column.hasLevels()) {
            table.remark(levels(column));
        }
        for (Contrast effect : below) {
            String change = column.hasLevels()
                    ? names.of(ColumnEffects.destination(effect.change()))
                    : between(effect.change());
            List<String> level = new ArrayList<>(errors ? List.of("  " + change, "", "") : List.of("  " + change, ""));
            level.addAll(figures(effect));
            table.row(level);
        }
    }

    private String levels(ColumnEffects column) {
        int count = column.effects().size();
        int listed = column.shown().size();
        String levels = " levels vs "
                + names.of(ColumnEffects.origin(column.effects().get(0).change()));
        if (listed == 0) {
            return count + levels + "; see --json";
        }
        return (listed < count ? "the " + listed + " strongest of " : "") + count + levels + ":";
    }

    private String label(Contrast.Change change) {
        return names.of(change.column()) + (change.isSlope() ? "" : " (" + between(change) + ")");
    }

    private String between(Contrast.Change change) {
        return names.of(ColumnEffects.destination(change), LONGEST_IN_PAIR) + " vs "
                + names.of(ColumnEffects.origin(change), LONGEST_IN_PAIR);
    }

    private List<String> figures(Contrast effect) {
        if (!errors) {
            return List.of(Figures.of(effect.estimate()));
        }
        List<String> cells = Figures.withInterval(effect.estimate(), effect.standardError(), effect.margin(LEVEL));
        cells.add(Figures.pValue(effect.pValue()));
        return cells;
    }

    private List<String> ratioCells(Contrast coefficient) {
        List<String> cells = new ArrayList<>(List.of(label(coefficient.change())));
        // A ratio for one dollar may differ from 1 only in its sixth digit.
        double step = errors && coefficient.standardError() > 0 ? coefficient.standardError() : coefficient.estimate();
        double margin = coefficient.margin(LEVEL);
        for (double shift : errors ? new double[] {0, -margin, margin} : new double[] {0}) {
            double ratio = Math.exp(coefficient.estimate() + shift);
            cells.add(Figures.apart(ratio, ratio * Math.max(1e-7, Math.abs(step))));
        }
        if (errors) {
            cells.add(Figures.pValue(coefficient.pValue()));
        }
        return cells;
    }

    private List<String> unused() {
        InputColumns inputs = new InputColumns(model);
        List<String> unused = new ArrayList<>();
        for (int c = 0; c < model.schema().columns().size(); c++) {
            if (!inputs.isUsed(c)) {
                unused.add(names.of(model.schema().columns().get(c).name()));
            }
        }
        if (unused.size() > MOST_UNUSED) {
            return List.of("  The model does not use " + CellWords.count(unused.size(), "other column") + ".");
        }
        return unused.isEmpty() ? List.of() : Prose.list("  The model does not use ", unused, ".");
    }
}
