package io.github.indexfit.internal.model;

import io.github.indexfit.internal.term.Predictor;
import java.util.List;

/**
 * What an estimator returns. Its predictor is in the units that it was solved in, with weights of any length.
 *
 * @param starts how each start fared, best first
 * @param path for a network, size against loss, largest first
 */
public record Estimate(
        Predictor predictor,
        boolean converged,
        List<String> warnings,
        List<Summary.Start> starts,
        List<Summary.PathPoint> path,
        List<Summary.Candidate> candidates) {
    /** Of a model that is no ensemble. */
    public Estimate(
            Predictor predictor,
            boolean converged,
            List<String> warnings,
            List<Summary.Start> starts,
            List<Summary.PathPoint> path) {
        this(predictor, converged, warnings, starts, path, List.of());
    }
}
