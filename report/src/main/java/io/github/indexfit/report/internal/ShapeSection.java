package io.github.indexfit.report.internal;

import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.likelihood.FamilyDescription;
import io.github.indexfit.internal.model.ColumnEffects;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.model.Summary;
import io.github.indexfit.internal.term.Transform;
import io.github.indexfit.report.internal.aggregate.PlotRange;
import io.github.indexfit.report.internal.chart.Axis;
import io.github.indexfit.report.internal.chart.Chart;
import io.github.indexfit.report.internal.chart.Marks;
import io.github.indexfit.report.internal.chart.Palette;
import io.github.indexfit.report.internal.chart.Style;
import io.github.indexfit.report.internal.page.HtmlTable;
import io.github.indexfit.report.internal.page.NumberText;
import io.github.indexfit.report.internal.page.Page;
import java.util.List;

/** What a model has besides its terms: transforms, its subspace, and the candidates that it weighed. */
record ShapeSection(FittedModel model, Rows rows, Wording words) {
    private static final int MOST_TRANSFORMS = 12;

    private static final int STEPS = 120;

    void addTo(Page page) {
        transforms(page);
        new SubspaceSection(model, rows, words).addTo(page);
        if (!model.summary().candidates().isEmpty()) {
            candidates(page);
        }
    }

    private void transforms(Page page) {
        List<Transform> transforms = ColumnEffects.transforms(model);
        if (transforms.isEmpty()) {
            return;
        }
        page.heading("The columns' transforms");
        page.note(
                "The weights multiply these curves, and not the columns themselves. A curve stays level beyond its ends. Dots mark its knots, which lie where the rows do."
                        + (transforms.size() > MOST_TRANSFORMS
                                ? " Shown: the leading " + MOST_TRANSFORMS + " of " + transforms.size() + "."
                                : ""));
        page.smallFigures(transforms.stream()
                .limit(MOST_TRANSFORMS)
                .map(transform -> {
                    double[] x = new PlotRange(transform.lowest(), transform.highest()).steps(STEPS);
                    double[] knots = transform.curve().basis().knots();
                    Chart chart = new Chart(Axis.linear(""), Axis.linear("transformed"))
                            .add(Marks.line(x, transform.values(x), Style.of(Palette.BLUE)))
                            .add(Marks.points(knots, transform.values(knots), Style.of(Palette.BLUE)));
                    return Page.figure(
                            chart.title(words.feature(transform.feature()))
                                    .size(Chart.THIRD, 160)
                                    .svg(),
                            "");
                })
                .toList());
    }

    private void candidates(Page page) {
        FamilyDescription.Score score = model.likelihood().description().score();
        HtmlTable table = new HtmlTable("Candidate", "Weight", "Held-out R²", score.title());
        for (Summary.Candidate candidate : model.summary().candidates()) {
            table.row(
                    Wording.name(candidate.name()),
                    candidate.weight() > 0 ? NumberText.percent(candidate.weight()) : "dropped",
                    NumberText.significant(candidate.heldOut().r2(), 3),
                    NumberText.brief(score.of(candidate.heldOut().deviance())));
        }
        page.heading("The candidates");
        page.add(table.element());
        page.note(model.summary().againstSingleIndex());
    }
}
