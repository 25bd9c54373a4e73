package io.github.indexfit.cli.internal.summary;

import io.github.indexfit.IndexModel;
import io.github.indexfit.Term;
import io.github.indexfit.internal.bridge.Bridge;
import io.github.indexfit.internal.fit.CrossValidation;
import io.github.indexfit.internal.likelihood.FamilyDescription;
import io.github.indexfit.internal.likelihood.Likelihood;
import io.github.indexfit.internal.model.ColumnSummary;
import io.github.indexfit.internal.model.Contrast;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.model.Inference;
import io.github.indexfit.internal.model.Scores;
import io.github.indexfit.internal.model.SubspaceSummary;
import io.github.indexfit.internal.model.Summary;
import io.github.indexfit.internal.spec.ModelKind;
import io.github.indexfit.internal.spec.Names;
import io.github.indexfit.internal.term.Curve;
import io.github.indexfit.io.internal.json.JsonObject;
import io.github.indexfit.io.internal.model.ModelEncoder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The objects that --json prints. Their keys are promised, and listed in docs/cli.md. */
public final class SummaryJson {
    private static final double LEVEL = 0.95;

    private SummaryJson() {}

    public static JsonObject of(IndexModel view) {
        FittedModel model = Bridge.unwrap(view);
        boolean several = model.likelihood().predictors() > 1;
        List<JsonObject> terms = new ArrayList<>();
        for (Term term : view.terms()) {
            Curve curve = model.indices().get(terms.size()).curve();
            terms.add(new JsonObject()
                    .put("weights", term.weights())
                    .put("standardErrors", term.standardErrors().orElse(null))
                    .put(
                            "standardized",
                            term.standardizedWeights()
                                    .map(weights -> new JsonObject()
                                            .put("weights", weights)
                                            .put(
                                                    "standardErrors",
                                                    term.standardizedErrors().orElse(null)))
                                    .orElse(null))
                    .put("link", term.linkName())
                    .putPresent("loadings", several ? term.loadings() : null)
                    .put("slope", curve.isLinear() ? curve.slope(0) : null)
                    .put("share", term.share())
                    .put("lengthScales", term.lengthScales().orElse(null))
                    .put("lowestIndex", term.lowestIndex())
                    .put("highestIndex", term.highestIndex()));
        }
        Summary summary = model.summary();
        Inference inference = summary.inference();
        return new JsonObject()
                .put("model", Names.word(model.kind()))
                .put("family", Names.word(model.family()))
                .put("options", ModelEncoder.options(model))
                .put("rows", summary.fitted().rows())
                .put("target", view.targetName())
                .put("features", view.featureNames())
                .putPresent("outputNames", several ? view.outputNames() : null)
                .put("intercept", view.intercept())
                .putPresent("intercepts", several ? view.intercepts() : null)
                .put("terms", terms)
                .put("basis", model.kind() == ModelKind.MULTI ? List.of(view.basis()) : null)
                .put("subspace", subspace(model))
                .put("transforms", transforms(model))
                .put("candidates", ModelEncoder.candidates(summary))
                .put("averageEffects", summary.effects())
                .put("effects", contrasts(inference.effects().list()))
                .put("gapEffects", contrasts(inference.gapEffects()))
                .put("coefficients", coefficients(model))
                .put(
                        "columns",
                        inference.columns().stream().map(SummaryJson::column).toList())
                .put("logLikelihood", inference.logLikelihood())
                .put("effectiveParameters", inference.effectiveParameters())
                .put("aic", inference.aic())
                .put("dispersion", inference.dispersion())
                .put("straightLinkPValue", inference.straightLinkPValue())
                .put("r2", summary.fitted().r2())
                .put("fitted", scores(summary.fitted(), model.likelihood()))
                .put("heldOut", optionalScores(summary.heldOut(), model.likelihood()))
                .put("linearHeldOut", optionalScores(summary.linearHeldOut(), model.likelihood()))
                .put("path", ModelEncoder.path(summary))
                .put("converged", summary.converged())
                .put("passes", summary.passes())
                .put("warnings", summary.warnings());
    }

