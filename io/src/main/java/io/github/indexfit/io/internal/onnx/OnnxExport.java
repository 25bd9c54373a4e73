package io.github.indexfit.io.internal.onnx;

import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.model.Imputation;
import io.github.indexfit.internal.spec.Names;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.io.internal.json.JsonObject;
import java.util.List;
import java.util.Map;

/** Writes a model as an ONNX graph from {@code features}, and {@code offset} if it has one, to {@code prediction}. */
public final class OnnxExport {
    private OnnxExport() {}

    public static byte[] toBytes(FittedModel model) {
        List<String> names = model.schema().featureNames();
        Graph graph = new Graph();
        CurveNodes curves = new CurveNodes(graph);
        String x = graph.input("features", names.size());
        Imputation imputation = model.imputation();
        if (imputation != null) {
            x = imputed(graph, x, imputation);
        }
        int width = model.inputNames().size();
        // An empty choice of columns gives each row a 0, even in a model with no terms.
        String eta = graph.apply(
                "Add",
                graph.rowSums(graph.applyWith("Gather", "axis", 1, x, graph.wholes())),
                graph.scalar(model.predictor().intercept()));
        for (IndexTerm term : model.predictor().terms()) {
            eta = graph.apply("Add", eta, contribution(graph, curves, term, index(graph, term, x, width)));
        }
        if (model.schema().offset() != null) {
            eta = graph.apply("Add", eta, graph.input("offset"));
        }
        graph.output("prediction", model.likelihood().inverseLink().formula(curves, eta));
        JsonObject about = new JsonObject()
                .put("features", names)
                .put("target", model.schema().target().name())
                .put("family", Names.word(model.family()))
                .put("offset", model.schema().offset());
        return graph.toModel(Map.of("indexfit", about.text()));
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

    /** Only the support is read, so a pruned weight costs nothing, and a gap in an unused feature does no harm. */
    private static String index(Graph graph, IndexTerm term, String x, int width) {
        int used = term.support().length;
        String columns = used == width ? x : graph.applyWith("Gather", "axis", 1, x, graph.wholes(term.support()));
        return used == 0
                ? graph.apply("ReduceSum", columns, graph.wholes(1))
                : graph.apply("MatMul", columns, graph.doubles(term.weights(), used, 1));
    }

    /** g(z) as a vector. Runtimes let Relu, Sign, Max and Min turn a NaN into a number, so a gap is put back. */
    private static String contribution(Graph graph, CurveNodes curves, IndexTerm term, String z) {
        String value = graph.apply("Where", present(graph, z), term.curve().formula(curves, z), z);
        return graph.apply("Squeeze", value, graph.wholes(1));
    }

    /** A mask that is false where the value is NaN, and true elsewhere. */
    private static String present(Graph graph, String value) {
        return graph.apply("Equal", value, value);
    }
}
