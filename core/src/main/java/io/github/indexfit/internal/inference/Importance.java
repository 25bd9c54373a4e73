package io.github.indexfit.internal.inference;

import io.github.indexfit.internal.coding.CodedModel;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.term.Curve;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.kernels.Kernels;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Each column's share of Σ mean (η − η′)², where η′ has that column's value from another row. For independent columns
 * these are total Sobol indices, scaled to add up to 1. An even effect counts in full, and so does each of a collinear pair.
 */
public final class Importance {
    /** Pairs of rows for each column. A smaller sample gives each row several partners. */
    private static final int PAIRS = 4000;

    private Importance() {}

    /** All 0 for a constant model. */
    public static double[] of(Sample whole, CodedModel model) {
        Sample sample = whole.first(PAIRS);
        List<IndexTerm> terms = model.model().terms();
        List<double[]> indices = terms.stream().map(sample::index).toList();
        List<double[]> values = IntStream.range(0, terms.size())
                .mapToObj(j -> terms.get(j).curve().values(indices.get(j)))
                .toList();
        double[] weights = sample.weights();
        int partners = Math.min(sample.size() - 1, Math.max(1, PAIRS / sample.size()));
        double[] squares = new double[model.coding().columns().size()];
        for (int c = 0; c < squares.length; c++) {
            double[][] changes = new double[partners][weights.length];
            for (int j = 0; j < terms.size(); j++) {
                IndexTerm part =
                        terms.get(j).withSupport(model.coding().columns().get(c).features());
                if (Dense.length(part.weights()) > 0) {
                    addChanges(part.curve(), indices.get(j), values.get(j), sample.index(part), changes);
                }
            }
            for (double[] change : changes) {
                for (int i = 0; i < change.length; i++) {
                    // A given link may be undefined where a swap takes its index.
                    squares[c] += Double.isFinite(change[i]) ? weights[i] * change[i] * change[i] : 0;
                }
            }
        }
        double total = Arrays.stream(squares).sum();
        return Dense.scaled(squares, total > 0 ? 1 / total : 0);
    }

    /** The sample is shuffled, so a row's partners are spread evenly round it. */
    private static void addChanges(Curve curve, double[] z, double[] value, double[] part, double[][] changes) {
        int rows = z.length;
        double[] swapped = new double[rows];
        for (int p = 0; p < changes.length; p++) {
            int shift = (int) ((p + 1L) * rows / (changes.length + 1));
            for (int i = 0; i < rows; i++) {
                swapped[i] = z[i] - part[i] + part[(i + shift) % rows];
            }
            Kernels.get().axpy(1, curve.values(swapped), 0, changes[p], 0, rows);
            Kernels.get().axpy(-1, value, 0, changes[p], 0, rows);
        }
    }
}
