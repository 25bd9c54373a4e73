package io.github.indexfit;

import io.github.indexfit.internal.model.TermSummary;
import io.github.indexfit.internal.term.IndexTerm;
import java.util.Arrays;
import java.util.Optional;

/** One term g(w·x) of an {@link IndexModel}: an index, a neuron or the linear part. Immutable. */
public final class Term {
    private final IndexTerm ridge;
    private final TermSummary summary;
    private final int width;

    Term(IndexTerm ridge, TermSummary summary, int width) {
        this.ridge = ridge;
        this.summary = summary;
        this.width = width;
    }

    /**
     * Gives the direction w, in the features' own units. It has Euclidean length 1, since any scale belongs to the
     * link; it is all 0 if the fit found nothing better than a constant.
     *
     * @return a weight for each feature, exactly 0 where one was pruned
     */
    public double[] weights() {
        return spread(ridge.weights(), 0);
    }

    /** {@return the positions of the features that the term uses, increasing} */
    public int[] support() {
        return Arrays.stream(ridge.support()).filter(feature -> feature < width).toArray();
    }

    /**
     * Gives sandwich standard errors on the scale of {@link #weights}.
     *
     * @return one for each feature, NaN where it is undefined or the weight was pruned; empty if none were computed
     */
    public Optional<double[]> standardErrors() {
        return Optional.ofNullable(summary.standardErrors()).map(errors -> spread(errors, Double.NaN));
    }

    /**
     * Gives the weights for one standard deviation of each feature, with the index scaled to variance 1. Unlike {@link
     * #weights}, they do not depend on the features' units.
     *
     * @return one for each feature; empty for a model from a file of format 1
     */
    public Optional<double[]> standardizedWeights() {
        return Optional.ofNullable(summary.standardized()).map(standardized -> spread(standardized.weights(), 0));
    }

    /** {@return the standard errors of the {@link #standardizedWeights}, with NaN where undefined; empty if there are none} */
    public Optional<double[]> standardizedErrors() {
        return Optional.ofNullable(summary.standardized())
                .map(TermSummary.Standardized::standardErrors)
                .map(errors -> spread(errors, Double.NaN));
    }

    /** {@return "spline" for a learned link, "joint" for one of several indices, "identity" for the linear part, or else the given link's text} */
    public String linkName() {
        return ridge.curve().name();
    }

    /** {@return the term's multiplier in each linear predictor, in the order of {@link IndexModel#intercepts}} */
    public double[] loadings() {
        return ridge.loadings().length == 0
                ? new double[] {1}
                : ridge.loadings().clone();
    }

    /** {@return whether this is the model's separate linear part} */
    public boolean isLinearPart() {
        return ridge.curve().isLinear();
    }

    /**
     * Evaluates the fitted link, with its scale and shift.
     *
     * @param index a value of w·x
     * @return g(index), the term's contribution to the linear predictor; for a joint link, with the other indices at their means
     */
    public double linkAt(double index) {
        return ridge.curve().value(index);
    }

    /** {@return the term's variance over the sum of all terms' variances, on the fitted rows} */
    public double share() {
        return summary.share();
    }

    /** {@return the learned length scale of the weights along each axis of their grid, in cells; empty if they are on none} */
    public Optional<double[]> lengthScales() {
        return Optional.ofNullable(summary.filter())
                .map(filter -> filter.lengthScales().clone());
    }

    /** {@return the least w·x among the fitted rows} */
    public double lowestIndex() {
        return summary.lowest();
    }

    /** {@return the greatest w·x among the fitted rows} */
    public double highestIndex() {
        return summary.highest();
    }

    @Override
    public String toString() {
        return "Term[" + linkName() + ", " + support().length + " of " + width + " features]";
    }

    /** Values along the support, as one for each feature. Those of gap indicators, which follow the features, are left out. */
    private double[] spread(double[] values, double elsewhere) {
        double[] dense = new double[width];
        Arrays.fill(dense, elsewhere);
        for (int k = 0; k < values.length && ridge.support()[k] < width; k++) {
            dense[ridge.support()[k]] = values[k];
        }
        return dense;
    }
}
