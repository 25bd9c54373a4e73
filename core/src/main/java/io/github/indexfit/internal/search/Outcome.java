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
 * @param searched the model that was chosen on the inner split
 * @param trained the model that was searched, chosen and solved without the held-out fold; null if no fold was held
 *     out, or if the search needed its rows
 * @param excess the factor by which the trained model's estimated loss on new rows exceeds the chosen one's, beyond chance
 * @param rivals other starts of the chosen class that came close
 * @param richer a model of the richest class, if the sample supported only a line; more rows may confirm it
 * @param solver how to go on solving the chosen model
 */
public record Outcome(
        Fit fit,
        Fit searched,
        @Nullable Fit trained,
        double excess,
        List<Fit> rivals,
        @Nullable Fit richer,
        GaussNewton solver,
        List<Summary.Start> starts,
        List<Summary.PathPoint> path) {

    /** With its two models on other features, and so without rivals. */
    public Outcome with(Fit newFit, @Nullable Fit newTrained) {
        return new Outcome(newFit, searched, newTrained, excess, List.of(), null, solver, starts, path);
    }
}
