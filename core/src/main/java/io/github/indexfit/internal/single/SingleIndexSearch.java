package io.github.indexfit.internal.single;

import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Baselines;
import io.github.indexfit.internal.search.Outcome;
import io.github.indexfit.internal.search.Problem;
import io.github.indexfit.internal.search.Scale;
import io.github.indexfit.internal.search.Validation;
import io.github.indexfit.internal.single.DirectionSearch.Effort;
import io.github.indexfit.internal.single.DirectionSearch.Found;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.FreeParameters;
import io.github.indexfit.internal.solve.GaussNewton;
import io.github.indexfit.internal.solve.Prior;
import io.github.indexfit.internal.term.IndexTerm;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The default single-index estimator. The index is the last term of the fit that it returns. */
public final class SingleIndexSearch {
    private static final int STEPS = 40;
    private static final int FEW_ROWS_PER_FEATURE = 15;
    private static final int AMPLE_ROWS = 6000;
    private static final double SAME_INDEX = 0.999;

    private final Problem problem;
    private final TermSearch terms;
    private final Validation validation;
    private final Fit base;
    private final Fit line;
    private final List<String> warnings = new ArrayList<>();

    private record Finalist(Fit trained, double validated) {}

    private SingleIndexSearch(Problem problem) {
        this.problem = problem;
        terms = TermSearch.forOneIndex(problem);
        validation = new Validation(problem, terms.refiner().solver());
        base = Baselines.base(problem.train(), problem);
        line = Baselines.line(problem.train(), base, problem);
    }

    public static Outcome run(Problem problem) {
        return new SingleIndexSearch(problem).run();
    }

    private Outcome run() {
        problem.report("searching for the direction", 0.15);
        Found found = problem.holdsOut() ? terms.propose(problem.train(), base, Effort.FULL) : Found.NOTHING;
        problem.report("refining", 0.5);
        List<Fit> refined = refine(found);
        Fit judge = refined.isEmpty() ? line : refined.get(0);
        Finalist simple = simplest(judge);
        List<Finalist> finalists = new ArrayList<>();
        for (Fit fit : refined) {
            finalists.add(new Finalist(fit, validation.total(fit, judge)));
        }
        // Where validation can hardly tell two optima apart, the smoother and the one nearer to the line is the safer.
        double nearest =
                refined.stream().mapToDouble(fit -> overlap(fit, line)).max().orElse(0);
        finalists.sort(Comparator.comparingDouble(finalist -> validation.gain(finalist.validated(), simple.validated())
                + finalist.trained().effectiveParameters()
                + (overlap(finalist.trained(), line) > nearest - 0.02 ? 0 : Validation.LEAST_GAIN)));
        Fit trained = simple.trained();
        for (Finalist finalist : finalists) {
            if (beats(finalist, simple)) {
                trained = finalist.trained();
                warnOfDisagreement(finalist, finalists);
                break;
            }
        }
        Fit fit = refit(problem.all(), trained);
        // A fifth more rows can tip the search only where rows are scarce.
        boolean scarce = problem.all().size() < Math.max(AMPLE_ROWS, 100L * problem.indexFeatures().length);
        if (!found.standsOut() && problem.holdsOut() && scarce) {
            Found again = terms.propose(problem.all(), base, Effort.FULL);
            Fit better = again.standsOut()
                    ? refineOn(problem.all(), again.finalists().get(0))
                    : fit;
            if (again.standsOut() && validation.overwhelms(problem.all(), better, fit)) {
                found = again;
                fit = better;
                trained = terms.refiner().solve(problem.train(), better);
                warnings.clear();
            }
        }
        fit = isStraight(fit) ? fit : Release.of(problem.all(), fit, terms.refiner());
        return conclude(
                found,
                fit,
                trained,
                finalists.isEmpty() ? null : finalists.get(0).trained());
    }

    private Outcome conclude(Found found, Fit chosen, Fit trained, @Nullable Fit best) {
        problem.report("checking the residual", 0.65);
        GaussNewton solver = terms.refiner().solver();
        Candidate published = found.published();
        Fallback fallback = new Fallback(problem, terms);
        // With few rows a spline along any direction has a low loss, so the published one must have been confirmed.
        Fit safe = published == null || !found.standsOut() ? null : fallback.replacement(chosen, base, published);
        if (safe != null) {
            Fit held = fallback.solver().solve(problem.train(), safe);
            List<String> warning = List.of(Fallback.WARNING);
            return new Outcome(safe, held, line, null, fallback.solver(), warning, found.starts(), List.of());
        }
        if (problem.holdsOut()) {
            warnOfSecondDirection(trained);
        }
        Fit rival = isStraight(chosen) ? best : null;
        return new Outcome(chosen, trained, line, rival, solver, warnings, found.starts(), List.of());
    }

