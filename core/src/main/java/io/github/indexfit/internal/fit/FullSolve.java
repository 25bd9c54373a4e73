package io.github.indexfit.internal.fit;

import io.github.indexfit.internal.inference.TermStatistics;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Criterion;
import io.github.indexfit.internal.search.Refiner;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.GaussNewton;
import io.github.indexfit.internal.solve.Thinning;
import org.jspecify.annotations.Nullable;

/** Takes a fit from the sample to all rows. It starts near the optimum, so a few passes do. */
record FullSolve(Preparation prepared, GaussNewton solver) {
    private static final int MOST_STEPS = 40;
    /** A step that gains less χ² than this for each parameter leaves an error far below the standard errors. */
    private static final double GAIN_PER_PARAMETER = 0.05;

    GaussNewton.Solution of(Fit start) {
        double tolerance =
                prepared.problem().tolerance(start, GAIN_PER_PARAMETER * Math.max(10, start.effectiveParameters()));
        return run(
                solver.until(MOST_STEPS, tolerance).withDamping(1e-6),
                widened(Orientation.fixed(start, prepared.problem().all(), solver.monotone())));
    }

    private GaussNewton.Solution run(GaussNewton settings, Fit start) {
        Thinning thinning = Thinning.of(
                prepared.standardised(),
                prepared.survey().rows(),
                prepared.problem().all(),
                start,
                solver.freedom());
        return settings.run(prepared.standardised(), start, thinning);
    }

    /** The rival, finished, if on all rows it beats the chosen fit by more than the BIC's price. */
    GaussNewton.@Nullable Solution ifBetter(Fit rival, Fit chosen) {
        long rows = prepared.survey().rows();
        if (rows < 2L * prepared.problem().all().size()) {
            return null;
        }
        Fit tried = run(solver.until(2, 1), rival).fit();
        double price =
                Math.log((double) rows) * Math.max(2, tried.effectiveParameters() - chosen.effectiveParameters());
        return Criterion.fall(prepared.standardised(), chosen, tried) > price ? of(tried) : null;
    }

    /** The fit with its knots spread over the range that each index has on all rows. */
    private Fit widened(Fit fit) {
        if (fit.terms().stream().noneMatch(term -> term.curve().hasKnots())) {
            return fit;
        }
        TermStatistics profile = TermStatistics.of(
                prepared.standardised(), fit.model(), fit.loss().likelihood());
        Sample sample = prepared.problem().all().through(fit.model());
        Fit widened = fit;
        for (int j = 0; j < fit.terms().size(); j++) {
            if (fit.term(j).curve().hasKnots()) {
                Refiner refiner = new Refiner(solver, fit.term(j).curve().intervals());
                widened = widened.withTerm(
                        j, refiner.splined(sample, fit.term(j), profile.lowest(j, 0), profile.highest(j, 0)));
            }
        }
        return widened;
    }
}
