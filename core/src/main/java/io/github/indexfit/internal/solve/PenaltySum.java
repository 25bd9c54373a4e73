package io.github.indexfit.internal.solve;

import io.github.indexfit.internal.penalty.GridPrior;
import io.github.indexfit.internal.penalty.Penalty;
import io.github.indexfit.internal.penalty.RootRow;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Transform;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The sum θᵀSθ of every term's penalties around one point, at given precisions and dispersion. */
public final class PenaltySum {
    /** Rows with this many entries are added as one matrix product. */
    private static final int DENSE_ROW = 64;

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
            List<RootRow> smooth = smoothRoot(layout, j, priors.get(j), columns.grid());
            double[] shifted = new double[smooth.isEmpty() ? 0 : layout.block(j).weightsAt() + weights.length];
            if (!smooth.isEmpty()) {
                System.arraycopy(weights, 0, shifted, layout.block(j).weightsAt(), weights.length);
                Arrays.setAll(weights, k -> Math.sqrt(smooth.get(k).square(shifted)));
            }
            for (Penalty penalty : term.curve().penalties(weights, layout.block(j), equations.moments(layout, j))) {
                entries.add(new Entry(
                        j,
                        smoothed(
                                relevant(penalty, layout, j, columns),
                                smooth,
                                layout.block(j).weightsAt()),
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

    /** A row for each of term j's weights; none if they have no smooth prior. */
    private static List<RootRow> smoothRoot(Layout layout, int j, Prior prior, @Nullable GridPrior grid) {
        IndexTerm term = layout.term(j);
        List<RootRow> root = new ArrayList<>();
        for (int m = 0; grid != null && prior.weights() > 0 && m < term.curve().indices(); m++) {
            root.addAll(grid.root(
                    term.support(), layout.block(j).weightsAt() + m * term.support().length, prior.lengths(grid)));
        }
        return root;
    }

    /** Each row of a ridge on the weights gives way to the smooth prior's. */
    private static Penalty smoothed(Penalty penalty, List<RootRow> smooth, int at) {
        if (!penalty.isWeightRidge() || smooth.isEmpty()) {
            return penalty;
        }
        List<RootRow> root = penalty.root().stream()
                .map(row -> smooth.get(row.columns()[0] - at).times(row.weight()))
                .toList();
        return new Penalty(root, penalty.precision(), penalty.kind());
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
        if (matrix.partition().isWhole()) {
            addTo(matrix.blocks()[0], true);
            return;
        }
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
                List<RootRow> dense = new ArrayList<>();
                for (RootRow row : penalty.root()) {
                    if (row.columns().length < DENSE_ROW) {
                        row.addTo(entry.strength(row), matrix, size);
                    } else {
                        dense.add(row.times(entry.strength(row)));
                    }
                }
                RootRow.addAll(dense, matrix, size);
            }
        }
    }
}
