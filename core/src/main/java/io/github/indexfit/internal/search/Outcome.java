package io.github.indexfit.internal.search;

import io.github.indexfit.internal.model.Summary;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.GaussNewton;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a search hands over to be finished on all rows. Losses are in standardised units.
 *
 * @param fit the chosen model, solved on the whole sample
 * @param trained the same model solved without the held-out fold
 * @param line the linear baseline, solved without the held-out fold
 * @param rival a richer model that the sample could not confirm, to be tried again if there are more rows
 * @param solver how to go on solving the chosen model
 */
public record Outcome(
        Fit fit,
        Fit trained,
        Fit line,
        @Nullable Fit rival,
        GaussNewton solver,
        List<String> warnings,
        List<Summary.Start> starts,
        List<Summary.PathPoint> path) {}
