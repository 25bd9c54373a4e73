package io.github.indexfit.report.internal;

import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.model.LinearEffects;
import io.github.indexfit.internal.spec.ModelKind;
import io.github.indexfit.internal.term.Curve;
import io.github.indexfit.report.internal.page.LabelText;
import java.util.List;
import java.util.Locale;

/** What the report calls the parts of a model. Users' names are cut to a length that bounds the page's size. */
final class Wording {

    private static final int LONGEST_NAME = 60;

    private final FittedModel model;
    private final List<String> features;

    /** The one of several outputs that the words are about; −1 for the whole model. */
    private final int output;

    Wording(FittedModel model) {
        this(model, -1);
    }

    Wording(FittedModel model, int output) {
        this.output = output;
        this.model = model;
        this.features = model.inputNames();
    }

    static String name(String text) {
        return LabelText.shorten(text, LONGEST_NAME);
    }

    /** The features that a term can use, gap indicators included. */
    int featureCount() {
        return features.size();
    }

    String feature(int k) {
        return name(features.get(k));
    }

    /** The target's name, or for a yes/no target with levels, the outcome that counts as 1. */
    String target() {
        Column target = model.schema().target();
        if (model.likelihood().predictors() > 1) {
            String own = name(
                    output < 0
                            ? String.join(", ", model.schema().outputNames())
                            : model.schema().outputNames().get(output));
            return !model.schema().otherTargets().isEmpty()
                    ? own
                    : name(target.name()) + (output < 0 ? "" : " = " + own);
        }
        return name(target.name())
                + (target.levels().size() == 2 ? " = " + name(target.levels().get(1)) : "");
    }

    /** A heading, with the output that its section is about. */
    String heading(String text) {
        return output < 0 ? text : text + ": " + target();
    }

    /** What the model predicts. */
    String prediction() {
        String noun = model.likelihood().description().meanNoun();
        return (noun == null ? "" : noun + " of ")
                + (output < 0 && model.likelihood().range().classes() > 2 ? "each class of " : "")
                + target();
    }

    /** The same, as it stands in a sentence. */
    String thePrediction() {
        return "the predicted " + prediction();
    }

    static String capitalised(String words) {
        return words.substring(0, 1).toUpperCase(Locale.ROOT) + words.substring(1);
    }

    /** What the terms add up to. */
    String predictor() {
        return model.likelihood().description().phraseFor(new Wording(model).target());
    }

    /** The response of a single term, with any offset taken out. */
    String response() {
        if (model.schema().offset() == null) {
            return prediction();
        }
        return target()
                + (model.likelihood().inverseLink().offsetMultiplies() ? " per unit of exposure" : " less its offset");
    }

    boolean isLinearPart(int term) {
        return model.indices().get(term).curve().isLinear();
    }

    /** Terms are numbered as in the model file, from 1. */
    String term(int term) {
        if (isLinearPart(term)) {
            return model.curvedInput(model.indices().get(term))
                            .map(input -> "Curve of " + name(input))
                            .orElse("Linear part")
                    + model.owner(model.indices().get(term))
                            .map(owner -> " for " + name(owner))
                            .orElse("");
        }
        String noun = model.kind() == ModelKind.NETWORK ? "Neuron" : "Index";
        return model.indices().size() == 1 ? noun : noun + " " + (term + 1);
    }

    String link(int term) {
        Curve curve = model.indices().get(term).curve();
        return LinearEffects.isStraight(model) ? "straight" : name(curve.title());
    }
}
