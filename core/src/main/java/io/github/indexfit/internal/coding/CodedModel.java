package io.github.indexfit.internal.coding;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.model.Imputation;
import io.github.indexfit.internal.sample.Units;
import io.github.indexfit.internal.term.Curve;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Line;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.internal.term.Transform;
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
    /** The units of the features as the terms read them. A learned transform's values have no others. */
    private final Units read;

    /** For each term, one for each of its indices. */
    private final List<List<SavedTerm>> saved = new ArrayList<>();

    private final Predictor savedModel;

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
        read = units.leaving(
                model.learnedTransforms().stream().mapToInt(Transform::feature).toArray());
        List<IndexTerm> terms = new ArrayList<>();
        for (IndexTerm term : model.terms()) {
            List<SavedTerm> indices = IntStream.range(0, term.curve().indices())
                    .mapToObj(m -> decoded(term.support(), term.weightsOf(m)))
                    .toList();
            saved.add(indices);
            terms.add(joined(indices, term.curve()).withLoadings(term.loadings()));
        }
        // A member adds to η, so it does not take the labels' centre.
        Units uncentred = units.withLabels(0, units.labelSpread());
        savedModel = new Predictor(units.intercepts(model), List.copyOf(terms))
                .withTransforms(model.transforms().stream().map(this::decoded).toList())
                .withMembers(model.members().stream()
                        .map(member -> new CodedModel(coding, uncentred, member).saved())
                        .toList());
    }

    private SavedTerm decoded(int[] support, double[] standardised) {
        IndexTerm index = new IndexTerm(support, standardised, new Line(1, 0));
        double[] raw = read.rawWeights(index);
        double[] coded = index.withWeights(Dense.unit(raw)).dense(coding.width());
        double[] weights = new double[added.length];
        Arrays.setAll(weights, f -> at(coded, added[f]) - at(coded, subtracted[f]));
        double shift = coding.columns().stream()
                .mapToDouble(column -> at(coded, column.baseline()))
                .sum();
        double own = Dense.length(Arrays.copyOf(weights, tableWidth()));
        double length = coding.isPlain() || Dense.length(weights) == 0 ? 1 : own > 0 ? own : Dense.length(weights);
        return new SavedTerm(
                IndexTerm.of(Dense.scaled(weights, 1 / length), index.curve()),
                length * Dense.length(raw),
                read.index(index, shift));
    }

    /** The term of these indices, on the union of their supports. */
    private IndexTerm joined(List<SavedTerm> indices, Curve curve) {
        int[] support = indices.stream()
                .flatMapToInt(index -> Arrays.stream(index.index().support()))
                .distinct()
                .sorted()
                .toArray();
        return new IndexTerm(
                support,
                indices.stream()
                        .flatMapToDouble(index ->
                                Arrays.stream(index.index().withSupport(support).weights()))
                        .toArray(),
                curve.rescaled(
                                units.labelSpread(),
                                indices.stream()
                                        .mapToDouble(index -> index.length() > 0 ? index.length() : 1)
                                        .toArray(),
                                indices.stream().mapToDouble(SavedTerm::shift).toArray())
                        .saved());
    }

    /** A number's transform, on the column in the file's units. */
    public Transform decoded(Transform transform) {
        int feature = transform.feature();
        int input = IntStream.range(0, added.length)
                .filter(f -> added[f] == feature)
                .findFirst()
                .orElseThrow();
        double scale = units.scale()[feature];
        double centre = units.centre()[feature];
        return transform.isClamp()
                ? Transform.clamp(input, centre + transform.lowest() / scale, centre + transform.highest() / scale)
                : transform.reading(input, scale, -centre * scale);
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

    /** The first index of a term. */
    public SavedTerm saved(int j) {
        return saved(j, 0);
    }

    public SavedTerm saved(int j, int index) {
        return saved.get(j).get(index);
    }

    /** The model in the file's units and layout, with its terms in the same order. */
    public Predictor saved() {
        return savedModel;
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
                out[at + k] += (feature == added[input] ? factor : -factor) * read.scale()[feature];
            }
        });
    }

    /** The centre of each feature of a saved model's row, as the terms read it. */
    public double[] centres() {
        double[] centres = new double[added.length];
        Arrays.setAll(
                centres,
                f -> added[f] != CodedColumn.NONE ? read.centre()[added[f]] : 1 - read.centre()[subtracted[f]]);
        return centres;
    }

    /** Whether some term, among those chosen, has a weight on one of a column's features. */
    public boolean uses(CodedColumn column, Predicate<IndexTerm> chosen) {
        int[] features = column.features();
        return model.allTerms().stream()
                .filter(chosen)
                .anyMatch(term -> Arrays.stream(features).anyMatch(k -> Arrays.binarySearch(term.support(), k) >= 0));
    }

    public double standardised(int feature, double value) {
        return (value - units.centre()[feature]) * units.scale()[feature];
    }
}
