package io.github.indexfit.internal.coding;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.model.Imputation;
import io.github.indexfit.internal.sample.Units;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Predictor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * A model in the solver's units, with the way back to the file's. A saved weight is r = β(slot) − β(first level), where
 * β is a coded feature's weight times its scale.
 */
public final class CodedModel {
    private final Coding coding;
    private final Units units;
    private final Predictor model;
    /** For each feature of a saved model's row, the coded features whose β it adds and subtracts. */
    private final int[] added;

    private final int[] subtracted;
    private final double intercept;
    private final List<SavedTerm> saved = new ArrayList<>();

    public CodedModel(Coding coding, Units units, Predictor model) {
        this.coding = coding;
        this.units = units;
        this.model = model;
        added = new int[coding.inputs()];
        subtracted = new int[coding.inputs()];
        for (CodedColumn column : coding.columns()) {
            for (int s = column.isCategory() ? 1 : 0; s < column.slots().length; s++) {
                added[column.input(s)] = column.slots()[s];
                subtracted[column.input(s)] = column.baseline();
            }
        }
        Predictor restored = units.restore(model);
        intercept = restored.intercept();
        for (int j = 0; j < model.terms().size(); j++) {
            saved.add(decoded(restored.terms().get(j), model.terms().get(j)));
        }
    }

    private SavedTerm decoded(IndexTerm restored, IndexTerm standardised) {
        double[] coded = restored.dense(coding.width());
        double[] weights = new double[added.length];
        Arrays.setAll(weights, f -> at(coded, added[f]) - at(coded, subtracted[f]));
        double shift = coding.columns().stream()
                .mapToDouble(column -> at(coded, column.baseline()))
                .sum();
        double own = Dense.length(Arrays.copyOf(weights, tableWidth()));
        double length = coding.isPlain() || Dense.length(weights) == 0 ? 1 : own > 0 ? own : Dense.length(weights);
        IndexTerm term = IndexTerm.of(
                Dense.scaled(weights, 1 / length),
                restored.curve().rescaled(1, length, shift).saved());
        return new SavedTerm(
                term, length * Dense.length(units.rawWeights(standardised)), units.index(standardised, shift));
    }

    private static double at(double[] values, int position) {
        return position == CodedColumn.NONE ? 0 : values[position];
    }

    public Coding coding() {
        return coding;
    }

    public Units units() {
        return units;
    }

    /** The model in the solver's units. */
    public Predictor model() {
        return model;
    }

    /** The number of the table's own features. */
    public int tableWidth() {
        Imputation imputation = coding.imputation();
        return imputation == null ? coding.inputs() : imputation.fills().length;
    }

    public SavedTerm saved(int j) {
        return saved.get(j);
    }

    /** The model in the file's units and layout, with its terms in the same order. */
    public Predictor saved() {
        return new Predictor(intercept, saved.stream().map(SavedTerm::term).toList());
    }

    /** The coded features that a saved weight depends on. */
    public IntStream sources(int input) {
        return IntStream.of(added[input], subtracted[input]).filter(feature -> feature != CodedColumn.NONE);
    }

    /** Adds factor · ∂r/∂w to {@code out} from {@code at}, for a saved weight r of term j before it is scaled to length 1. */
    public void addGradient(int j, int input, double factor, double[] out, int at) {
        int[] support = model.terms().get(j).support();
        sources(input).forEach(feature -> {
            int k = Arrays.binarySearch(support, feature);
            if (k >= 0) {
                out[at + k] += (feature == added[input] ? factor : -factor) * units.scale()[feature];
            }
        });
    }

    /** The mean of each feature of a saved model's row. */
    public double[] centres() {
        double[] centres = new double[added.length];
        Arrays.setAll(
                centres,
                f -> added[f] != CodedColumn.NONE ? units.centre()[added[f]] : 1 - units.centre()[subtracted[f]]);
        return centres;
    }

    /** Whether some term, among those chosen, has a weight on one of a column's features. */
    public boolean uses(CodedColumn column, Predicate<IndexTerm> chosen) {
        int[] features = column.features();
        return model.terms().stream()
                .filter(chosen)
                .anyMatch(term -> Arrays.stream(features).anyMatch(k -> Arrays.binarySearch(term.support(), k) >= 0));
    }

    /** The standardised values of a category's {@link CodedColumn#features} at one of its levels. */
    public double[] atLevel(CodedColumn column, int level) {
        return Arrays.stream(column.features())
                .mapToDouble(k -> standardised(k, k == column.slots()[level] ? 1 : 0))
                .toArray();
    }

    public double standardised(int feature, double value) {
        return (value - units.centre()[feature]) * units.scale()[feature];
    }
}
