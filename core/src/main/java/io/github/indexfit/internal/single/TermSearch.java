package io.github.indexfit.internal.single;

import io.github.indexfit.internal.expression.Expression;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Problem;
import io.github.indexfit.internal.search.Refiner;
import io.github.indexfit.internal.search.Selection;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.FreeParameters;
import io.github.indexfit.internal.solve.GaussNewton;
import io.github.indexfit.internal.solve.Prior;
import io.github.indexfit.internal.spec.Option;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Knots;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Proposes and refines one more index term under a problem's options: dense or sparse, learned or given. */
public final class TermSearch {
    /** A sparse search runs on the best few screened features, then on more. */
    private static final int[] SHORTLISTS = {6, 16, 48};

    private final Problem problem;
    private final @Nullable GivenLink link;
    private final Refiner refiner;
    private final boolean sparse;

    public TermSearch(Problem problem, int intervals) {
        this.problem = problem;
        Expression given = problem.options().link();
        link = given == null ? null : new GivenLink(given);
        sparse = problem.options().is(Option.SPARSE);
        GaussNewton solver = GaussNewton.over(FreeParameters.ALL).withTuning(true);
        refiner = new Refiner(solver.withMonotone(problem.options().monotone()), intervals);
    }

    public static TermSearch forOneIndex(Problem problem) {
        return new TermSearch(problem, Knots.intervals(problem.all().size()));
    }

    public Refiner refiner() {
        return refiner;
    }

    public boolean sparse() {
        return sparse;
    }

    /** Terms that would improve on {@code present}. */
    public DirectionSearch.Found propose(Sample sample, Fit present, DirectionSearch.Effort effort) {
        Sample beyond = sample.beyond(present.model());
        GivenLink wanted = effort == DirectionSearch.Effort.GLANCE ? null : link;
        DirectionSearch search = new DirectionSearch(
                problem.loss(), wanted, effort, problem.options().seed());
        int[] features = problem.indexFeatures();
        if (!sparse) {
            return search.run(beyond, features);
        }
        double[] scores = Screening.scores(beyond, features, problem.loss());
        List<Candidate> finalists = new ArrayList<>();
        DirectionSearch.Found best = DirectionSearch.Found.NOTHING;
        for (int count : SHORTLISTS) {
            DirectionSearch.Found found = search.run(beyond, Screening.best(scores, features, count));
            if (!found.finalists().isEmpty()) {
                finalists.add(found.finalists().get(0));
                best = found.standsOut() || !best.standsOut() ? found : best;
            }
            boolean explained =
                    !finalists.isEmpty() && finalists.get(finalists.size() - 1).loss() < Race.EXPLAINED;
            if (count >= features.length || 12 * count > sample.size() || explained) {
                break;
            }
        }
        return new DirectionSearch.Found(finalists, null, best.standsOut(), best.starts());
    }

    /** The present model with a proposed term, which takes the given link if there is one. */
    public Fit joined(Sample sample, Fit present, Fit proposed) {
        boolean impose = link != null && proposed.term(0).curve().hasKnots();
        return present.plus(link != null && impose ? link.imposed(sample, proposed, 0) : proposed);
    }

    /** A fit whose last term is a line, with that term ready to bend. */
    public Fit bendable(Sample sample, Fit line) {
        int last = line.terms().size() - 1;
        IndexTerm splined = refiner.splined(sample, line.term(last));
        return line.without(last).plus(splined, Prior.WEAK);
    }

    /** Solves all terms together, and selects their features if the model is sparse. */
    public Fit refine(Sample sample, Fit start, int steps, double tolerance) {
        Refiner limited = refiner.until(steps, tolerance);
        Fit fit = limited.solve(sample, start);
        if (!sparse || !Double.isFinite(fit.total())) {
            return fit;
        }
        Selection selection = new Selection(problem, limited.solver().until(10, 0.1));
        return limited.solve(sample, selection.run(sample, fit));
    }
}
