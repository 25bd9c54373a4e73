package io.github.indexfit.cli.internal.summary;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.model.LinearEffects;
import io.github.indexfit.internal.model.TermSummary;
import io.github.indexfit.internal.spec.ModelKind;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Notation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The terms of a model: their weights and links. Of many terms, those with the most variance are shown. */
final class TermsText {
    private static final int MOST_INDICES = 5;
    private static final int MOST_PLOTS = 3;
    private static final int MOST_NEURONS = 10;

    private static final Notation NOTATION = new Notation() {
        @Override
        public String number(double value) {
            return Figures.of(value);
        }

        @Override
        public String added(double value) {
            return Figures.added(value);
        }
    };

    private final FittedModel model;
    private final List<IndexTerm> terms;
    private final List<String> features;
    private final ShortNames names;
    private final String response;
    private final String predictor;
    private final List<String> lines = new ArrayList<>();

    private TermsText(FittedModel model, ShortNames names, String response) {
        this.model = model;
        this.terms = model.indices();
        this.features = model.inputNames();
        this.names = names;
        this.response = response;
        this.predictor = model.likelihood().description().symbolFor(response);
    }

    static List<String> of(FittedModel model, ShortNames names, String response) {
        TermsText text = new TermsText(model, names, response);
        text.lines.add("");
        if (text.terms.size() == 1
                && model.kind().hasOneIndex()
                && model.likelihood().predictors() == 1) {
            text.onlyIndex();
        } else {
            text.sum();
        }
        return text.lines;
    }

    private void onlyIndex() {
        IndexTerm term = terms.get(0);
        double intercept = model.predictor().intercept();
        if (term.support().length == 0) {
            lines.add("No index: all weights are 0, and " + predictor + " is constant at "
                    + Figures.of(intercept + term.curve().value(0)) + ".");
            return;
        }
        TermWeights weights = TermWeights.of(model, 0);
        lines.add("Index: " + meaning(weights));
        lines.addAll(weights.table(features, names));
        lines.add("");
        if (term.curve().isLinear() || LinearEffects.isStraight(model)) {
            lines.add("Link, straight: " + predictor + (term.curve().slope(0) < 0 ? " falls" : " rises")
                    + " linearly with the index.");
            return;
        }
        boolean whole = model.schema().offset() == null;
        lines.add("Link, " + term.curve().text(NOTATION, intercept) + ": "
                + (whole ? "predicted " + response : "its part of " + predictor) + " against the index");
        plot(0, intercept, whole, 8);
    }

    private void sum() {
        if (model.likelihood().predictors() > 1) {
            loadings();
        } else {
            equation();
        }

        if (terms.isEmpty()) {
            return;
        }
        TermWeights first = TermWeights.of(model, 0);
        lines.add((model.likelihood().predictors() > 1 ? "Each term" : "Each") + " lists its "
                + (first.standardised() ? "standardised weights" : meaning(first))
                + (first.errors() == null ? "." : ", with standard errors in brackets."));
        boolean network = model.kind() == ModelKind.NETWORK;
        double[] shares = new double[terms.size()];
        Arrays.setAll(shares, j -> model.summary().terms().get(j).share());
        int[] shown = Dense.largest(shares, Math.min(shares.length, network ? MOST_NEURONS : MOST_INDICES));
        int plots = network || model.predictor().mostIndices() > 1 ? 0 : MOST_PLOTS;
        for (int j : shown) {
            IndexTerm term = terms.get(j);
            if (!network || j == shown[0]) {
                lines.add("");
            }
            String share = " (" + Figures.percent(shares[j]) + ")";
            if (term.curve().isLinear()) {
                lines.add(model.curvedInput(term)
                                .map(name -> "Curve of " + names.of(name))
                                .orElse("Linear part")
                        + model.owner(term)
                                .map(name -> " for " + names.of(name))
                                .orElse("") + share + ": " + term.curve().text(NOTATION, 0));
            } else {
                lines.add((network ? "Neuron " : "Index ") + (j + 1) + share + ": "
                        + term.curve().text(NOTATION, 0));
            }
            if (term.support().length == 0) {
                lines.add("  All its weights are 0.");
                continue;
            }
            lines.addAll(TermWeights.of(model, j).list(features, names));
            if (!term.curve().isLinear() && plots-- > 0) {
                plot(j, 0, false, 5);
            }
        }
        lines.addAll(Prose.rest(terms.size() - shown.length, "smaller terms"));
    }

    private void equation() {
        String offset = model.schema().offset();
        lines.add(predictor + " = " + Figures.of(model.predictor().intercept())
                + (offset == null ? "" : " + " + names.of(offset))
                + (terms.isEmpty()
                        ? ""
                        : model.predictor().mostIndices() > 1
                                ? " + one function of these indices together, each with its share of its variance"
                                : " + the sum of these terms, each with its share of their variance"));
    }

    /** A row for each linear predictor. A linear part's terms each belong to one, and say so themselves. */
    private void loadings() {
        boolean classes = model.schema().otherTargets().isEmpty();
        int[] curved = IntStream.range(0, terms.size())
                .filter(j -> !terms.get(j).curve().isLinear())
                .limit(MOST_NEURONS)
                .toArray();
        lines.add((classes
                        ? "Each class's log odds against "
                                + names.of(model.schema().outputNames().get(0))
                        : "Each response, in standard deviations from its mean,")
                + " = intercept + the sum of loading * term");
        TextTable table = new TextTable()
                .row(Stream.concat(
                                Stream.of("", "intercept"),
                                Arrays.stream(curved).mapToObj(j -> "term " + (j + 1)))
                        .toList());
        List<String> predictors = model.predictorNames();
        for (int k = 0; k < predictors.size(); k++) {
            List<String> cells = new ArrayList<>(List.of(
                    names.of(predictors.get(k)), Figures.fixed(model.predictor().intercepts()[k], 3)));
            for (int j : curved) {
                cells.add(Figures.fixed(terms.get(j).loading(k), 3));
            }
            table.row(cells);
        }
        lines.addAll(table.lines());
    }

    /** The link plus a constant over the fitted range of its index, as a mean if {@code whole}. */
    private void plot(int j, double constant, boolean whole, int height) {
        TermSummary known = model.summary().terms().get(j);
        double[] values = new double[TextPlot.COLUMNS];
        for (int c = 0; c < values.length; c++) {
            double value = constant + terms.get(j).curve().value(TextPlot.at(c, known.lowest(), known.highest()));
            values[c] = whole ? model.likelihood().mean(value) : value;
        }
        lines.addAll(TextPlot.of(values, known.lowest(), known.highest(), height, "index"));
    }

    private static String meaning(TermWeights weights) {
        return weights.standardised()
                ? "standardised weights, in std. deviations of the index for one of the feature"
                : "weights in the file's units, scaled to length 1";
    }
}
