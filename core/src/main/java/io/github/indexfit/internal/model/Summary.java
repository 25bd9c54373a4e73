package io.github.indexfit.internal.model;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a fit went. NaN stands for a figure that is undefined.
 *
 * @param fitted scores on the rows used
 * @param heldOut scores on rows left out during selection; null if none were
 * @param linearHeldOut a linear model's scores on those rows
 * @param terms one for each term of the model, in order
 * @param effects for each feature, the mean derivative of the prediction, or for a 0/1 feature its mean change, in the response's units
 * @param passes the passes over the source of rows
 * @param starts how each start fared, best first
 * @param inference effects and tests
 * @param path size against loss: a network's pruning path, or the terms added to a model with several indices
 */
public record Summary(
        Scores fitted,
        @Nullable Scores heldOut,
        @Nullable Scores linearHeldOut,
        List<TermSummary> terms,
        double[] effects,
        boolean converged,
        int passes,
        List<String> warnings,
        List<Start> starts,
        List<PathPoint> path,
        Inference inference)
        implements Serializable {

    /**
     * One start of the search.
     *
     * @param loss its last loss, as a share of a constant's
     * @param overlap the correlation of its last index with the winner's, from 0 to 1
     */
    public record Start(String name, double loss, double overlap) implements Serializable {}

    /**
     * One model on the way to the final one.
     *
     * @param terms its neurons or indices
     * @param weights its weights that are not zero
     * @param loss its mean deviance on the rows that it was trained on
     */
    public record PathPoint(int terms, int weights, double loss) implements Serializable {}
}
