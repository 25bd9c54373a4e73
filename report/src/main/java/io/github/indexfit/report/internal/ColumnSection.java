package io.github.indexfit.report.internal;

import io.github.indexfit.internal.model.ColumnEffects;
import io.github.indexfit.internal.model.Contrast;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.model.LinearEffects;
import io.github.indexfit.report.internal.page.Element;
import io.github.indexfit.report.internal.page.HtmlTable;
import io.github.indexfit.report.internal.page.NumberText;
import io.github.indexfit.report.internal.page.Page;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The columns by importance, with their tests, their effects, and any odds or rate ratios. */
final class ColumnSection {
    private static final int MOST_COLUMNS = 20;
    private static final int ROWS = 30;
    /** The folded table holds this many columns, and this many levels. */
    private static final int MOST_FOLDED = 150;

    private static final double LEVEL = 0.95;

    private final FittedModel model;
    private final List<ColumnEffects> ranked;
    private final Wording words;
    private final boolean errors;

    ColumnSection(FittedModel model, List<ColumnEffects> ranked, Wording words) {
        this.model = model;
        this.ranked = ranked;
        this.words = words;
        errors = ranked.stream()
                .anyMatch(column -> !Double.isNaN(column.summary().pValue())
                        || column.effects().stream().anyMatch(effect -> !Double.isNaN(effect.standardError())));
    }

    void addTo(Page page) {
        if (ranked.isEmpty()) {
            return;
        }
        List<ColumnEffects> leading = Ranking.first(ranked, MOST_COLUMNS);
        List<ColumnEffects> shown = ColumnEffects.abridged(leading, ROWS - leading.size());
        List<ColumnEffects> folded = ColumnEffects.abridged(Ranking.first(ranked, MOST_FOLDED), MOST_FOLDED);
        int unused = model.schema().columns().size() - ranked.size();
        page.heading(words.heading("What matters"));
        page.add(effects(shown));
        page.note("Importance is a column's share of the squared change in "
                + (model.likelihood().range().classes() > 0 ? "the predicted probabilities" : words.predictor())
                + " when each column in turn is shuffled. "
                + "An effect is the mean change in " + words.thePrediction() + ", with the other columns held still. "
                + "Where a curve both rises and falls, an important column can have an effect near 0. "
                + (errors
                        ? "The joint p-value tests that the column plays no part at all."
                        : "This fit has no standard errors or tests.")
                + (unused > 0 ? " The model does not use " + NumberText.count(unused, "other column") + "." : ""));
        int all = count(ranked);
        if (count(shown) < count(folded)) {
            page.folded(
                    count(folded) == all
                            ? "All " + NumberText.count(all, "effect")
                            : count(folded) + " of the " + NumberText.count(all, "effect")
                                    + "; the model file holds them all",
                    effects(folded));
        }
        ratios(page, folded);
    }

    private static int count(List<ColumnEffects> columns) {
        return columns.stream().mapToInt(column -> column.shown().size()).sum();
    }

    private Element effects(List<ColumnEffects> columns) {
        HtmlTable table = errors
                ? new HtmlTable(
                        "Column", "Importance", "Joint p", "Change", "Effect", "Std. error", "95% interval", "p-value")
                : new HtmlTable("Column", "Importance", "Change", "Effect");
        double most = ranked.get(0).summary().importance();
        for (ColumnEffects column : columns) {
            List<List<String>> lines = new ArrayList<>();
            column.shown().forEach(effect -> lines.add(figures(effect)));
            int hidden = column.effects().size() - column.shown().size();
            if (hidden > 0) {
                lines.add(List.of(NumberText.count(hidden, lines.isEmpty() ? "level" : "more level") + " vs "
                        + Wording.name(
                                ColumnEffects.origin(column.effects().get(0).change()))));
            }
            double importance = column.summary().importance();
            List<Element> lead = new ArrayList<>(List.of(
                    HtmlTable.cell(Wording.name(column.summary().name())),
                    HtmlTable.bar(NumberText.percent(importance), importance / most)));
            if (errors) {
                lead.add(HtmlTable.cell(NumberText.pValue(column.summary().pValue())));
            }
            table.group(lead, lines);
        }
        return table.element();
    }

    private List<String> figures(Contrast effect) {
        double estimate = effect.estimate();
        if (!errors) {
            return List.of(change(effect), NumberText.brief(estimate));
        }
        double error = effect.standardError();
        double margin = effect.margin(LEVEL);
        return List.of(
                change(effect),
                NumberText.asKnown(estimate, error),
                NumberText.asKnown(error, error),
                NumberText.interval(estimate - margin, estimate + margin, error),
                NumberText.pValue(effect.pValue()));
    }

    private void ratios(Page page, List<ColumnEffects> columns) {
        String ratio = model.likelihood().description().ratioName();
        List<Contrast> listed = columns.stream()
                .flatMap(column -> column.shown().stream())
                .map(new LinearEffects(model)::of)
                .filter(Objects::nonNull)
                .toList();
        if (ratio == null || listed.isEmpty()) {
            return;
        }
        HtmlTable table = new HtmlTable("Column", "Change", Wording.capitalised(ratio), "95% interval", "p-value");
        for (Contrast coefficient : listed) {
            double value = Math.exp(coefficient.estimate());
            double factor = Math.exp(coefficient.margin(LEVEL));
            // A ratio for one dollar may differ from 1 only in its sixth digit.
            double step = coefficient.standardError() > 0 ? coefficient.standardError() : coefficient.estimate();
            int digits = (int) Math.max(3, Math.min(9, 3 - Math.log10(Math.abs(step))));
            table.row(
                    Wording.name(coefficient.change().column()),
                    change(coefficient),
                    NumberText.significant(value, digits),
                    Double.isNaN(factor)
                            ? NumberText.UNDEFINED
                            : NumberText.significant(value / factor, digits) + " to "
                                    + NumberText.significant(value * factor, digits),
                    NumberText.pValue(coefficient.pValue()));
        }
        String title = Wording.capitalised(ratio) + "s"
                + (model.likelihood().predictors() > 1
                        ? " against "
                                + Wording.name(model.schema().outputNames().get(0)) + ","
                        : "")
                + " of the columns that enter linearly";
        if (listed.size() > ROWS) {
            page.folded(title, table.element());
        } else {
            page.add(Element.of("h3", title)).add(table.element());
        }
    }

    private static String change(Contrast contrast) {
        Contrast.Change change = contrast.change();
        return change.isSlope()
                ? "per unit"
                : Wording.name(ColumnEffects.destination(change)) + " vs " + Wording.name(ColumnEffects.origin(change));
    }
}
