package io.github.indexfit.internal.solve;

import io.github.indexfit.internal.penalty.Penalty;
import io.github.indexfit.internal.penalty.RootRow;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Transform;
import java.util.ArrayList;
import java.util.List;

/** The sum θᵀSθ of every term's penalties around one point, at given precisions and dispersion. */
public final class PenaltySum {
    private final int size;
    private final List<Entry> entries = new ArrayList<>();

    /** A penalty of one term, or of a transform if that is −1, with φ λ. */
    record Entry(int term, Penalty penalty, double strength) {
        double strength(RootRow row) {
            return strength * row.noise();
        }
    }

    PenaltySum(Layout layout, NormalEquations equations, List<Prior> priors, ColumnPriors columns, double dispersion) {
        size = layout.size();
        for (int j = 0; j < layout.terms(); j++) {
            IndexTerm term = layout.term(j);
            double[] weights = term.weights().clone();
            for (int k = 0; k < weights.length; k++) {
                weights[k] *= Math.sqrt(columns.precisionOf(term.support()[k % term.support().length]));
            }
            for (Penalty penalty : term.curve().penalties(weights, layout.block(j), equations.moments(layout, j))) {
                entries.add(new Entry(
                        j,
                        relevant(penalty, layout, j, columns),
                        dispersion * priors.get(j).of(penalty.precision().part())));
            }
        }
        for (int t = 0; t < layout.transforms(); t++) {
            Transform transform = layout.transform(t);
            entries.add(new Entry(
                    -1,
                    transform.penalty(layout.transformAt(t)),
                    dispersion * columns.roughnessOf(transform.feature())));
        }
    }

    /** A ridge on term j's weights takes each column's factor. */
    private static Penalty relevant(Penalty penalty, Layout layout, int j, ColumnPriors columns) {
        if (!penalty.isWeightRidge() || columns.precisions().length == 0) {
            return penalty;
        }
        List<RootRow> root = new ArrayList<>(penalty.root().size());
        penalty.root().forEach(row -> root.add(row.times(columns.precisionOf(layout.featureOf(j, row.columns()[0])))));
        return new Penalty(root, penalty.precision(), penalty.kind());
    }

    List<Entry> entries() {
        return entries;
    }

    /** θᵀSθ. */
    double value(double[] theta) {
        double sum = 0;
        for (Entry entry : entries) {
            for (RootRow row : entry.penalty().root()) {
                sum += entry.strength(row) * row.square(theta);
            }
        }
        return sum;
    }

    /** Adds factor · Sθ to a vector. Sθ is half the gradient. */
    void addProduct(double factor, double[] theta, double[] out) {
        for (Entry entry : entries) {
            for (RootRow row : entry.penalty().root()) {
                row.addProduct(factor * entry.strength(row), theta, out);
            }
        }
    }

    void addTo(BlockMatrix matrix) {
        for (Entry entry : entries) {
            for (RootRow row : entry.penalty().root()) {
                matrix.add(entry.strength(row), row);
            }
        }
    }

    /** Adds S to a matrix; or, without {@code weights}, all of S but the ridges on the weights. */
    public void addTo(double[] matrix, boolean weights) {
        for (Entry entry : entries) {
            Penalty penalty = entry.penalty();
            if (weights || !penalty.isWeightRidge()) {
                for (RootRow row : penalty.root()) {
                    row.addTo(entry.strength(row), matrix, size);
                }
            }
        }
    }
}
