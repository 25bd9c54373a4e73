package io.github.indexfit.internal.search.start;

import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.model.Summary;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Stage;
import io.github.indexfit.internal.search.Threshold;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Knots;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the directions along which one more term would fit a sample, beyond its offsets. Generators offer starts,
 * cheapest first, and the best of those race on whitened rows.
 *
 * @param routine generators that run until an entrant explains the labels
 * @param lastResorts generators that run only while no entrant stands out from noise
 * @param thorough whether the race is long, and keeps several finalists
 */
public record DirectionSearch(
        List<StartGenerator> routine,
        List<StartGenerator> lastResorts,
        @Nullable GivenLink link,
        boolean thorough) {
    /** With no last resorts, the search is short. */
    public DirectionSearch(List<StartGenerator> routine, List<StartGenerator> lastResorts, @Nullable GivenLink link) {
        this(routine, lastResorts, link, !lastResorts.isEmpty());
    }

    public DirectionSearch with(@Nullable GivenLink given) {
        return new DirectionSearch(routine, lastResorts, given, thorough);
    }

    public DirectionSearch withoutLastResorts() {
        return new DirectionSearch(routine, List.of(), link, thorough);
    }

    /** Each finalist is an intercept and one term, on the sample's own features. The best comes first. */
    public record Found(List<Fit> finalists, boolean explained, List<Summary.Start> starts) {}

    public Found run(Sample sample, int[] features, Loss loss, Stage stage, long seed) {
        // With no more rows than parameters, any direction fits, and only shrinkage can help.
        boolean possible = features.length > 0 && sample.size() >= features.length + 2 * Knots.intervals(sample.size());
        Residuals residuals = possible ? new Residuals(sample.columns(features), loss, link, stage, seed) : null;
        if (residuals == null || residuals.white.width() == 0) {
            return new Found(List.of(), false, List.of());
        }
        DirectionRace race = new DirectionRace(residuals, loss, thorough);
        routine.stream().takeWhile(next -> !race.explains()).forEach(next -> race.offer(next, false));
        residuals.budget = stage == Stage.PARTIAL ? residuals.budget : Threshold.LAST_RESORT_BUDGET.get();
        lastResorts.stream().takeWhile(next -> !race.standsOut()).forEach(next -> race.offer(next, true));
        List<Fit> finalists = new ArrayList<>();
        for (Fit fit : race.finalists()) {
            double[] weights = residuals.whitening.restore(fit.term(0).weights());
            IndexTerm term = new IndexTerm(features, weights, fit.term(0).curve());
            finalists.add(fit.withTerm(0, term).withLoss(loss));
        }
        return new Found(finalists, race.explains(), race.fared());
    }

    /** A fit of one term with the given link in place of its spline, if there is such a link. */
    public Fit linked(Sample sample, Fit fit) {
        return link != null && fit.term(0).curve().hasKnots() ? link.imposed(sample, fit) : fit;
    }
}
