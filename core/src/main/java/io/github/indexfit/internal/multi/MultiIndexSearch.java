package io.github.indexfit.internal.multi;

import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.model.Summary;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Baselines;
import io.github.indexfit.internal.search.Outcome;
import io.github.indexfit.internal.search.Problem;
import io.github.indexfit.internal.search.Refiner;
import io.github.indexfit.internal.search.Scale;
import io.github.indexfit.internal.search.Validation;
import io.github.indexfit.internal.single.DirectionSearch.Effort;
import io.github.indexfit.internal.single.DirectionSearch.Found;
import io.github.indexfit.internal.single.TermSearch;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.GaussNewton;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Knots;
import java.util.ArrayList;
import java.util.List;

/**
 * The estimator with several indices. Each new term starts from the single-index search on the residual, and then all
 * terms are solved together. Models are compared by their loss on the held-out rows plus their penalised loss on the
 * others.
 */
public final class MultiIndexSearch {
    private static final int MOST_TERMS = 16;
    /** Terms in a row that may fail to pay before the search stops. */
    private static final int PATIENCE = 2;
    /** The χ² that one effective parameter must gain on the training rows. Akaike's 2 ignores the search. */
    private static final double PRICE = 2.5;

    private static final double PRICE_OF_TERM = 4;
    /** A further term must lower the loss by this share of a constant's, however significant it is. */
    private static final double NEGLIGIBLE = 5e-4;

    /** Several splines share the work, so each has fewer knots than a single index would. */
    private static final double SHARE_OF_KNOTS = 0.7;

    private static final double SAME_INDEX = 0.997;
    private static final int STEPS = 16;

    private final Problem problem;
    private final TermSearch terms;
    private final Sample train;
    private final Fit base;
    private final Fit line;
    private final List<Summary.PathPoint> path = new ArrayList<>();
    private List<Summary.Start> starts = List.of();

    private MultiIndexSearch(Problem problem) {
        this.problem = problem;
        train = problem.train();
        terms = new TermSearch(problem, Math.max(3, (int)
                (SHARE_OF_KNOTS * Knots.intervals(problem.all().size()))));
        base = Baselines.base(train, problem);
        line = Baselines.line(train, base, problem);
    }

    public static Outcome run(Problem problem) {
        return new MultiIndexSearch(problem).run();
    }

    private Outcome run() {
        int wanted = problem.options().terms();
        Fit best = wanted > 0 ? growTo(wanted) : dropWeak(growWhileItPays());
        List<String> warnings = new ArrayList<>();
        if (wanted > count(best)) {
            warnings.add("The data supports only " + count(best) + " of the " + wanted + " terms that were asked for.");
        }
        GaussNewton solver = terms.refiner().solver();
        Validation validation = new Validation(problem, solver);
        if (count(best) == 0
                && validation.prefersLine(line, validation.total(line, line), base, validation.total(base, line))) {
            best = line;
        }
        problem.report("refining all terms", 0.7);
        best = terms.refine(train, best, STEPS, 0.5);
        Fit fit = terms.refine(problem.all(), best, 120, 0.3);
        // More rows should never make a fit much worse on them; if they did, the priors ran away, so they stay fixed.
        if (!(Scale.total(problem.all(), fit, best) <= 1.5 * Scale.total(problem.all(), best, best))) {
            fit = solver.withTuning(false).solve(problem.all(), best);
        }
        java.util.Collections.reverse(path);
        return new Outcome(fit, best, line, null, solver, warnings, starts, path);
    }

    private int count(Fit fit) {
        return fit.terms().size() - base.terms().size();
    }

    private Fit growTo(int wanted) {
        Fit fit = base;
        for (int k = 0; k < wanted; k++) {
            fit = grow(fit, wanted);
        }
        return fit;
    }

