package io.github.indexfit.cli.internal.summary;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.term.IndexTerm;
import java.util.ArrayList;
import java.util.List;

/** What stands in for the effects of a model that has none, as in file format 1: the mean slope along each feature. */
final class SlopesText {
    private static final int MOST_SHOWN = 15;

    private SlopesText() {}

    /** A section, or nothing if no feature has a slope. */
    static List<String> of(FittedModel model, ShortNames names) {
        double[] slopes = model.summary().effects();
        double[] strengths = new double[model.inputNames().size()];
        for (int j = 0; j < model.indices().size(); j++) {
            IndexTerm term = model.indices().get(j);
            double[] sizes = TermWeights.of(model, j).sizes();
            for (int k = 0; k < sizes.length; k++) {
                strengths[term.support()[k]] = Math.max(strengths[term.support()[k]], sizes[k]);
            }
        }
        List<String> features = model.schema().featureNames();
        TextTable table = new TextTable().row("", "avg. slope");
        int count = 0;
        for (int k : Dense.largest(strengths, strengths.length)) {
            if (k < slopes.length && Math.abs(slopes[k]) > 0 && count++ < MOST_SHOWN) {
                table.row(names.of(features.get(k)), Figures.of(slopes[k]));
            }
        }
        if (count == 0) {
            return List.of();
        }
        List<String> lines = new ArrayList<>(List.of("", "Mean slope of the prediction along each feature"));
        lines.addAll(table.lines());
        lines.addAll(Prose.rest(count - MOST_SHOWN, "more"));
        lines.add(
                "  For a level or a 0/1 feature, a slope is not the change between its values, and may be far from it.");
        lines.add("  This model file holds no effects, importances or tests. Fit again to get them.");
        return lines;
    }
}