    public static JsonObject of(CrossValidation.Result result, Likelihood likelihood) {
        List<JsonObject> folds = new ArrayList<>();
        for (int k = 0; k < result.folds().size(); k++) {
            folds.add(beside(result.folds().get(k), result.linearFolds().get(k), likelihood));
        }
        return beside(result.pooled(), result.linearPooled(), likelihood)
                .put("folds", folds)
                .putPresent("outputNames", result.outputNames().size() > 1 ? result.outputNames() : null)
                .put("warnings", result.warnings());
    }

    public static JsonObject scores(Scores scores, Likelihood likelihood) {
        FamilyDescription.Score score = likelihood.description().score();
        String key = score.jsonKey();
        // Release 0.1.0 wrote this key for every family.
        JsonObject json = ModelEncoder.scores(scores).put("logLoss", null);
        if (!scores.outputs().isEmpty()) {
            json.put(
                    "outputs",
                    scores.outputs().stream()
                            .map(each ->
                                    scores(each, likelihood.outputs().get(0).likelihood()))
                            .toList());
        }
        if (scores.confusion().length > 0) {
            json.put("confusion", scores.confusionRows());
        }
        json.remove("hits");
        FamilyDescription.Score hits = likelihood.description().hits();
        if (hits != null) {
            json.put(String.valueOf(hits.jsonKey()), scores.hits());
        }
        return key == null ? json : json.put(key, score.of(scores.deviance()));
    }

    public static JsonObject seconds(double read, double fit) {
        return new JsonObject().put("read", read).put("fit", fit);
    }

    private static @Nullable JsonObject subspace(FittedModel model) {
        SubspaceSummary subspace = model.summary().inference().subspace();
        return subspace == null
                ? null
                : new JsonObject()
                        .put("columns", SubspaceSummary.columns(model.schema()))
                        .put("eigenvalues", subspace.eigenvalues())
                        .put("vectors", subspace.vectors())
                        .put("dimension", subspace.dimension())
                        .put(
                                "activityScores",
                                subspace.activityScores(
                                        SubspaceSummary.columns(model.schema()).size()))
                        .put("stability", ModelEncoder.stability(subspace));
    }

    /** Each learned transform at its knots. */
    private static List<JsonObject> transforms(FittedModel model) {
        List<String> names = model.inputNames();
        return model.predictor().learnedTransforms().stream()
                .map(transform -> {
                    double[] knots = transform.curve().basis().knots();
                    return new JsonObject()
                            .put("column", names.get(transform.feature()))
                            .put("knots", knots)
                            .put("values", transform.values(knots));
                })
                .toList();
    }

    private static JsonObject column(ColumnSummary column) {
        return new JsonObject()
                .put("column", column.name())
                .put("importance", column.importance())
                .put("totalSobol", column.totalSobol())
                .put("pValue", column.pValue());
    }

    private static List<JsonObject> contrasts(List<Contrast> contrasts) {
        return contrasts.stream().map(SummaryJson::contrast).toList();
    }

    private static List<JsonObject> coefficients(FittedModel model) {
        boolean ratios = model.likelihood().description().ratioName() != null;
        return model.summary().inference().coefficients().list().stream()
                .map(coefficient ->
                        contrast(coefficient).put("ratio", ratios ? Math.exp(coefficient.estimate()) : null))
                .toList();
    }

    private static JsonObject contrast(Contrast contrast) {
        Contrast.Change change = contrast.change();
        double margin = contrast.margin(LEVEL);
        return new JsonObject()
                .putPresent("response", change.response())
                .put("column", change.column())
                .put("level", change.level())
                .put("reference", change.reference())
                .put("between", Double.isNaN(change.from()) ? null : new double[] {change.from(), change.to()})
                .put("estimate", contrast.estimate())
                .put("standardError", contrast.standardError())
                .put("degreesOfFreedom", contrast.degreesOfFreedom())
                .put("lower", contrast.estimate() - margin)
                .put("upper", contrast.estimate() + margin)
                .put("pValue", contrast.pValue());
    }

    private static JsonObject beside(Scores scores, Scores linear, Likelihood likelihood) {
        return scores(scores, likelihood).put("linearModel", scores(linear, likelihood));
    }

    private static @Nullable JsonObject optionalScores(@Nullable Scores scores, Likelihood likelihood) {
        return scores == null ? null : scores(scores, likelihood);
    }
}
