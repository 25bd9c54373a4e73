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
        return ridge.dense(width);
    }

    /** {@return the positions of the features that the term uses, increasing} */
    public int[] support() {
        return ridge.support().clone();
    }

    /**
     * Gives sandwich standard errors on the scale of {@link #weights}.
     *
     * @return one for each feature, NaN where it is undefined or the weight was pruned; empty if none were computed
     */
    public Optional<double[]> standardErrors() {
        double[] errors = summary.standardErrors();
        if (errors == null) {
            return Optional.empty();
        }
        double[] dense = new double[width];
        Arrays.fill(dense, Double.NaN);
        for (int k = 0; k < errors.length; k++) {
            dense[ridge.support()[k]] = errors[k];
        }
        return Optional.of(dense);
    }

    /** {@return "spline" for a learned link, "identity" for the linear part, or else the given link's text} */
    public String linkName() {
        return ridge.curve().name();
    }

    /** {@return whether this is the model's separate linear part} */
    public boolean isLinearPart() {
        return ridge.curve().isLinear();
    }

    /**
     * Evaluates the fitted link, with its scale and shift.
     *
     * @param index a value of w·x
     * @return g(index), the term's contribution to the linear predictor
     */
    public double linkAt(double index) {
        return ridge.curve().value(index);
    }

    /** {@return the term's variance over the sum of all terms' variances, on the fitted rows} */
    public double share() {
        return summary.share();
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
        return "Term[" + linkName() + ", " + ridge.support().length + " of " + width + " features]";
    }
}
