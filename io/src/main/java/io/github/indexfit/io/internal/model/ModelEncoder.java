package io.github.indexfit.io.internal.model;

import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.data.Trials;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.model.Imputation;
import io.github.indexfit.internal.model.Scores;
import io.github.indexfit.internal.model.SubspaceSummary;
import io.github.indexfit.internal.model.Summary;
import io.github.indexfit.internal.spec.Names;
import io.github.indexfit.io.internal.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns a model into the members of its file. {@link ModelDecoder} is its inverse. */
public final class ModelEncoder {
    private ModelEncoder() {}

    static void encode(FittedModel model, JsonObject root) {
        Schema schema = model.schema();
        List<JsonObject> columns = new ArrayList<>();
        for (Column column : schema.columns()) {
            columns.add(column(column));
        }
        int width = model.inputNames().size();
        Imputation imputation = model.imputation();
        double[] parameters = model.likelihood().parameters();
        Trials trials = schema.trials();

        root.put("model", Names.word(model.kind()))
                .put("family", Names.word(model.family()))
                .putPresent("familyParameters", parameters.length == 0 ? null : parameters)
                .put("options", options(model))
                .put("target", column(schema.target()))
                .putPresent(
                        "otherTargets",
                        schema.otherTargets().isEmpty()
                                ? null
                                : schema.otherTargets().stream()
                                        .map(ModelEncoder::column)
                                        .toList())
                .put("columns", columns)
                .putPresent("weightColumn", schema.weights())
                .putPresent("offsetColumn", schema.offset())
                .putPresent("groupColumn", schema.group())
                .putPresent("countColumn", schema.counts())
                .putPresent(
                        "trials",
                        trials == null
                                ? null
                                : new JsonObject()
                                        .put("column", trials.column())
                                        .put("proportions", trials.proportions()))
                .putPresent("fills", model.fills())
                .putPresent(
                        "gapIndicators",
                        imputation == null || imputation.indicated().length == 0 ? null : imputation.indicated());
        PredictorJson.write(model.predictor(), model.summary().terms(), width, root);
        root.put("calibration", CalibrationJson.write(model.calibration()))
                .put("summary", summary(model.summary()))
                .putPresent("inference", InferenceJson.write(model.summary().inference()));
    }

    public static JsonObject options(FittedModel model) {
        JsonObject options = new JsonObject();
        for (Map.Entry<String, String> option : model.options().entrySet()) {
            options.put(option.getKey(), option.getValue());
        }
        return options;
    }

    public static JsonObject scores(Scores scores) {
        return new JsonObject()
                .put("rows", scores.rows())
                .put("r2", scores.r2())
                .put("rmse", scores.rmse())
                .put("mae", scores.mae())
                .put("deviance", scores.deviance())
                .putPresent("hits", Double.isNaN(scores.hits()) ? null : scores.hits())
                .putPresent("bitsPerSpike", Double.isNaN(scores.bitsPerSpike()) ? null : scores.bitsPerSpike())
                .putPresent(
                        "outputs",
                        scores.outputs().isEmpty()
                                ? null
                                : scores.outputs().stream()
                                        .map(ModelEncoder::scores)
                                        .toList())
                .putPresent("confusion", scores.confusion().length == 0 ? null : scores.confusion());
    }

    private static @Nullable JsonObject optionalScores(@Nullable Scores scores) {
        return scores == null ? null : scores(scores);
    }

    public static @Nullable JsonObject stability(SubspaceSummary subspace) {
        SubspaceSummary.Stability stability = subspace.stability();
        return stability == null
                ? null
                : new JsonObject()
                        .put("lower", stability.lower())
                        .put("upper", stability.upper())
                        .put("distances", stability.distances())
                        .put("sameDimension", stability.sameDimension());
    }

    public static List<JsonObject> path(Summary summary) {
        List<JsonObject> path = new ArrayList<>();
        for (Summary.PathPoint point : summary.path()) {
            path.add(new JsonObject()
                    .put("termCount", point.terms())
                    .put("weightCount", point.weights())
                    .put("deviance", point.loss()));
        }
        return path;
    }

    public static JsonObject column(Column column) {
        Column.Lag lag = column.lag();
        return new JsonObject()
                .put("name", column.name())
                .put("kind", Names.word(column.kind()))
                .putPresent("levels", column.levels().isEmpty() ? null : column.levels())
                .putPresent("unit", column.unit() == null ? null : Names.word(column.unit()))
                .putPresent("gapMarks", column.gapMarks())
                .putPresent(
                        "lag",
                        lag == null
                                ? null
                                : new JsonObject().put("of", lag.source()).put("rows", lag.rows()));
    }

    private static JsonObject summary(Summary summary) {
        List<JsonObject> starts = new ArrayList<>();
        for (Summary.Start start : summary.starts()) {
            starts.add(new JsonObject()
                    .put("name", start.name())
                    .put("relativeLoss", start.loss())
                    .put("overlap", start.overlap()));
        }
        return new JsonObject()
                .put("fitted", scores(summary.fitted()))
                .putPresent("heldOut", optionalScores(summary.heldOut()))
                .putPresent("linearHeldOut", optionalScores(summary.linearHeldOut()))
                .put("averageEffects", summary.effects())
                .put("converged", summary.converged())
                .put("passes", summary.passes())
                .put("warnings", summary.warnings())
                .put("starts", starts)
                .put("path", path(summary))
                .putPresent("candidates", summary.candidates().isEmpty() ? null : candidates(summary));
    }

    public static List<JsonObject> candidates(Summary summary) {
        return summary.candidates().stream()
                .map(candidate -> new JsonObject()
                        .put("name", candidate.name())
                        .put("weight", candidate.weight())
                        .put("heldOut", scores(candidate.heldOut())))
                .toList();
    }
}
