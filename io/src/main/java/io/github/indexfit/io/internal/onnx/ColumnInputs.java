package io.github.indexfit.io.internal.onnx;

import io.github.indexfit.internal.data.Column;
import io.github.indexfit.io.internal.cells.GapMarks;
import io.github.indexfit.io.internal.cells.NumberParser;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** One input for each column of the table, and the nodes that turn them into features as the table reader does. */
final class ColumnInputs {
    private static final int UNSEEN = -1;
    private static final int GAP = -2;

    private final Graph graph;
    private final Map<String, String> numbers = new HashMap<>();
    private final List<String> unseen = new ArrayList<>();

    ColumnInputs(Graph graph) {
        this.graph = graph;
    }

    /** The matrix of features, with NaN for a gap. */
    String features(List<Column> columns) {
        String[] parts = columns.stream()
                .map(column ->
                        column.kind() == Column.Kind.CATEGORY ? indicators(column) : graph.asColumn(number(column)))
                .toArray(String[]::new);
        return graph.applyWith("Concat", "axis", 1, parts);
    }

    /** A column that is both a feature and the offset is one input. */
    String number(Column column) {
        return numbers.computeIfAbsent(column.name(), name -> {
            String value = graph.input(name);
            for (double mark : GapMarks.of(column.gapMarks()).numbers()) {
                value = gapWhere(graph.apply("Equal", value, graph.scalar(mark)), value);
            }
            return value;
        });
    }

    /** The prediction, with NaN in the rows that have a level that was not fitted. */
    String withoutUnseen(String prediction, boolean matrix) {
        String result = prediction;
        for (String mask : unseen) {
            result = gapWhere(matrix ? graph.asColumn(mask) : mask, result);
        }
        return result;
    }

    private String indicators(Column column) {
        String codes = graph.encodedInput(column.name(), codes(column), UNSEEN);
        unseen.add(graph.apply("Equal", codes, graph.wholes(UNSEEN)));
        String code = graph.asColumn(codes);
        String others = graph.wholes(IntStream.range(1, column.levels().size()).toArray());
        String indicators = graph.applyWith("Cast", "to", Graph.DOUBLE, graph.apply("Equal", code, others));
        return gapWhere(graph.apply("Equal", code, graph.wholes(GAP)), indicators);
    }

    private static Map<String, Integer> codes(Column column) {
        Map<String, Integer> codes = new LinkedHashMap<>();
        int gap = GapMarks.formLevelOf(column) ? 1 : GAP;
        codes.put("", gap);
        Objects.requireNonNullElse(column.gapMarks(), GapMarks.USUAL_WORDS).forEach(mark -> codes.put(mark, gap));
        for (int level = 0; level < column.levels().size(); level++) {
            String name = column.levels().get(level);
            codes.put(name, level);
            if (NumberParser.isDigits(name)) {
                // Pandas spells whole numbers so in a column that has a gap.
                codes.putIfAbsent(name + ".0", level);
            }
        }
        return codes;
    }

    private String gapWhere(String mask, String value) {
        return graph.apply("Where", mask, graph.scalar(Double.NaN), value);
    }
}
