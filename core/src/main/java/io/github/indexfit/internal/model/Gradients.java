package io.github.indexfit.internal.model;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.feature.FeatureColumns;
import io.github.indexfit.internal.feature.Features;
import io.github.indexfit.internal.likelihood.Output;
import io.github.indexfit.internal.term.Transform;
import java.util.List;
import java.util.stream.IntStream;

/** The exact derivatives of a model's prediction by its numeric columns, in the file's units. Safe to share between threads. */
public final class Gradients {
    private final FittedModel model;
    private final Output output;
    private final int[] features;

    public Gradients(FittedModel model) {
        this(model, 0);
    }

    /** Of one output. */
    public Gradients(FittedModel model, int position) {
        output = model.output(position);
        this.model = model;
        FeatureColumns columns = new FeatureColumns(model.schema());
        features = IntStream.range(0, columns.width())
                .filter(k -> columns.kindOf(k) != Column.Kind.CATEGORY)
                .toArray();
    }

    /** The features that have derivatives, increasing: all but the levels of categories. Not a copy. */
    public int[] features() {
        return features;
    }

    /** Their names. */
    public List<String> columns() {
        return SubspaceSummary.columns(model.schema());
    }

    /**
     * For each of those, h′(η) · ∂η/∂x on the rows of a block with its gaps unfilled. It is NaN in a gap, in a row with no
     * finite prediction, and where the link has no finite slope.
     */
    public double[][] of(Block block) {
        int rows = block.rows();
        Block filled = model.filled(block);
        double[] eta = model.linearPredictor(filled);
        double[] slopes = model.predictor()
                .combined(
                        output.meanSlopes(eta),
                        one -> one.gradients(Features.of(filled), rows, features, Transform::derivatives));
        double[] means = output.means(eta);
        double[][] gradients = new double[features.length][rows];
        for (int i = 0; i < rows; i++) {
            double factor = Double.isFinite(means[i]) ? 1 : Double.NaN;
            for (int k = 0; k < features.length; k++) {
                // Adding 0 turns −0 into 0.
                double gradient = factor * slopes[i * features.length + k] + 0.0;
                boolean defined = Double.isFinite(gradient) && !Double.isNaN(block.value(i, features[k]));
                gradients[k][i] = defined ? gradient : Double.NaN;
            }
        }
        return gradients;
    }
}
