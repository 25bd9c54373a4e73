package io.github.indexfit.internal.inference;

import io.github.indexfit.internal.coding.CodedColumn;
import io.github.indexfit.internal.coding.CodedModel;
import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Cancellation;
import io.github.indexfit.internal.feature.Features;
import io.github.indexfit.internal.likelihood.Likelihood;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.RunningMoments;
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
 * these are total Sobol indices, scaled to add up to 1; {@link Sobol} keeps them unscaled, for the prediction itself. An even effect counts in full, and so does each of a collinear pair.
 */
public final class Importance {
    /** Pairs of rows for each column: as many as the operations pay for, within limits. A smaller sample gives each row several partners. */
    private static final double OPERATIONS = 6e8;

    private static final int LEAST_PAIRS = 250;
    private static final int MOST_PAIRS = 4000;

    private Importance() {}

    /**
     * Each column's importance, and its total Sobol index.
     *
     * @param shares all 0 for a constant model
     * @param totals by Jansen's estimator, mean (μ − μ′)² / (2 Var μ) for the prediction μ without offsets; NaN for a constant, and for several outputs.
     *     The variance is that of all μ′, which are many more than the rows of a small design
     */
    public record Sobol(double[] shares, double[] totals) {}

    public static Sobol of(Sample whole, CodedModel model, Likelihood likelihood) {
        List<CodedColumn> columns = model.coding().columns();
        int pairs = (int) Math.max(
                LEAST_PAIRS,
                Math.min(MOST_PAIRS, OPERATIONS / columns.size() / model.model().cost()));
        Sample sample = whole.atMost(pairs);
        double[][] squares = new double[2][columns.size()];
        RunningMoments means = new RunningMoments(1);
        for (Block block : sample.blocks()) {
            if (block.rows() > 1) {
                add(model, likelihood, block, Math.min(block.rows() - 1, pairs / sample.size()), squares, means);
            }
        }
        double total = Arrays.stream(squares[0]).sum();
        double spread = 2 * Arrays.stream(sample.weights()).sum() * means.deviation(0) * means.deviation(0);
        return new Sobol(
                Dense.scaled(squares[0], total > 0 ? 1 / total : 0),
                Dense.scaled(squares[1], total > 0 && spread > 0 ? 1 / spread : Double.NaN));
    }

    /** The rows are shuffled, so a row's partners are spread evenly round its block. */
    private static void add(
            CodedModel model,
            Likelihood likelihood,
            Block block,
            int partners,
            double[][] squares,
            RunningMoments means) {
        RowIndices indices = new RowIndices(model.model(), Features.of(block), block.rows());
        double[] eta = indices.predictor(indices.own());
        double[] own = likelihood.predictors() > 1
                ? new double[0]
                : Arrays.stream(eta).map(likelihood::mean).toArray();

        for (int c = 0; c < squares[0].length; c++) {
            Cancellation.check();
            RowIndices.Column column =
                    indices.column(model.coding().columns().get(c).features());
            for (int p = 1; p <= partners; p++) {
                double[] swapped = indices.predictor(column.from(p * block.rows() / (partners + 1)));
                for (int i = 0; i < eta.length; i++) {
                    double change = swapped[i] - eta[i];
                    // A given link may be undefined where a swap takes its index.
                    double weight = block.weight(i % block.rows());
                    squares[0][c] += Double.isFinite(change) ? weight * change * change / partners : 0;
                    if (i < own.length) {
                        double moved = change == 0 ? 0 : likelihood.mean(swapped[i]) - own[i];
                        if (Double.isFinite(moved)) {
                            squares[1][c] += weight * moved * moved / partners;
                            means.add(0, own[i] + moved, weight);
                        }
                    }
                }
            }
        }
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
