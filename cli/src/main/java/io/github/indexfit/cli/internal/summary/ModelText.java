package io.github.indexfit.cli.internal.summary;

import io.github.indexfit.IndexModel;
import io.github.indexfit.cli.internal.shell.Terminal;
import io.github.indexfit.internal.bridge.Bridge;
import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.fit.Span;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.model.Summary;
import io.github.indexfit.internal.model.TermSummary;
import io.github.indexfit.internal.spec.ModelKind;
import io.github.indexfit.internal.term.Curve;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Notation;
import io.github.indexfit.io.internal.cells.CellWords;
import java.util.ArrayList;
import java.util.List;

/** The text summary of a model: scores, each term, effects, and the warnings last, so that they stay on the screen. */
public final class ModelText {
    private static final int MOST_INDICES = 12;
    private static final int MOST_NEURONS = 64;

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
    private final FeatureTables tables;
    private final List<String> lines = new ArrayList<>();

    private ModelText(FittedModel model, Terminal terminal) {
        this.model = model;
        this.terms = model.predictor().terms();
        this.tables = new FeatureTables(model, terminal);
    }

    public static List<String> of(IndexModel model, Terminal terminal) {
        ModelText text = new ModelText(Bridge.unwrap(model), terminal);
        text.heading();
        text.body();
        text.lines.addAll(Prose.warnings(model.summary().warnings()));
        return text.lines;
    }

    private void heading() {
        Summary summary = model.summary();
        int curved = 0;
        int weights = 0;
        for (IndexTerm term : terms) {
            if (!term.curve().isLinear()) {
                curved++;
                weights += term.support().length;
            }
        }
        String kind = switch (model.kind()) {
            case SINGLE -> "Single-index model";
            case MULTI -> "Model with " + curved + (curved == 1 ? " index" : " indices");
            case NETWORK ->
                "Network of " + CellWords.count(curved, "neuron") + " and " + CellWords.count(weights, "weight");
        };
        lines.add(kind + " for " + response() + ": "
                + CellWords.count(summary.fitted().rows(), "row") + ", "
                + CellWords.count(summary.effects().length, "feature") + ", "
                + (summary.converged() ? "converged" : "NOT converged"));
        section(new ScoresText(model.family())
                .add("fitted", summary.fitted())
                .add("held out", summary.heldOut())
                .add("linear model, held out", summary.linearHeldOut())
                .lines());
    }

    private void body() {
        boolean alone = terms.size() == 1 && model.kind() == ModelKind.SINGLE;
        if (!alone) {
            String offset = model.schema().offset();
            section(List.of(predictorName() + " = "
                    + Figures.of(model.predictor().intercept()) + (offset == null ? "" : " + " + offset)
                    + (terms.isEmpty() ? "" : " + the sum of these terms")));
        }
        int most = model.kind() == ModelKind.NETWORK ? MOST_NEURONS : MOST_INDICES;
        for (int j = 0; j < terms.size(); j++) {
            if (terms.get(j).curve().isLinear()) {
                linearPart(j, terms.get(j).curve());
            } else if (j == most) {
                section(List.of("... and further terms, " + terms.size() + " in all; --json lists them."));
            } else if (j < most && model.kind() == ModelKind.NETWORK) {
                neuron(j);
            } else if (j < most) {
                index(j, alone);
            }
        }
        if (!alone && !terms.isEmpty()) {
            double[][] basis = model.kind() == ModelKind.MULTI ? Span.basis(model) : new double[0][];
            section(List.of("Mean change in the prediction for one unit of each feature"
                    + (basis.length == 0 ? "" : ", and an orthonormal basis of the indices")));
            lines.addAll(tables.effects(basis));
        }
    }

    private void index(int j, boolean alone) {
        IndexTerm term = terms.get(j);
        TermSummary known = model.summary().terms().get(j);
        if (term.support().length == 0) {
            double level = model.predictor().intercept() + term.curve().value(0);
            section(List.of("No index: all weights are 0"
                    + (alone ? ", and " + predictorName() + " is constant at " + Figures.of(level) : "") + "."));
            return;
        }
        section(List.of((alone ? "Index" : "Index " + (j + 1) + share(j)) + ": the sum of weight * feature, "
                + "with weights scaled to length 1"));
        lines.addAll(tables.weights(term, known.standardErrors(), 1, alone));
        if (alone) {
            lines.add("  avg. effect is the mean change in the prediction for one unit of the feature.");
        }
        boolean whole = alone && model.schema().offset() == null;
        section(List.of("Link" + (alone ? "" : " " + (j + 1)) + ", " + describe(term.curve(), alone) + ": "
                + (whole ? "predicted " + response() : "its part of " + predictorName()) + " against the index"));
        double[] values = new double[TextPlot.COLUMNS];
        for (int c = 0; c < values.length; c++) {
            double value = term.curve().value(TextPlot.at(c, known.lowest(), known.highest()))
                    + (alone ? model.predictor().intercept() : 0);
            values[c] = whole ? model.likelihood().mean(value) : value;
        }
        lines.addAll(TextPlot.of(values, known.lowest(), known.highest(), alone ? 10 : 6));
    }

    private void neuron(int j) {
        IndexTerm term = terms.get(j);
        section(List.of("Neuron " + (j + 1) + share(j) + ": " + describe(term.curve(), false)));
        lines.addAll(Prose.wrap("  index = ", tables.formula(term, 1)));
    }

    private void linearPart(int j, Curve line) {
        section(List.of("Linear part" + share(j) + ": the sum of weight * feature" + Figures.added(line.value(0))));
        lines.addAll(
                tables.weights(terms.get(j), model.summary().terms().get(j).standardErrors(), line.slope(0), false));
    }

    private String describe(Curve curve, boolean withIntercept) {
        return curve.text(NOTATION, withIntercept ? model.predictor().intercept() : 0);
    }

    private String share(int j) {
        return " (" + Figures.percent(model.summary().terms().get(j).share()) + " of the terms' variance)";
    }

    /** What a prediction is the mean of. */
    private String response() {
        Column target = model.schema().target();
        if (!model.likelihood().range().binary()) {
            return target.name();
        }
        String yes = target.kind() == Column.Kind.BOOLEAN ? "true" : "1";
        return "P(" + target.name() + " = "
                + (target.levels().size() == 2 ? target.levels().get(1) : yes) + ")";
    }

    private String predictorName() {
        return model.likelihood().description().symbolFor(response());
    }

    private void section(List<String> start) {
        lines.add("");
        lines.addAll(start);
    }
}
