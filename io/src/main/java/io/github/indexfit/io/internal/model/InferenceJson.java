package io.github.indexfit.io.internal.model;

import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.model.ColumnSummary;
import io.github.indexfit.internal.model.Contrast;
import io.github.indexfit.internal.model.Contrasts;
import io.github.indexfit.internal.model.CovarianceRoot;
import io.github.indexfit.internal.model.Inference;
import io.github.indexfit.internal.model.ParameterCovariance;
import io.github.indexfit.internal.model.SubspaceSummary;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.io.internal.json.JsonMembers;
import io.github.indexfit.io.internal.json.JsonObject;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Effects, tests and covariances in a model file. */
final class InferenceJson {
    private InferenceJson() {}

    /** Null for a model that came from a file of format 1. */
    static @Nullable JsonObject write(Inference inference) {
        if (inference.columns().isEmpty()) {
            return null;
        }
        ParameterCovariance parameters = inference.parameters();
        SubspaceSummary subspace = inference.subspace();
        return new JsonObject()
                .put("effects", contrasts(inference.effects().list()))
                .putPresent("effectCovariance", root(inference.effects().covariance()))
                .put("gapEffects", contrasts(inference.gapEffects()))
                .put("coefficients", contrasts(inference.coefficients().list()))
                .putPresent(
                        "coefficientCovariance", root(inference.coefficients().covariance()))
                .put(
                        "columns",
                        inference.columns().stream().map(InferenceJson::column).toList())
                .put("featureMeans", inference.featureMeans())
                .put("logLikelihood", inference.logLikelihood())
                .put("effectiveParameters", inference.effectiveParameters())
                .put("aic", inference.aic())
                .put("dispersion", inference.dispersion())
                .put("straightLinkPValue", inference.straightLinkPValue())
                .putPresent(
                        "subspace",
                        subspace == null
                                ? null
                                : new JsonObject()
                                        .put("eigenvalues", subspace.eigenvalues())
                                        .put(
                                                "vectors",
                                                subspace.vectors().stream()
                                                        .flatMapToDouble(Arrays::stream)
                                                        .toArray())
                                        .put("dimension", subspace.dimension())
                                        .putPresent("stability", ModelEncoder.stability(subspace)))
                .putPresent(
                        "parameters",
                        parameters == null
                                ? null
                                : new JsonObject()
                                        .put("centres", parameters.centres())
                                        .put("covariance", root(parameters.root()))
                                        .put("degreesOfFreedom", parameters.degreesOfFreedom()));
    }

    /** The width is that of a row with its gap indicators. */
    static Inference read(JsonMembers inference, Schema schema, Predictor predictor, int width) {
        List<ColumnSummary> columns = inference.objects("columns").stream()
                .map(column -> new ColumnSummary(
                        column.string("column"),
                        column.figure("importance"),
                        column.figure("pValue"),
                        column.figure("lowest"),
                        column.figure("highest"),
                        column.figure("totalSobol")))
                .toList();
        inference.require(
                columns.stream()
                        .map(ColumnSummary::name)
                        .toList()
                        .equals(schema.columns().stream().map(Column::name).toList()),
                "columns",
                "one entry for each of the model's columns, in order");
        return new Inference(
                contrasts(inference, "effects", "effectCovariance"),
                contrasts(inference, "gapEffects"),
                contrasts(inference, "coefficients", "coefficientCovariance"),
                columns,
                inference.numbers("featureMeans", schema.featureNames().size()),
                inference.figure("logLikelihood"),
                inference.figure("effectiveParameters"),
                inference.figure("aic"),
                inference.figure("dispersion"),
                inference.figure("straightLinkPValue"),
                inference.has("subspace")
                        ? subspace(
                                inference.object("subspace"),
                                SubspaceSummary.columns(schema).size())
                        : null,
                inference.has("parameters") ? parameters(inference.object("parameters"), predictor, width) : null);
    }

