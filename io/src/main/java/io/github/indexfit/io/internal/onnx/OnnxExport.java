package io.github.indexfit.io.internal.onnx;

import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.model.Imputation;
import io.github.indexfit.internal.spec.Names;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.internal.term.Transform;
import io.github.indexfit.io.internal.json.JsonObject;
import io.github.indexfit.io.internal.model.ModelEncoder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Writes a model as an ONNX graph from its features, or from the columns of its table, to {@code prediction}. */
public final class OnnxExport {
    private OnnxExport() {}

    public static byte[] toBytes(FittedModel model) {
        return toBytes(model, false, false);
    }

    /** With an input for each column or one matrix, and with floats or doubles going in and out. */
    public static byte[] toBytes(FittedModel model, boolean byColumn, boolean floats) {
        Schema schema = model.schema();
        Set<String> inputs = new HashSet<>();
        if (byColumn) {
            schema.columns().forEach(column -> inputs.add(column.name()));
            inputs.add(Objects.requireNonNullElse(schema.offset(), ""));
        }
        Graph graph = new Graph(inputs, floats ? Graph.FLOAT : Graph.DOUBLE);
        CurveNodes curves = new CurveNodes(graph);
        ColumnInputs columns = new ColumnInputs(graph);
        String x = byColumn
                ? columns.features(schema.columns())
                : graph.input("features", schema.featureNames().size());
        Imputation imputation = model.imputation();
        if (imputation != null) {
            x = imputed(graph, x, imputation);
        }
        int width = model.inputNames().size();
        List<Predictor> summands = model.predictor().summands();
        double[] intercepts = model.predictor().totalIntercepts();
        boolean several = intercepts.length > 1;
        String eta = several
                ? graph.apply("Add", graph.asColumn(graph.forEachRow(x, 0)), graph.vector(intercepts))
                : graph.forEachRow(x, intercepts[0]);
        for (Predictor summand : summands) {
            String read = transformed(graph, curves, summand, x, width);
            for (IndexTerm term : summand.terms()) {
                String value = contribution(graph, curves, term, index(graph, term, read, width));
                eta = graph.apply(
                        "Add",
                        eta,
                        several ? graph.apply("Mul", graph.asColumn(value), graph.vector(term.loadings())) : value);
            }
        }
        if (schema.offset() != null) {
            Column offset =
                    Column.number(schema.offset()).withGapMarks(schema.target().gapMarks());
            eta = graph.apply("Add", eta, byColumn ? columns.number(offset) : graph.input("offset"));
        }
        String output = graph.output(
                "prediction",
                columns.withoutUnseen(model.likelihood().formula(curves, eta), several),
                several ? new int[] {schema.outputNames().size()} : new int[0]);
        return graph.toModel(
                Map.of("indexfit", about(model).put("output", output).text()));
    }

    /** What a program needs to encode a table's rows, and to tell what is predicted. */
    private static JsonObject about(FittedModel model) {
        Schema schema = model.schema();
        List<String> outcomes = schema.target().levels();
        boolean binary = model.likelihood().range().binary();
        return new JsonObject()
                .put("features", schema.featureNames())
                .put(
                        "columns",
                        schema.columns().stream().map(ModelEncoder::column).toList())
                .put("target", schema.target().name())
                .put("outputs", schema.outputNames())
                .put("positive", outcomes.size() == 2 ? outcomes.get(1) : binary ? "1" : null)
                .put("family", Names.word(model.family()))
                .put("offset", schema.offset());
    }

    /** The features with their gaps filled, followed by the gap indicators. */
    private static String imputed(Graph graph, String x, Imputation imputation) {
        String filled = graph.apply("Where", present(graph, x), x, graph.vector(imputation.fills()));
        if (imputation.indicated().length == 0) {
            return filled;
        }
        String watched = graph.applyWith("Gather", "axis", 1, x, graph.wholes(imputation.indicated()));
        return graph.applyWith(
                "Concat",
                "axis",
                1,
                filled,
                graph.apply("Where", present(graph, watched), graph.scalar(0), graph.scalar(1)));
    }

    /** The features as a predictor's terms read them: the transformed columns are appended, and then picked in their places. */
    private static String transformed(Graph graph, CurveNodes curves, Predictor predictor, String x, int width) {
        List<String> columns = new ArrayList<>(List.of(x));
        int[] picked = Dense.range(width);
        for (Transform transform : predictor.transforms()) {
            picked[transform.feature()] = width + columns.size() - 1;
            columns.add(transform.formula(
                    curves, graph.applyWith("Gather", "axis", 1, x, graph.wholes(transform.feature()))));
        }
        return columns.size() == 1
                ? x
                : graph.applyWith(
                        "Gather",
                        "axis",
                        1,
                        graph.applyWith("Concat", "axis", 1, columns.toArray(String[]::new)),
                        graph.wholes(picked));
    }

    /** Only the support is read, so a pruned weight costs nothing, and a gap in an unused feature does no harm. */
    private static String index(Graph graph, IndexTerm term, String x, int width) {
        int used = term.support().length;
        if (used == 0) {
            return graph.asColumn(graph.forEachRow(x, 0));
        }
        String columns = used == width ? x : graph.applyWith("Gather", "axis", 1, x, graph.wholes(term.support()));
        int indices = term.curve().indices();
        return graph.apply(
                "MatMul", columns, graph.doubles(Dense.transposed(term.weights(), indices, used), used, indices));
    }

    /** g(z) as a vector. Runtimes let Relu, Sign, Max and Min turn a NaN into a number, so a gap is put back. */
    private static String contribution(Graph graph, CurveNodes curves, IndexTerm term, String z) {
        String any = term.curve().indices() == 1 ? z : graph.apply("ReduceSum", z, graph.wholes(1));
        String value = graph.apply("Where", present(graph, any), term.curve().formula(curves, z), any);
        return graph.apply("Squeeze", value, graph.wholes(1));
    }

    /** A mask that is false where the value is NaN, and true elsewhere. */
    private static String present(Graph graph, String value) {
        return graph.apply("Equal", value, value);
    }
}
