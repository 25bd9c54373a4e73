package io.github.indexfit.report.internal;

import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.model.Summary;
import io.github.indexfit.internal.spec.ModelKind;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.report.internal.chart.Axis;
import io.github.indexfit.report.internal.chart.Chart;
import io.github.indexfit.report.internal.chart.Marks;
import io.github.indexfit.report.internal.chart.Style;
import io.github.indexfit.report.internal.page.Element;
import io.github.indexfit.report.internal.page.HtmlTable;
import io.github.indexfit.report.internal.page.NumberText;
import io.github.indexfit.report.internal.page.Page;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** How the starts fared, and how the loss changed with the model's size. */
record SearchSection(FittedModel model) {
    private static final int MOST_STARTS = 10;
    private static final int MOST_STEPS = 200;
    private static final double SAME_INDEX = 0.99;

    void addTo(Page page) {
        List<Element> figures = new ArrayList<>();
        if (!model.summary().starts().isEmpty()) {
            figures.addAll(starts());
        }
        if (model.summary().path().size() > 1) {
            figures.add(path());
        }
        page.heading("The search");
        page.paragraph("The fit " + (model.summary().converged() ? "converged" : "did not converge")
                + ". It read the rows " + NumberText.count(model.summary().passes(), "time") + "." + agreement());
        page.figures(figures);
    }

    private String agreement() {
        List<Summary.Start> starts = model.summary().starts();
        long agreeing =
                starts.stream().filter(start -> start.overlap() >= SAME_INDEX).count();
        return starts.size() < 2 || agreeing == 0
                ? ""
                : " Of " + starts.size() + " starts, " + agreeing + " reached the winning index, to a correlation of "
                        + SAME_INDEX + ".";
    }

    private List<Element> starts() {
        List<Summary.Start> all = model.summary().starts();
        List<Summary.Start> shown = Ranking.first(all, MOST_STARTS);
        HtmlTable table = new HtmlTable("Start", "Loss", "Correlation with the winner");
        for (Summary.Start start : shown) {
            table.row(Wording.name(start.name()), NumberText.brief(start.loss()), NumberText.brief(start.overlap()));
        }
        Chart chart = DotPlot.bars(
                "Loss, as a share of a constant's",
                shown.stream().map(Summary.Start::name).toList(),
                shown.stream().mapToDouble(Summary.Start::loss).toArray());
        String caption = "Where each start ended; shorter is better."
                + (shown.size() < all.size() ? " Shown: the best " + shown.size() + " of " + all.size() + "." : "");
        return List.of(Page.figure(chart.svg(), caption), table.element());
    }

    private Element path() {
        boolean network = model.kind() == ModelKind.NETWORK;
        List<Summary.PathPoint> all = model.summary().path();
        int shown = Math.min(MOST_STEPS, all.size());
        List<Summary.PathPoint> steps = IntStream.range(0, shown)
                .mapToObj(i -> all.get((int) ((long) i * (all.size() - 1) / (shown - 1))))
                .toList();
        boolean byWeights = network
                || steps.stream().map(Summary.PathPoint::terms).distinct().count() == 1;
        double[] sizes = steps.stream()
                .mapToDouble(step -> byWeights ? step.weights() : step.terms())
                .toArray();
        double[] losses = steps.stream().mapToDouble(Summary.PathPoint::loss).toArray();
        String size = byWeights ? "Weights that are not 0" : "Indices";
        String loss = model.likelihood().description().devianceTitle() + " in training";
        List<IndexTerm> terms = model.indices().stream()
                .filter(term -> !term.curve().isLinear())
                .toList();
        int chosen = terms.stream()
                .mapToInt(term -> byWeights ? term.support().length : 1)
                .sum();
        Chart chart = new Chart(
                        spansDecades(sizes) ? Axis.log(size) : Axis.whole(size),
                        spansDecades(losses) ? Axis.log(loss) : Axis.linear(loss))
                .add(Marks.upright(chosen, Style.guide().labelled("this model")))
                .add(Marks.series(sizes, losses, Style.series(0, "models tried")));
        return Page.figure(
                chart.svg(),
                byWeights
                        ? "The pruning path, which runs from right to left. The loss climbs once weights that matter are cut."
                        : "The loss as indices were added.");
    }

    private static boolean spansDecades(double[] values) {
        double least = Arrays.stream(values).min().orElse(0);
        return least > 0 && Arrays.stream(values).max().orElse(0) > 20 * least;
    }
}
