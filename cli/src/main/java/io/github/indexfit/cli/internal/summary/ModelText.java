package io.github.indexfit.cli.internal.summary;

import io.github.indexfit.IndexModel;
import io.github.indexfit.cli.internal.shell.Terminal;
import io.github.indexfit.internal.bridge.Bridge;
import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.model.Inference;
import io.github.indexfit.internal.model.Scores;
import io.github.indexfit.internal.model.Summary;
import io.github.indexfit.internal.spec.Names;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.io.internal.cells.CellWords;
import java.util.ArrayList;
import java.util.List;

/** The text summary of a model: scores, columns, terms, and the warnings last, so that they stay on the screen. */
public final class ModelText {
    private static final int MOST_OUTPUTS = 4;

    private final FittedModel model;
    private final List<String> lines = new ArrayList<>();

    private ModelText(FittedModel model) {
        this.model = model;
    }

    public static List<String> of(IndexModel model, Terminal terminal) {
        FittedModel fitted = Bridge.unwrap(model);
        ShortNames names = new ShortNames(terminal);
        ModelText text = new ModelText(fitted);
        text.heading();
        Scores heldOut = fitted.summary().heldOut();
        List<String> outputs = fitted.schema().outputNames();
        text.lines.addAll(OutputsText.of(
                heldOut == null ? fitted.summary().fitted() : heldOut,
                outputs,
                heldOut == null ? "on the fitted rows" : "held out",
                terminal));
        if (fitted.summary().inference().columns().isEmpty()) {
            text.lines.addAll(SlopesText.of(fitted, names));
        } else {
            int shown = Math.min(MOST_OUTPUTS, outputs.size());
            for (int o = 0; o < shown; o++) {
                ColumnsText columns = new ColumnsText(fitted, o, names);
                text.lines.addAll(columns.effects(
                        outputs.size() == 1 ? text.response() : text.output(names.of(outputs.get(o))), o == shown - 1));
                text.lines.addAll(columns.ratios());
            }
            text.lines.addAll(Prose.rest(outputs.size() - shown, "more tables of effects"));
        }
        if (fitted.predictor().members().isEmpty()) {
            text.lines.addAll(TermsText.of(fitted, names, text.response()));
        }
        text.lines.addAll(ShapeText.grid(fitted));
        text.lines.addAll(ShapeText.transforms(fitted, names));
        text.lines.addAll(ShapeText.subspace(fitted, names));
        text.lines.addAll(ShapeText.candidates(fitted));
        text.statistics();
        text.lines.addAll(Prose.warnings(model.summary().warnings()));
        return text.lines;
    }

    private void heading() {
        Summary summary = model.summary();
        int curved = 0;
        int weights = 0;
        for (IndexTerm term : model.indices()) {
            if (!term.curve().isLinear()) {
                curved++;
                weights += term.support().length;
            }
        }
        String kind = switch (model.kind()) {
            case SINGLE -> curved == 0 && model.likelihood().predictors() > 1 ? "Linear model" : "Single-index model";
            case AUTO ->
                "Automatic model"
                        + model.summary()
                                .onlyCandidate()
                                .map(name -> " (" + name + ")")
                                .orElse("");
            case MULTI -> curved == 0 ? "Linear model" : "Model with " + curved + (curved == 1 ? " index" : " indices");
            case NETWORK ->
                "Network of " + CellWords.count(curved, "neuron") + " and " + CellWords.count(weights, "weight");
        };
        int columns = model.schema().columns().size();
        lines.add(kind + " for " + response() + ": "
                + CellWords.count(summary.fitted().rows(), "row") + ", "
                + CellWords.count(summary.effects().length, "feature")
                + (columns == summary.effects().length ? "" : " from " + CellWords.count(columns, "column")) + ", "
                + (summary.converged() ? "converged" : "NOT converged"));
        section(new ScoresText(model.likelihood())
                .add("fitted", summary.fitted())
                .add("held out", summary.heldOut())
                .add("linear model, held out", summary.linearHeldOut())
                .lines());
    }

    /** The likelihood's figures and the test of the link, as far as they are known. */
    private void statistics() {
        Inference inference = model.summary().inference();
        List<String> items = new ArrayList<>();
        addKnown(items, "log-likelihood ", inference.logLikelihood(), Figures.fixed(inference.logLikelihood(), 1));
        addKnown(
                items,
                "effective parameters ",
                inference.effectiveParameters(),
                Figures.fixed(inference.effectiveParameters(), 1));
        addKnown(items, "AIC ", inference.aic(), Figures.fixed(inference.aic(), 1));
        addKnown(items, "dispersion ", inference.dispersion(), Figures.of(inference.dispersion()));
        double p = inference.straightLinkPValue();
        addKnown(items, "p-value of a straight link ", p, Figures.pValue(p));
        if (!items.isEmpty()) {
            section(Prose.list("Fit: ", items, ""));
        }
    }

    private static void addKnown(List<String> items, String label, double value, String text) {
        if (Double.isFinite(value)) {
            items.add(label + text);
        }
    }

    /** One of several responses, or the probability of a class. */
    private String output(String name) {
        return model.schema().otherTargets().isEmpty()
                ? "P(" + model.schema().target().name() + " = " + name + ")"
                : name;
    }

    /** What a prediction is the mean of. */
    private String response() {
        Column target = model.schema().target();
        if (model.likelihood().predictors() > 1) {
            return Names.list(
                    model.schema().targets().stream().map(Column::name).toList());
        }
        String noun = model.likelihood().description().meanNoun();
        if (!model.likelihood().range().binary()) {
            return (noun == null ? "" : "the " + noun + " of ") + target.name();
        }
        String yes = target.kind() == Column.Kind.BOOLEAN ? "true" : "1";
        return "P(" + target.name() + " = "
                + (target.levels().size() == 2 ? target.levels().get(1) : yes) + ")";
    }

    private void section(List<String> start) {
        lines.add("");
        lines.addAll(start);
    }
}
