package io.github.indexfit.internal.solve;

import io.github.indexfit.internal.penalty.Penalty;
import io.github.indexfit.internal.penalty.PrecisionKey;
import io.github.indexfit.internal.penalty.RootRow;
import io.github.indexfit.internal.term.IndexTerm;
import java.util.ArrayList;
import java.util.List;

/** The sum θᵀSθ of every term's penalties around one point, at given precisions and dispersion. */
public final class PenaltySum {
    private final int size;
    private final List<Entry> entries = new ArrayList<>();

    /** A penalty of one term, with φ λ. */
    record Entry(int term, Penalty penalty, double strength) {
        double strength(RootRow row) {
            return strength * row.noise();
        }
    }

    PenaltySum(Layout layout, NormalEquations equations, List<Prior> priors, double dispersion) {
        size = layout.size();
        for (int j = 0; j < layout.terms(); j++) {
            IndexTerm term = layout.term(j);
            for (Penalty penalty :
                    term.curve().penalties(term.weights(), layout.block(j), equations.moments(layout, j))) {
                entries.add(new Entry(
                        j,
                        penalty,
                        dispersion * priors.get(j).of(penalty.precision().part())));
            }
        }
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

    /** Subtracts Sθ, which is half the gradient, from a vector. */
    void subtractProduct(double[] theta, double[] out) {
        for (Entry entry : entries) {
            for (RootRow row : entry.penalty().root()) {
                row.addProduct(-entry.strength(row), theta, out);
            }
        }
    }

    /** Adds S to a matrix; or, without {@code weights}, all of S but the ridges on the weights. */
    public void addTo(double[] matrix, boolean weights) {
        for (Entry entry : entries) {
            Penalty penalty = entry.penalty();
            if (weights
                    || penalty.kind() != Penalty.Kind.RIDGE
                    || penalty.precision().part() != PrecisionKey.Part.WEIGHTS) {
                for (RootRow row : penalty.root()) {
                    row.addTo(entry.strength(row), matrix, size);
                }
            }
        }
    }
}
