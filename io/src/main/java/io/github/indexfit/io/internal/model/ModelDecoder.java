package io.github.indexfit.io.internal.model;

import io.github.indexfit.Family;
import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.data.Trials;
import io.github.indexfit.internal.lag.Lags;
import io.github.indexfit.internal.likelihood.Likelihood;
import io.github.indexfit.internal.likelihood.Likelihoods;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.model.Imputation;
import io.github.indexfit.internal.model.Inference;
import io.github.indexfit.internal.model.Scores;
import io.github.indexfit.internal.model.Summary;
import io.github.indexfit.internal.model.TermSummary;
import io.github.indexfit.internal.spec.ModelKind;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.io.internal.json.JsonMembers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Builds a model from the members of its file, and checks all that prediction relies on. Unknown keys are skipped. */
final class ModelDecoder {
    private ModelDecoder() {}

    static FittedModel decode(JsonMembers root) {
        Schema schema = schema(root);
        root.require(
                Lags.areValid(schema),
                "columns",
                "numbers wherever they are lags, each of the target or of another column");
        int features = schema.featureNames().size();
        Imputation imputation = root.has("fills") ? imputation(root, features) : null;
        int width = imputation == null ? features : imputation.width();
        Predictor predictor = PredictorJson.read(root, width);
        Likelihood likelihood = likelihood(root, schema);
        root.require(
                predictor.summands().stream().allMatch(summand -> summand.predictors() == likelihood.predictors()),
                "intercept",
                "one number for each linear predictor of the family");
        Inference inference = root.has("inference")
                ? InferenceJson.read(root.object("inference"), schema, predictor, width)
                : Inference.NONE;
        return new FittedModel(
                root.choice("model", ModelKind.values()),
                likelihood,
                schema,
                imputation,
                predictor,
                CalibrationJson.read(root.object("calibration"), width),
                summary(
                        root.object("summary"),
                        PredictorJson.summaries(root, predictor, features),
                        features,
                        inference),
                options(root.object("options")));
    }

    private static Likelihood likelihood(JsonMembers root, Schema schema) {
        Family family = root.choice("family", Family.values());
        int count = Likelihoods.of(family, schema).parameters().length;
        double[] parameters = count == 0 ? new double[0] : root.numbers("familyParameters", count);
        try {
            return Likelihoods.restored(family, schema, parameters);
        } catch (IllegalArgumentException e) {
            throw root.fault("familyParameters", String.valueOf(e.getMessage()));
        }
    }

    private static Schema schema(JsonMembers root) {
        List<Column> columns = new ArrayList<>();
        for (JsonMembers column : root.objects("columns")) {
            columns.add(column(column));
        }
        Column target = column(root.object("target"));
        boolean classes =
                Likelihoods.of(root.choice("family", Family.values())).range().classes() > 2;
        root.require(
                classes
                        ? target.levels().size() > 2
                        : target.kind() != Column.Kind.CATEGORY
                                || target.levels().size() == 2,
                "target.levels",
                classes ? "three or more levels" : "two levels");
        return new Schema(
                List.copyOf(columns),
                target,
                root.optionalString("weightColumn"),
                root.optionalString("offsetColumn"),
                root.optionalString("groupColumn"),
                root.optionalString("countColumn"),
                root.has("trials")
                        ? new Trials(
                                root.object("trials").string("column"),
                                root.object("trials").truth("proportions"))
                        : null,
                root.has("otherTargets")
                        ? root.objects("otherTargets").stream()
                                .map(ModelDecoder::column)
                                .toList()
                        : List.of());
    }

    private static Column column(JsonMembers column) {
        Column.Kind kind = column.choice("kind", Column.Kind.values());
        boolean categorical = kind == Column.Kind.CATEGORY;
        List<String> levels = categorical || column.has("levels") ? column.strings("levels") : List.of();
        column.require(
                new HashSet<>(levels).size() == levels.size() && !(categorical && levels.isEmpty()),
                "levels",
                "a list of different levels");
        return new Column(
                column.string("name"),
                kind,
                levels,
                column.has("unit") ? column.choice("unit", TimeUnit.values()) : null,
                column.has("gapMarks") ? column.strings("gapMarks") : null,
                column.has("lag")
                        ? new Column.Lag(
                                column.object("lag").string("of"),
                                column.object("lag").smallCount("rows"))
                        : null);
    }

    private static Imputation imputation(JsonMembers root, int features) {
        return new Imputation(
                root.figures("fills", features),
                root.has("gapIndicators") ? positions(root, "gapIndicators", features) : new int[0]);
    }

    static int[] positions(JsonMembers parent, String key, int width) {
        double[] positions = parent.numbers(key);
        int[] support = new int[positions.length];
        for (int k = 0; k < support.length; k++) {
            support[k] = (int) positions[k];
            if (support[k] != positions[k] || support[k] >= width || support[k] <= (k == 0 ? -1 : support[k - 1])) {
                throw parent.fault(key, "increasing whole numbers from 0 to " + (width - 1));
            }
        }
        return support;
    }

    private static Summary summary(JsonMembers summary, List<TermSummary> terms, int width, Inference inference) {
        List<Summary.Start> starts = new ArrayList<>();
        for (JsonMembers start : summary.objects("starts")) {
            starts.add(new Summary.Start(start.string("name"), start.figure("relativeLoss"), start.figure("overlap")));
        }
        List<Summary.PathPoint> path = new ArrayList<>();
        for (JsonMembers point : summary.objects("path")) {
            path.add(new Summary.PathPoint(
                    point.smallCount("termCount"), point.smallCount("weightCount"), point.figure("deviance")));
        }
        return new Summary(
                scores(summary.object("fitted")),
                summary.has("heldOut") ? scores(summary.object("heldOut")) : null,
                summary.has("linearHeldOut") ? scores(summary.object("linearHeldOut")) : null,
                terms,
                summary.figures("averageEffects", width),
                summary.truth("converged"),
                summary.smallCount("passes"),
                summary.strings("warnings"),
                List.copyOf(starts),
                List.copyOf(path),
                summary.has("candidates")
                        ? summary.objects("candidates").stream()
                                .map(candidate -> new Summary.Candidate(
                                        candidate.string("name"),
                                        candidate.number("weight"),
                                        scores(candidate.object("heldOut"))))
                                .toList()
                        : List.of(),
                inference);
    }

    private static Scores scores(JsonMembers scores) {
        List<Scores> outputs = scores.has("outputs")
                ? scores.objects("outputs").stream().map(ModelDecoder::scores).toList()
                : List.of();
        return new Scores(
                scores.count("rows"),
                scores.figure("r2"),
                scores.figure("rmse"),
                scores.figure("mae"),
                scores.figure("deviance"),
                scores.figure("hits"),
                scores.figure("bitsPerSpike"),
                outputs,
                scores.has("confusion")
                        ? scores.numbers("confusion", outputs.size() * outputs.size())
                        : Scores.NO_CLASSES);
    }

    private static Map<String, String> options(JsonMembers options) {
        Map<String, String> named = new LinkedHashMap<>();
        for (String key : options.keys()) {
            named.put(key, options.string(key));
        }
        return Collections.unmodifiableMap(named);
    }
}
