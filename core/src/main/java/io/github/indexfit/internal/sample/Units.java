package io.github.indexfit.internal.sample;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.MappedRows;
import io.github.indexfit.internal.data.Pass;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.likelihood.Likelihood;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.kernels.Kernels;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The map from a file's units to the solver's: x̃ = (x − centre) · scale, ỹ = (y − labelCentre) / labelSpread, and row
 * weights of mean 1.
 *
 * @param scale 0 for a constant feature
 * @param centring the same map for sparse rows
 */
public record Units(
        double[] centre,
        double[] scale,
        double labelCentre,
        double labelSpread,
        double meanWeight,
        SparseCentring centring)
        implements MappedRows.Rewrite {

    private static final int PIECE_ROWS = 256;
    private static final ThreadLocal<double[][]> SCRATCH = ThreadLocal.withInitial(() -> new double[5][0]);

    public Units(double[] centre, double[] scale, double labelCentre, double labelSpread, double meanWeight) {
        this(centre, scale, labelCentre, labelSpread, meanWeight, SparseCentring.of(centre, scale));
    }

    public static Units of(ColumnStatistics survey, Likelihood likelihood) {
        int width = survey.width();
        double[] scale = new double[width];
        Arrays.setAll(scale, k -> survey.deviation(k) > 0 ? 1 / survey.deviation(k) : 0);
        Units units = new Units(survey.featureMeans(), scale, 0, 1, survey.meanWeight());
        // Several responses are standardised by their likelihood.
        return likelihood.inverseLink().offsetAdds() && likelihood.predictors() == 1
                ? units.withLabels(survey.mean(width), survey.deviation(width))
                : units;
    }

    /** Leaves every unit as it is. */
    public static Units identity(int width) {
        return new Units(new double[width], Dense.filled(width, 1), 0, 1, 1);
    }

    /** A spread of 0 leaves the labels' scale as it is. */
    public Units withLabels(double newCentre, double spread) {
        return new Units(centre, scale, newCentre, spread > 0 ? spread : 1, meanWeight);
    }

    /** These units, but for leaving some features as they are. */
    public Units leaving(int[] features) {
        Units left = new Units(centre.clone(), scale.clone(), labelCentre, labelSpread, meanWeight);
        for (int feature : features) {
            left.centre[feature] = 0;
            left.scale[feature] = 1;
        }
        return left;
    }

    /** The rows in the solver's units. The view converts a few rows at a time, in buffers that stay in the cache. */
    public Rows view(Rows rows) {
        return new MappedRows(rows, rows.count(), rows.width(), this);
    }

    /** The block in the solver's units, in arrays of its own. */
    @Override
    public Block apply(Block block) {
        return convert(block, 0, block.rows(), new double[5][0]);
    }

    @Override
    public <A extends Serializable> void feed(Block block, Pass<A> pass, A partial) {
        int piece = block.isSparse() ? block.rows() : PIECE_ROWS;
        for (int from = 0; from < block.rows(); from += piece) {
            pass.add(partial, convert(block, from, Math.min(piece, block.rows() - from), SCRATCH.get()));
        }
    }

    private Block convert(Block block, int from, int rows, double[][] buffers) {
        int width = block.width();
        for (int b = 0; b < buffers.length; b++) {
            int needed = b == 0 && !block.isSparse() ? rows * width : rows;
            buffers[b] = buffers[b].length < needed ? new double[needed] : buffers[b];
        }
        boolean weighted = block.weights() != null || meanWeight != 1;
        for (int i = 0; i < rows; i++) {
            buffers[1][i] = (block.y()[from + i] - labelCentre) / labelSpread;
            // A row that does not count may hold anything, so it is blanked.
            buffers[4][i] = block.weight(from + i) > 0 ? 1 : 0;
        }
        for (int i = 0; i < rows && (weighted || block.offsets() != null); i++) {
            buffers[2][i] = block.weight(from + i) / meanWeight;
            buffers[3][i] = block.offset(from + i) / labelSpread;
        }
        if (!block.isSparse()) {
            Kernels.get().prefetch(block.x(), from, rows, width);
            Kernels.get().scaleRows(block.x(), from, rows, width, centre, scale, buffers[4], buffers[0], width, 0);
        }
        long[] groups = block.groups();
        double[] counts = block.counts();
        Block converted = new Block(
                block.firstRow() + from,
                rows,
                width,
                buffers[0],
                buffers[1],
                weighted ? buffers[2] : null,
                block.offsets() == null ? null : buffers[3],
                groups == null ? null : Arrays.copyOfRange(groups, from, from + rows),
                null,
                counts == null ? null : Arrays.copyOfRange(counts, from, from + rows),
                null,
                block.otherLabels(from, rows));
        return block.isSparse() ? centring.apply(block, converted) : converted;
    }

    /** The same model in the file's units, with weights of length 1. */
    public Predictor restore(Predictor model) {
        List<IndexTerm> terms = new ArrayList<>();
        for (IndexTerm term : model.terms()) {
            double[] weights = rawWeights(term);
            double length = Dense.length(weights);
            terms.add(new IndexTerm(
                    term.support(),
                    Dense.unit(weights),
                    term.curve().rescaled(labelSpread, length > 0 ? length : 1, index(term, 0)),
                    term.loadings()));
        }
        return new Predictor(intercepts(model), List.copyOf(terms));
    }

    /** A model's intercepts in the file's units. */
    public double[] intercepts(Predictor model) {
        return Arrays.stream(model.intercepts())
                .map(intercept -> labelCentre + labelSpread * intercept)
                .toArray();
    }

    /** A term's standardised index where its index in the file's units, with weights of length 1, is this. */
    public double index(IndexTerm term, double rawIndex) {
        double[] weights = rawWeights(term);
        double index = Dense.length(weights) * rawIndex;
        for (int k = 0; k < weights.length; k++) {
            index -= weights[k] * centre[term.support()[k]];
        }
        return index;
    }

    /** A term's weights on the file's features, before they are scaled to length 1. */
    public double[] rawWeights(IndexTerm term) {
        double[] weights = new double[term.support().length];
        Arrays.setAll(weights, k -> term.weights()[k] * scale[term.support()[k]]);
        return weights;
    }
}
