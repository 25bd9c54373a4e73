package io.github.indexfit.internal.model;

import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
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
 * @param candidates those that the model {@code auto} weighed, the single index first; empty for any other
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
        List<Candidate> candidates,
        Inference inference)
        implements Serializable {

    /** The candidate that is the whole model, in words; empty for a mix. The single index is one even if it had no rivals. */
    public Optional<String> onlyCandidate() {
        return candidates.isEmpty() || candidates.get(0).weight() == 1
                ? Optional.of("a single index")
                : candidates.stream()
                        .filter(candidate -> candidate.weight() == 1 && !terms.isEmpty())
                        .map(Candidate::name)
                        .findFirst();
    }

    /** A sentence on what the single index would lose. There must be candidates. */
    public String againstSingleIndex() {
        Candidate single = candidates.get(0);
        if (single.weight() == 1 || heldOut == null) {
            return "A single index did as well as any mix of these over all validation rows, so it is the model.";
        }
        double ratio = single.heldOut().deviance() / heldOut.deviance();
        return ratio > 1
                ? String.format(
                        Locale.ROOT,
                        "A single index alone has %s the held-out deviance of this model.",
                        String.format(Locale.ROOT, ratio < 10 ? "%.2f times" : "%.0f times", ratio))
                : "A single index alone does as well on these held-out rows, but did worse over all validation rows.";
    }

    /**
     * One kind of model within an ensemble.
     *
     * @param weight its share of η; 0 if it was dropped
     * @param heldOut its own scores on the rows of {@link Summary#heldOut}
     */
    public record Candidate(String name, double weight, Scores heldOut) implements Serializable {}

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