    private static SubspaceSummary subspace(JsonMembers subspace, int columns) {
        double[] vectors = subspace.numbers("vectors");
        double[] eigenvalues = subspace.numbers("eigenvalues");
        int count = columns == 0 ? 0 : vectors.length / columns;
        subspace.require(
                vectors.length == count * columns && count <= eigenvalues.length,
                "vectors",
                columns + " numbers for each of the first eigenvalues");
        return new SubspaceSummary(
                eigenvalues,
                IntStream.range(0, count)
                        .mapToObj(m -> Arrays.copyOfRange(vectors, m * columns, (m + 1) * columns))
                        .toList(),
                subspace.smallCount("dimension"),
                subspace.has("stability") ? stability(subspace.object("stability"), count) : null);
    }

    private static SubspaceSummary.Stability stability(JsonMembers stability, int vectors) {
        return new SubspaceSummary.Stability(
                stability.numbers("lower", vectors),
                stability.numbers("upper", vectors),
                stability.numbers("distances", vectors),
                stability.number("sameDimension"));
    }

    private static ParameterCovariance parameters(JsonMembers parameters, Predictor predictor, int width) {
        return new ParameterCovariance(
                parameters.numbers("centres", width),
                root(parameters.object("covariance"), ParameterCovariance.size(predictor)),
                parameters.number("degreesOfFreedom"));
    }

    private static JsonObject column(ColumnSummary column) {
        return new JsonObject()
                .put("column", column.name())
                .put("importance", column.importance())
                .put("pValue", column.pValue())
                .put("lowest", column.lowest())
                .put("highest", column.highest())
                .put("totalSobol", column.totalSobol());
    }

    private static List<JsonObject> contrasts(List<Contrast> contrasts) {
        return contrasts.stream()
                .map(contrast -> {
                    Contrast.Change change = contrast.change();
                    return new JsonObject()
                            .putPresent("response", change.response())
                            .put("column", change.column())
                            .putPresent("level", change.level())
                            .putPresent("reference", change.reference())
                            .putPresent(
                                    "between",
                                    Double.isNaN(change.from()) ? null : new double[] {change.from(), change.to()})
                            .put("estimate", contrast.estimate())
                            .put("standardError", contrast.standardError())
                            .put("degreesOfFreedom", contrast.degreesOfFreedom());
                })
                .toList();
    }

    private static Contrasts contrasts(JsonMembers parent, String key, String covarianceKey) {
        List<Contrast> list = contrasts(parent, key);
        return new Contrasts(
                list,
                parent.has(covarianceKey) ? root(parent.object(covarianceKey), list.size()) : CovarianceRoot.NONE);
    }

    private static List<Contrast> contrasts(JsonMembers parent, String key) {
        return parent.objects(key).stream()
                .map(contrast -> {
                    double[] between = contrast.has("between")
                            ? contrast.numbers("between", 2)
                            : new double[] {Double.NaN, Double.NaN};
                    return new Contrast(
                            new Contrast.Change(
                                    contrast.string("column"),
                                    contrast.optionalString("level"),
                                    contrast.optionalString("reference"),
                                    between[0],
                                    between[1],
                                    contrast.optionalString("response")),
                            contrast.figure("estimate"),
                            contrast.figure("standardError"),
                            contrast.figure("degreesOfFreedom"));
                })
                .toList();
    }

    private static @Nullable JsonObject root(CovarianceRoot root) {
        ByteBuffer bytes = ByteBuffer.allocate(Float.BYTES * root.packed().length);
        bytes.asFloatBuffer().put(root.packed());
        return root.size() == 0
                ? null
                : new JsonObject()
                        .put("scales", root.scales())
                        .put("root", Base64.getEncoder().encodeToString(bytes.array()));
    }

    private static CovarianceRoot root(JsonMembers root, int size) {
        double[] scales = root.figures("scales", size);
        int length = CovarianceRoot.packedLength(scales);
        String wanted = "the Base64 of " + length + " finite numbers of 4 bytes";
        byte[] bytes;
        try {
            bytes = Base64.getDecoder().decode(root.string("root"));
        } catch (IllegalArgumentException e) {
            throw root.fault("root", wanted);
        }
        root.require(bytes.length == (long) Float.BYTES * length, "root", wanted);
        float[] packed = new float[length];
        ByteBuffer.wrap(bytes).asFloatBuffer().get(packed);
        root.require(IntStream.range(0, length).allMatch(k -> Float.isFinite(packed[k])), "root", wanted);
        return new CovarianceRoot(scales, packed);
    }
}
