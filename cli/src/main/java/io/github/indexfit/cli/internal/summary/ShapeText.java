package io.github.indexfit.cli.internal.summary;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.model.ColumnEffects;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.model.SubspaceSummary;
import io.github.indexfit.internal.model.Summary;
import io.github.indexfit.internal.model.TermSummary;
import io.github.indexfit.internal.term.Transform;
import io.github.indexfit.io.internal.cells.CellWords;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** What a model has besides its terms: transforms, its subspace, and the candidates that it weighed. Each may be empty. */
final class ShapeText {
    private static final int MOST_PLOTS = 4;
    private static final int MOST_DIRECTIONS = 4;
    private static final int MOST_COLUMNS = 5;

    /** A smaller entry of a unit vector has under 1% of its squared length. */
    private static final double LEAST_ENTRY = 0.1;

    private ShapeText() {}

    /** Those of the most important columns are drawn. */
    static List<String> transforms(FittedModel model, ShortNames names) {
        List<Transform> transforms = ColumnEffects.transforms(model);
        List<String> lines = new ArrayList<>();
        for (Transform transform : transforms.subList(0, Math.min(MOST_PLOTS, transforms.size()))) {
            String name = names.of(model.inputNames().get(transform.feature()));
            double[] x = new double[TextPlot.COLUMNS];
            Arrays.setAll(x, c -> TextPlot.at(c, transform.lowest(), transform.highest()));
            lines.addAll(List.of(
                    "",
                    "Transform of " + name + ": its weights multiply this curve, which stays level beyond its ends"));
            lines.addAll(TextPlot.of(transform.values(x), transform.lowest(), transform.highest(), 5, name));
        }
        lines.addAll(Prose.rest(transforms.size() - MOST_PLOTS, "more transforms"));
        return lines;
    }

    /** A single index has said its one direction already. */
    static List<String> subspace(FittedModel model, ShortNames names) {
        SubspaceSummary subspace = model.summary().inference().subspace();
        if (subspace == null || subspace.dimension() == 0 || model.predictor().bends() < 2) {
            return List.of();
        }
        List<String> columns = SubspaceSummary.columns(model.schema());
        List<String> lines = new ArrayList<>(List.of(
                "",
                "Subspace: the prediction changes along " + CellWords.count(subspace.dimension(), "direction")
                        + " of the standardised numbers"));
        double sum = Arrays.stream(subspace.eigenvalues()).sum();
        int shown = Math.min(
                MOST_DIRECTIONS,
                Math.min(subspace.dimension(), subspace.vectors().size()));
        for (int m = 0; m < shown; m++) {
            double[] vector = subspace.vectors().get(m);
            int[] leading = Dense.largest(Arrays.stream(vector).map(Math::abs).toArray(), MOST_COLUMNS);
            lines.addAll(Prose.list(
                    String.format(Locale.ROOT, "  %6s  ", Figures.percent(subspace.eigenvalues()[m] / sum)),
                    Arrays.stream(leading)
                            .filter(k -> k == leading[0] || Math.abs(vector[k]) >= LEAST_ENTRY)
                            .mapToObj(k -> names.of(columns.get(k)) + " " + Figures.fixed(vector[k], 2))
                            .toList(),
                    ""));
        }
        lines.addAll(Prose.rest(subspace.dimension() - shown, "weaker"));
        SubspaceSummary.Stability stability = subspace.stability();
        if (stability != null && subspace.dimension() <= stability.distances().length) {
            double angle = Math.toDegrees(Math.asin(stability.distances()[subspace.dimension() - 1]));
            lines.add("  Replicates of the fit: " + Figures.percent(stability.sameDimension())
                    + " have this dimension, and their span is off by " + Figures.fixed(angle, 1) + " degrees.");
        }
        return lines;
    }

    /** The length scales of the first few terms on a grid. */
    static List<String> grid(FittedModel model) {
        List<String> lines = new ArrayList<>();
        for (int j = 0; j < Math.min(MOST_DIRECTIONS, model.indices().size()); j++) {
            TermSummary.Filter filter = model.summary().terms().get(j).filter();
            if (filter != null) {
                lines.add("  term " + (j + 1) + ": "
                        + String.join(
                                ", ",
                                Arrays.stream(filter.lengthScales())
                                        .mapToObj(length -> Figures.fixed(length, 1))
                                        .toList()));
            }
        }
        if (!lines.isEmpty()) {
            lines.addAll(
                    0,
                    List.of(
                            "",
                            "Length scales of the smooth weights along each axis, in cells; --report draws the filters"));
        }
        return lines;
    }

    static List<String> candidates(FittedModel model) {
        Summary summary = model.summary();
        if (summary.candidates().isEmpty()) {
            return List.of();
        }
        ScoresText table = new ScoresText(model.likelihood());
        summary.candidates()
                .forEach(candidate -> table.add(
                        candidate.name()
                                + (candidate.weight() > 0 ? ", " + Figures.percent(candidate.weight()) : ", dropped"),
                        candidate.heldOut()));
        List<String> lines = new ArrayList<>(
                List.of("", "Candidates, with their weights in the model and their own held-out scores"));
        lines.addAll(table.lines());
        lines.add("  " + summary.againstSingleIndex());
        return lines;
    }
}
