package io.github.indexfit.cli.internal.summary;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.model.TermSummary;
import io.github.indexfit.internal.term.IndexTerm;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One term's weights for display: standardised, or in the file's units if the model file holds no others. */
record TermWeights(int[] support, double[] weights, double @Nullable [] errors, boolean standardised) {
    private static final int LONGEST_TABLE = 12;
    private static final int SHORTENED_TABLE = 8;
    private static final int LONGEST_LIST = 6;

    static TermWeights of(FittedModel model, int j) {
        IndexTerm term = model.indices().get(j);
        TermSummary known = model.summary().terms().get(j);
        TermSummary.Standardized scaled = known.standardized();
        return scaled == null
                ? new TermWeights(term.support(), term.weights(), known.standardErrors(), false)
                : new TermWeights(term.support(), scaled.weights(), scaled.standardErrors(), true);
    }

    /**
     * What ranks the weights. Those in the file's units compare only by their standard errors from 0, and one that lacks
     * an error comes first, since it may be the strongest.
     */
    double[] sizes() {
        double[] sizes = new double[weights.length];
        for (int k = 0; k < sizes.length; k++) {
            double size = Math.abs(standardised || errors == null ? weights[k] : weights[k] / errors[k]);
            sizes[k] = Double.isNaN(size) ? Double.POSITIVE_INFINITY : size;
        }
        return sizes;
    }

    /** A line for each weight: in the table's order if they are few, else the leading ones. */
    List<String> table(List<String> features, ShortNames names) {
        TextTable table = errors == null
                ? new TextTable().row("", "weight")
                : new TextTable().row("", "weight", "std. error", "95% from", "to");
        int[] shown =
                weights.length <= LONGEST_TABLE ? Dense.range(weights.length) : Dense.largest(sizes(), SHORTENED_TABLE);
        for (int k : shown) {
            List<String> cells = new ArrayList<>(List.of(names.of(features.get(support[k]))));
            cells.addAll(
                    errors == null
                            ? List.of(Figures.of(weights[k]))
                            : Figures.withInterval(weights[k], errors[k], Statistics.NORMAL_975 * errors[k]));
            table.row(cells);
        }
        List<String> lines = table.lines();
        lines.addAll(Prose.rest(weights.length - shown.length, lesser()));
        return lines;
    }

    /** The leading weights on a line or two, as in "cement 0.812 (0.021), water -0.598 (0.030)". */
    List<String> list(List<String> features, ShortNames names) {
        List<String> items = new ArrayList<>();
        for (int k : Dense.largest(sizes(), Math.min(weights.length, LONGEST_LIST))) {
            double error = errors == null ? Double.NaN : errors[k];
            items.add(names.of(features.get(support[k])) + " " + Figures.asKnown(weights[k], error)
                    + (Double.isNaN(error) ? "" : " (" + Figures.asKnown(error, error) + ")"));
        }
        if (items.size() < weights.length) {
            items.add("and " + (weights.length - items.size()) + " " + lesser());
        }
        return Prose.list("  ", items, "");
    }

    private String lesser() {
        return standardised || errors == null ? "smaller" : "less clear";
    }
}
