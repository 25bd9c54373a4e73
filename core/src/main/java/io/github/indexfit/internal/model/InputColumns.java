package io.github.indexfit.internal.model;

import io.github.indexfit.internal.feature.FeatureColumns;
import io.github.indexfit.internal.term.IndexTerm;
import java.util.stream.IntStream;

/** Which column of the table each of {@link FittedModel#inputNames} comes from, gap indicators included. */
public final class InputColumns {
    private final int[] sources;
    private final boolean[] used;

    public InputColumns(FittedModel model) {
        FeatureColumns columns = new FeatureColumns(model.schema());
        Imputation imputation = model.imputation();
        int[] indicated = imputation == null ? new int[0] : imputation.indicated();
        int width = columns.width();
        sources = new int[width + indicated.length];
        for (int k = 0; k < sources.length; k++) {
            sources[k] = columns.columnOf(k < width ? k : indicated[k - width]);
        }
        used = new boolean[model.schema().columns().size()];
        for (IndexTerm term : model.predictor().allTerms()) {
            for (int input : term.support()) {
                used[sources[input]] = true;
            }
        }
    }

    /** The position, in the schema, of an input's column. */
    public int columnOf(int input) {
        return sources[input];
    }

    /** A column's features, and then its gap indicator if it has one. */
    public int[] inputsOf(int column) {
        return IntStream.range(0, sources.length)
                .filter(k -> sources[k] == column)
                .toArray();
    }

    /** Whether any term weighs this column or its gaps. */
    public boolean isUsed(int column) {
        return used[column];
    }
}
