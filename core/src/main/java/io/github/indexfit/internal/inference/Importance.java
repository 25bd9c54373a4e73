package io.github.indexfit.internal.inference;

import io.github.indexfit.internal.coding.CodedColumn;
import io.github.indexfit.internal.coding.CodedModel;
import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Cancellation;
import io.github.indexfit.internal.feature.Features;
import io.github.indexfit.internal.likelihood.Likelihood;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.RowIndices;
import io.github.indexfit.kernels.Kernels;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Each column's share of Σ mean (η − η′)², where η′ has that column's value from another row. For independent columns
 * these are total Sobol indices, scaled to add up to 1. An even effect counts in full, and so does each of a collinear pair.
 * Outcomes and classes have their probabilities in place of η, since log odds can be huge where nothing is in doubt.
 */
public final class Importance {
    /** Pairs of rows for each column: as many as the operations pay for, within limits. A smaller sample gives each row several partners. */
    private static final double OPERATIONS = 6e8;

    private static final int LEAST_PAIRS = 250;
    private static final int MOST_PAIRS = 4000;

    private Importance() {}

    /** All 0 for a constant model. */
    public static double[] of(Sample whole, CodedModel model, Likelihood likelihood) {
        List<CodedColumn> columns = model.coding().columns();
        int pairs = pairs(model);
        Sample sample = whole.atMost(pairs);
        double[] squares = new double[columns.size()];
        for (Block block : sample.blocks()) {
            if (block.rows() > 1) {
                add(model, likelihood, block, Math.min(block.rows() - 1, pairs / sample.size()), squares);
            }
        }
        double total = Arrays.stream(squares).sum();
        return Dense.scaled(squares, total > 0 ? 1 / total : 0);
    }

    /** How many pairs of rows each column gets. */
    static int pairs(CodedModel model) {
        return (int) Math.max(
                LEAST_PAIRS,
                Math.min(
                        MOST_PAIRS,
                        OPERATIONS
                                / model.coding().columns().size()
                                / model.model().cost()));
    }

    /** The rows are shuffled, so a row's partners are spread evenly round its block. */
    private static void add(CodedModel model, Likelihood likelihood, Block block, int partners, double[] squares) {
        RowIndices indices = new RowIndices(model.model(), Features.of(block), block.rows());
        double[] eta = compared(indices.predictor(indices.own()), likelihood);
        for (int c = 0; c < squares.length; c++) {
            Cancellation.check();
            RowIndices.Column column =
                    indices.column(model.coding().columns().get(c).features());
            for (int p = 1; p <= partners; p++) {
                double[] swapped =
                        compared(indices.predictor(column.from(p * block.rows() / (partners + 1))), likelihood);
                for (int i = 0; i < eta.length; i++) {
                    double change = swapped[i] - eta[i];
                    // A given link may be undefined where a swap takes its index.
                    squares[c] +=
                            Double.isFinite(change) ? block.weight(i % block.rows()) * change * change / partners : 0;
                }
            }
        }
    }

    private static double[] compared(double[] eta, Likelihood likelihood) {
        return likelihood.range().classes() == 0
                ? eta
                : likelihood.outputs().stream()
                        .flatMapToDouble(output -> Arrays.stream(output.means(eta)))
                        .toArray();
    }

    /** Each index's share of a term, by its variance times the curve's mean squared slope along it. */
    public static double[] amongIndices(Sample read, IndexTerm term) {
        int indices = term.curve().indices();
        if (indices == 1) {
            return new double[] {1};
        }
        Sample rows = read.atMost(MOST_PAIRS);
        int count = rows.size();
        double[] z = IntStream.range(0, indices)
                .boxed()
                .flatMapToDouble(m -> Arrays.stream(rows.index(term.index(m))))
                .toArray();
        double[] slopes = new double[z.length];
        term.curve().evaluate(z, count, new double[count], slopes);
        double[] sizes = new double[indices];
        Arrays.setAll(
                sizes,
                m -> Math.pow(Statistics.deviation(Arrays.copyOfRange(z, m * count, (m + 1) * count)), 2)
                        * Kernels.get().dot(slopes, m * count, slopes, m * count, count));
        return Dense.scaled(
                sizes, 1 / Math.max(Double.MIN_NORMAL, Arrays.stream(sizes).sum()));
    }
}