    /** The finalists and the bent line, each solved on the training rows, best first and without repeats. */
    private List<Fit> refine(Found found) {
        Sample train = problem.train();
        List<Fit> starts = new ArrayList<>();
        for (Candidate candidate : found.finalists()) {
            starts.add(reshaped(train, terms.joined(train, base, candidate.fit())));
        }
        boolean explained = found.standsOut() && found.finalists().get(0).loss() < Race.EXPLAINED;
        if (problem.holdsOut() && !explained && index(line).support().length > 0) {
            Fit bent = terms.bendable(train, line);
            int last = bent.terms().size() - 1;
            Fit alone = base.terms().isEmpty() ? bent : bent.without(0);
            starts.add(terms.joined(train, line.without(last).withIntercept(0), alone));
        }
        return distinct(problem.workers().map(starts.size(), s -> terms.refine(train, starts.get(s), STEPS, 0.1)));
    }

    /** Fits the link alone first. The race may have passed over extreme labels, which would else drag the direction. */
    private Fit reshaped(Sample sample, Fit fit) {
        GaussNewton curves = terms.refiner().solver().withFreedom(FreeParameters.CURVES);
        boolean few = sample.size() < FEW_ROWS_PER_FEATURE * problem.indexFeatures().length && !terms.sparse();
        return few ? curves.until(5, 1).solve(sample, terms.refiner().place(sample, fit)) : fit;
    }

    private List<Fit> distinct(List<Fit> fits) {
        List<Fit> solved = new ArrayList<>(fits);
        solved.removeIf(fit -> !Double.isFinite(fit.total()));
        solved.sort(Comparator.comparingDouble(
                fit -> fit.loss().robust() ? fit.loss().scale() : fit.total()));
        List<Fit> distinct = new ArrayList<>();
        for (Fit fit : solved) {
            if (distinct.stream().noneMatch(better -> overlap(fit, better) > SAME_INDEX && !terms.sparse())) {
                distinct.add(fit);
            }
        }
        return distinct;
    }

    private Fit refineOn(Sample sample, Candidate candidate) {
        return terms.refine(sample, reshaped(sample, terms.joined(sample, base, candidate.fit())), 2 * STEPS, 0.01);
    }

    /** The line, or the constant with an empty index if the line does not beat it. */
    private Finalist simplest(Fit judge) {
        Fit constant = base.plus(Baselines.flat(new int[0]), Prior.NONE);
        Finalist flat = new Finalist(constant, validation.total(constant, judge));
        Finalist straight = new Finalist(line, validation.total(line, judge));
        return validation.prefersLine(line, straight.validated(), constant, flat.validated()) ? straight : flat;
    }

    /** Validation alone flatters a direction that a search picked, so rows that the search never saw must agree. */
    private boolean beats(Finalist finalist, Finalist simple) {
        Fit richer = finalist.trained();
        boolean nearLine = overlap(richer, simple.trained()) > 0.9;
        double sought = richer.effectiveParameters()
                - (nearLine && !terms.sparse() ? simple.trained().effectiveParameters() : 0);
        if (validation.overwhelms(problem.train(), richer, simple.trained(), sought)) {
            return finalist.validated() < 1.2 * simple.validated()
                    || validation.confirms(richer, simple.trained())
                    || (!nearLine && validation.mostRowsConfirm(richer, simple.trained()));
        }
        // On exactly linear data both losses are rounding errors, which the χ² sees through.
        return validation.gain(simple.validated(), finalist.validated()) > 0.1
                && (nearLine || validation.confirms(richer, simple.trained()));
    }

    private Fit refit(Sample sample, Fit trained) {
        if (index(trained).support().length == 0) {
            return terms.refiner().solver().solve(sample, trained);
        }
        return terms.refine(sample, trained, 3 * STEPS, 0.01);
    }

    private void warnOfDisagreement(Finalist chosen, List<Finalist> finalists) {
        for (Finalist other : finalists) {
            double overlap = overlap(chosen.trained(), other.trained());
            if (overlap < 0.9 && validation.gain(other.validated(), chosen.validated()) < 2 * Validation.LEAST_GAIN) {
                warnings.add(String.format(
                        Locale.ROOT,
                        "The starts disagree: another direction fits about as well, and its index has a correlation "
                                + "of only %.2f with this one. Do not rely on the weights. More rows or --model multi "
                                + "may settle it.",
                        overlap));
                return;
            }
        }
    }

    private void warnOfSecondDirection(Fit trained) {
        Found found = terms.propose(problem.train(), trained, Effort.GLANCE);
        if (found.finalists().isEmpty()) {
            return;
        }
        Fit second = found.finalists().get(0).fit();
        Sample held = problem.held();
        Fit both = trained.plus(second);
        double gain = Scale.gain(held, trained, both);
        double left = Scale.total(held, trained, both);
        boolean matters = left - Scale.total(held, both, both) > 0.003 * Scale.total(held, base, both);
        double overlap = overlap(second, trained);
        if (gain > 2 * Validation.LEAST_GAIN && matters && overlap < 0.95) {
            warnings.add("The residual holds a second direction, so one index does not tell the whole story. "
                    + "Try --model multi.");
        }
    }

    private double overlap(Fit a, Fit b) {
        return problem.train().overlap(index(a), index(b));
    }

    private static IndexTerm index(Fit fit) {
        return fit.term(fit.terms().size() - 1);
    }

    private static boolean isStraight(Fit fit) {
        return index(fit).curve().isLinear();
    }
}
