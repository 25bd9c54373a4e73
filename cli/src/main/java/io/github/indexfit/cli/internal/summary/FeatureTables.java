package io.github.indexfit.cli.internal.summary;

import io.github.indexfit.cli.internal.shell.Terminal;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.io.internal.cells.CellWords;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parts of a summary that list features. A long list keeps its leading entries, and counts the rest. */
final class FeatureTables {
    private static final int LONGEST_TABLE = 40;
    private static final int SHORTENED_TABLE = 20;
    private static final int LONGEST_FORMULA = 12;
    private static final int LONGEST_NAME = 40;
    private static final int MOST_BASIS_VECTORS = 8;

    private final FittedModel model;
    private final List<String> names;
    private final Terminal terminal;

    FeatureTables(FittedModel model, Terminal terminal) {
        this.model = model;
        this.names = model.inputNames();
        this.terminal = terminal;
    }

    /** One term's weights times a factor, with any standard errors, and with the model's effects if asked. */
    List<String> weights(IndexTerm term, double @Nullable [] errors, double factor, boolean withEffects) {
        List<String> header = new ArrayList<>(List.of("feature", "weight"));
        header.addAll(errors == null ? List.of() : List.of("std. error", "95% from", "to"));
        header.addAll(withEffects ? List.of("avg. effect") : List.of());
        TextTable table = new TextTable().row(header);
        double[] strengths = term.weights().clone();
        for (int k = 0; errors != null && k < strengths.length; k++) {
            strengths[k] /= errors[k];
        }
        int[] shown = leading(strengths);
        for (int k : shown) {
            double weight = factor * term.weights()[k];
            List<String> cells = new ArrayList<>(List.of(name(term.support()[k]), Figures.of(weight)));
            if (errors != null) {
                double error = Math.abs(factor) * errors[k];
                cells.add(Figures.of(error, 3));
                cells.add(Figures.of(weight - Statistics.NORMAL_975 * error));
                cells.add(Figures.of(weight + Statistics.NORMAL_975 * error));
            }
            if (withEffects) {
                cells.add(Figures.of(entry(model.summary().effects(), term.support()[k])));
            }
            table.row(cells);
        }
        List<String> lines = table.lines();
        addRest(lines, strengths.length - shown.length, errors == null ? "smaller weights" : "less clear weights");
        if (strengths.length < names.size() && withEffects) {
            lines.add(
                    "  The weight is 0 for " + CellWords.count(names.size() - strengths.length, "other feature") + ".");
        }
        return lines;
    }

    /** An index written out, as in "0.8000 cement", "- 0.6000 water". */
    List<String> formula(IndexTerm term, double factor) {
        List<String> pieces = new ArrayList<>();
        for (int k : leading(term.weights(), LONGEST_FORMULA, LONGEST_FORMULA)) {
            double weight = factor * term.weights()[k];
            pieces.add((pieces.isEmpty()
                            ? Figures.of(weight)
                            : Figures.added(weight).strip()) + " " + name(term.support()[k]));
        }
        if (pieces.size() < term.support().length) {
            pieces.add("+ " + (term.support().length - pieces.size()) + " smaller");
        }
        return pieces;
    }

    /** The average effect of each feature that has one, beside the basis if one is given. */
    List<String> effects(double[][] basis) {
        int vectors = Math.min(basis.length, MOST_BASIS_VECTORS);
        List<String> header = new ArrayList<>(List.of("feature", "avg. effect"));
        for (int v = 1; v <= vectors; v++) {
            header.add("basis " + v);
        }
        boolean[] used = new boolean[names.size()];
        for (IndexTerm term : model.predictor().terms()) {
            for (int feature : term.support()) {
                used[feature] = true;
            }
        }
        int[] features = new int[used.length];
        double[] effects = new double[used.length];
        int count = 0;
        for (int k = 0; k < used.length; k++) {
            if (used[k]) {
                features[count] = k;
                effects[count++] = entry(model.summary().effects(), k);
            }
        }
        TextTable table = new TextTable().row(header);
        int[] shown = leading(Arrays.copyOf(effects, count));
        for (int k : shown) {
            List<String> cells = new ArrayList<>(List.of(name(features[k]), Figures.of(effects[k])));
            for (int v = 0; v < vectors; v++) {
                cells.add(Figures.of(entry(basis[v], features[k])));
            }
            table.row(cells);
        }
        List<String> lines = table.lines();
        addRest(lines, count - shown.length, "smaller effects");
        addRest(lines, basis.length - vectors, "more vectors");
        if (count < used.length) {
            lines.add("  No term uses " + CellWords.count(used.length - count, "other feature") + ".");
        }
        return lines;
    }

    /** NaN for a gap indicator, which lies past the table's features. */
    private static double entry(double[] values, int feature) {
        return feature < values.length ? values[feature] : Double.NaN;
    }

    private static void addRest(List<String> lines, int count, String what) {
        if (count > 0) {
            lines.add("  ... and " + count + " " + what + "; --json lists all.");
        }
    }

    /** A long name keeps both ends, since a level or a number at the end is often what sets it apart. */
    private String name(int feature) {
        String name = names.get(feature);
        if (name.codePointCount(0, name.length()) > LONGEST_NAME) {
            int kept = (LONGEST_NAME - 3) / 2;
            name = name.substring(0, name.offsetByCodePoints(0, kept)) + "..."
                    + name.substring(name.offsetByCodePoints(name.length(), -kept));
        }
        return terminal.printable(name);
    }

    private static int[] leading(double[] strengths) {
        return leading(strengths, LONGEST_TABLE, SHORTENED_TABLE);
    }

    /** All positions in order if there are at most {@code longest}, else those of the largest few, largest first. */
    private static int[] leading(double[] strengths, int longest, int few) {
        if (strengths.length <= longest) {
            return Dense.range(strengths.length);
        }
        double[] sizes = new double[strengths.length];
        Arrays.setAll(sizes, k -> Double.isNaN(strengths[k]) ? -1 : Math.abs(strengths[k]));
        return Dense.largest(sizes, few);
    }
}
