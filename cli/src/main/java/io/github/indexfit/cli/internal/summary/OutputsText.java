package io.github.indexfit.cli.internal.summary;

import io.github.indexfit.cli.internal.shell.Terminal;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.model.Scores;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The scores of each response, or the confusion table of the classes. */
public final class OutputsText {
    /** A confusion table of more classes is too wide to read. */
    private static final int MOST_CLASSES = 12;

    private static final int LONGEST_HEADING = 12;

    private OutputsText() {}

    /** A section for scores on these rows, or nothing if the model has one output. */
    public static List<String> of(Scores scores, List<String> outputs, String rows, Terminal terminal) {
        if (scores.outputs().isEmpty()) {
            return List.of();
        }
        ShortNames names = new ShortNames(terminal);
        boolean classes = scores.confusion().length > 0;
        List<String> lines = new ArrayList<>(List.of(
                "",
                classes
                        ? "Actual classes (down) against the likeliest ones (across), " + rows
                        : "Each response, " + rows + "; the R^2 above is their mean"));
        lines.addAll(classes ? confusion(scores.confusionRows(), outputs, names) : responses(scores, outputs, names));
        return lines;
    }

    private static List<String> responses(Scores scores, List<String> outputs, ShortNames names) {
        ScoresText table = new ScoresText(Loss.squared().likelihood());
        IntStream.range(0, outputs.size())
                .forEach(o ->
                        table.add(names.of(outputs.get(o)), scores.outputs().get(o)));
        return table.lines();
    }

    private static List<String> confusion(List<double[]> counts, List<String> classes, ShortNames names) {
        int size = classes.size();
        int across = size > MOST_CLASSES ? 0 : size;
        List<String> headings = new ArrayList<>(List.of(""));
        classes.stream().limit(across).forEach(name -> headings.add(names.of(name, LONGEST_HEADING)));
        headings.addAll(List.of("rows", "right"));
        TextTable table = new TextTable().row(headings);
        for (int a = 0; a < size; a++) {
            double[] row = counts.get(a);
            double total = Arrays.stream(row).sum();
            List<String> cells = new ArrayList<>(List.of(names.of(classes.get(a))));
            Arrays.stream(row, 0, across).forEach(count -> cells.add(Figures.fixed(count, 0)));
            cells.addAll(List.of(Figures.fixed(total, 0), Figures.percent(row[a] / total)));
            table.row(cells);
        }
        List<String> lines = table.lines();
        lines.addAll(Prose.rest(size - across, "predicted classes"));
        return lines;
    }
}