    private Fit growWhileItPays() {
        Fit best = base;
        Fit fit = base;
        int failures = 0;
        while (count(fit) < MOST_TERMS && failures < PATIENCE && 2 * fit.effectiveParameters() < train.size()) {
            Fit grown = grow(fit, MOST_TERMS);
            if (count(grown) == count(fit)) {
                break;
            }
            fit = grown;
            double gain = gain(best, fit);
            double negligible = NEGLIGIBLE * Scale.total(train, base, fit);
            boolean pays = gain > 0 && (count(best) == 0 || Scale.total(train, best, fit) - fit.total() > negligible);
            failures = pays ? 0 : failures + 1;
            best = pays ? fit : best;
            if (fit.total() < negligible) {
                break;
            }
        }
        return best;
    }

    /** The fit with the best further term, or the same fit if there is none to try. */
    private Fit grow(Fit fit, int most) {
        problem.report("searching for index " + (count(fit) + 1), 0.15 + 0.55 * count(fit) / most);
        Found found = problem.holdsOut() ? terms.propose(train, fit, Effort.TERM) : Found.NOTHING;
        if (count(fit) == 0 && problem.holdsOut() && !found.standsOut()) {
            found = terms.propose(train, fit, Effort.FULL);
        }
        List<Fit> tries = new ArrayList<>();
        if (!found.finalists().isEmpty()) {
            tries.add(terms.joined(train, fit, found.finalists().get(0).fit()));
        }
        if (count(fit) == 0) {
            starts = found.starts();
            if (problem.holdsOut() && line.term(line.terms().size() - 1).support().length > 0) {
                tries.add(terms.bendable(train, line));
            }
        }
        Fit best = fit;
        for (Fit next : problem.workers().map(tries.size(), t -> terms.refine(train, tries.get(t), STEPS, 1))) {
            if (Double.isFinite(next.total()) && (count(best) == count(fit) || gain(best, next) > 0)) {
                best = next;
            }
        }
        if (count(best) > count(fit)) {
            path.add(new Summary.PathPoint(count(best), best.weightCount(), best.total() / train.size()));
        }
        return best;
    }

    /** Removes terms, the weakest or a near twin first, while that pays. */
    private Fit dropWeak(Fit start) {
        Fit fit = start;
        while (count(fit) > 1) {
            int twin = twin(fit);
            Fit dropped = terms.refine(train, absorbed(fit, twin >= 0 ? twin : weakest(fit)), STEPS, 1);
            boolean harmless = twin >= 0 && dropped.total() < 1.1 * Scale.total(train, fit, dropped);
            if (!harmless && !(gain(fit, dropped) > 0)) {
                break;
            }
            fit = dropped;
        }
        return fit;
    }

    /** The fit without one term, whose mean goes to the intercept. */
    private Fit absorbed(Fit fit, int j) {
        return fit.without(j).withIntercept(fit.model().intercept() + Statistics.mean(values(fit.term(j))));
    }

    private double[] values(IndexTerm term) {
        return Refiner.values(term.curve(), train.first(1000).index(term));
    }

    private int weakest(Fit fit) {
        int weakest = base.terms().size();
        for (int j = weakest + 1; j < fit.terms().size(); j++) {
            if (Statistics.deviation(values(fit.term(j))) < Statistics.deviation(values(fit.term(weakest)))) {
                weakest = j;
            }
        }
        return weakest;
    }

    /** A term whose index repeats an earlier one's, or −1. */
    private int twin(Fit fit) {
        for (int j = fit.terms().size() - 1; j > base.terms().size(); j--) {
            for (int earlier = base.terms().size(); earlier < j; earlier++) {
                if (train.overlap(fit.term(j), fit.term(earlier)) > SAME_INDEX) {
                    return j;
                }
            }
        }
        return -1;
    }

    /** The χ², net of its price, by which {@code next} beats {@code present}. */
    private double gain(Fit present, Fit next) {
        return Scale.gain(train, present, next)
                + Scale.gain(problem.held(), present, next)
                + price(present)
                - price(next);
    }

    /** As in generalised cross-validation, parameters cost more as they near the number of rows. */
    private double price(Fit fit) {
        double spare = Math.max(0.01, 1 - fit.effectiveParameters() / train.size());
        double selection = terms.sparse() ? Baselines.selectionPrice(fit, problem, train.size()) : 0;
        return -PRICE * train.size() * Math.log(spare) + PRICE_OF_TERM * count(fit) + selection;
    }
}
