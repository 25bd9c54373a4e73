package io.github.indexfit.internal.search;

import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.spec.Progress;
import java.util.ArrayList;
import java.util.List;

/**
 * The one search. Each class of model is searched on the inner split of the training rows, and the criterion chooses
 * among them. That model, solved on the training rows, is the one that held-out rows score. The search then goes on
 * with the whole sample, where a class that was passed over needs more than noise could give it.
 */
public final class Search {
    private final Problem problem;
    private final SearchLog log = new SearchLog();
    private final Fit base;

    private Search(Problem problem) {
        this.problem = problem;
        base = Baselines.base(problem.inner().fitting(), problem);
    }

    /** Needs the classes simplest first. */
    public static Outcome run(Problem problem, List<ModelClass> classes) {
        return new Search(problem).run(classes);
    }

    /** One class's model of the whole sample, with no rows set aside. */
    public static Fit alone(Problem problem, ModelClass modelClass) {
        Search search = new Search(problem);
        SearchContext context = search.context(modelClass, search.base).at(problem.whole(), Stage.INNER);
        return StageResult.of(context, List.of(), context.starts(search.base), true)
                .fit();
    }

    private Outcome run(List<ModelClass> classes) {
        Progress progress = problem.options().progress();
        List<StageResult> results = new ArrayList<>(List.of(searched(classes.get(0), base)));
        StageResult selected = results.get(0);
        for (int c = 1; c < classes.size() && !results.get(c - 1).isConclusive(); c++) {
            progress.report("searching", 0.1 + 0.5 * c / classes.size());
            results.add(searched(classes.get(c), results.get(c - 1).fit()));
            selected = better(selected, results.get(c));
        }
        progress.report("searching the whole sample", 0.6);
        Sample train = problem.outer().fitting();
        Fit trained = selected.polished(train);
        StageResult chosen = resumed(selected, results);
        for (StageResult other : results) {
            chosen = challenged(chosen, other);
        }
        // Noise has had a chance at each stage, so a model that pays no price for selection must beat the constant
        // clearly.
        if (!chosen.selects() && !sized()) {
            StageResult constant = results.get(0).movedOn(problem.whole(), false);
            chosen = chosen.gainOver(constant) > Threshold.CLOSE.get() ? chosen : constant;
        }
        Fit fit = chosen.polished(problem.all());
        // The held-out fold could not be spared if the trained model missed what the last rows have revealed.
        double left = unexplained(trained, train);
        double spare = Math.max(1, fit.loss().spareRows(train.size(), fit.effectiveParameters()));
        double excess = left / unexplained(fit, problem.all()) / Math.exp(Criterion.chance(spare) / spare);
        boolean missed = excess > Threshold.MISSED.get() && left > Threshold.EXPLAINED.get();
        Fit scored = problem.holdsOut() && !missed ? trained : null;
        Fit richest = results.get(results.size() - 1).fit();
        Fit richer = bends(fit) == 0 && bends(richest) > 0
                ? problem.saved(problem.shrinks() ? richest : richest.unshrunken())
                : null;
        SearchContext end = chosen.context();
        Fit searched = selected.fit();
        return new Outcome(
                problem.saved(fit),
                searched,
                scored,
                excess,
                chosen.rivals(),
                richer,
                end.solver(),
                log.starts(),
                log.path(fit, end));
    }

    /** The share of the base's loss that a model leaves, by generalised cross-validation, and at least a negligible one. */
    private double unexplained(Fit fit, Sample rows) {
        double spare = Math.max(1, fit.loss().spareRows(rows.size(), fit.effectiveParameters())) / rows.size();
        double share = Criterion.ratio(rows, fit, base) / (spare * spare);
        return share > Threshold.NEGLIGIBLE.get() ? Math.min(1, share) : Threshold.NEGLIGIBLE.get();
    }

    /** Searches one class on more and more of the inner split, beginning with as many rows as its starts need. */
    private StageResult searched(ModelClass modelClass, Fit simpler) {
        SearchContext context = context(modelClass, simpler);
        long rows = Threshold.firstRows(problem.indexFeatures().length);
        List<Fit> starts = inner(context, rows).starts(base);
        for (Fit start : starts) {
            rows = Math.max(rows, Threshold.firstRows(start.weightCount()));
        }
        StageResult result = StageResult.of(inner(context, rows), List.of(), starts, true);
        while (result.context().stage() == Stage.PARTIAL) {
            rows *= Threshold.ROW_GROWTH.count();
            context = inner(context, rows);
            result = StageResult.of(context, result.field(), context.starts(result.fit()), true);
        }
        return result;
    }

    private SearchContext inner(SearchContext context, long rows) {
        Sample all = problem.inner().fitting();
        Sample validation = problem.inner().scoring();
        Sample some = all.first(rows);
        Problem.Split split =
                new Problem.Split(some, validation.first((long) validation.size() * some.size() / all.size()));
        return context.at(split, some.size() < all.size() ? Stage.PARTIAL : Stage.INNER);
    }

    /**
     * Goes on with the selected class, and with richer ones that came close. The held-out fold now validates the
     * moves; a class that selects features has the extended BIC instead, and goes straight to the whole sample.
     */
    private StageResult resumed(StageResult selected, List<StageResult> results) {
        StageResult chosen = selected.selects() ? selected : selected.movedOn(problem.outer(), true);
        for (StageResult other : results.subList(results.indexOf(selected) + 1, results.size())) {
            if (!other.selects() && other.gainOver(selected) - surcharge(selected, other) > -Threshold.CLOSE.get()) {
                StageResult present = chosen.movedOn(problem.outer(), false);
                chosen = better(present, other.movedOn(problem.outer(), true));
            }
        }
        return chosen.movedOn(problem.whole(), chosen.selects());
    }

    /**
     * A class tries again on the whole sample if it has new starts to offer there, if it selected features from scarce
     * rows, or if it has curves and the chosen model none: a few validation rows may have refused them. A selection
     * that is far behind a model which leaves little unexplained has shown that the weights are not sparse,
     * unless its rows were scarce; it then tries again where that is cheap.
     */
    private StageResult challenged(StageResult chosen, StageResult other) {
        SearchContext whole = other.context().at(problem.whole(), Stage.WHOLE);
        // A selection that failed is small, so the larger of the two models says how scarce the rows are.
        double rowsPerWeight = Math.min(whole.rowsPerWeight(other.fit()), whole.rowsPerWeight(chosen.fit()));
        boolean scarce = other.selects() && rowsPerWeight < Threshold.FEW_ROWS_PER_PARAMETER.get();
        double left = unexplained(chosen.fit(), problem.all());
        boolean cheap = whole.stepCost(chosen.fit().weightCount()) <= Threshold.CHEAP_STEP.get();
        if (other.selects()
                && !(scarce && cheap)
                && !chosen.selects()
                && left < Threshold.EXPLAINED.get()
                && unexplained(other.fit(), problem.all()) > Threshold.RUNAWAY.get() * left) {
            return chosen;
        }
        List<Fit> fresh = whole.starts(other.fit());
        boolean curves = bends(other.fit()) > 0 && bends(chosen.fit()) == 0;
        boolean retried = (scarce || curves)
                && !whole.modelClass().equals(chosen.context().modelClass());
        if (fresh.isEmpty() && !retried) {
            return chosen;
        }
        List<Fit> earlier = other.selects() || retried ? other.field() : List.of();
        return better(chosen, StageResult.of(whole, earlier, fresh, true));
    }

    /** What a direction that a search had to find pays beyond its usual price, unless validation rows confirm it. */
    private double surcharge(StageResult present, StageResult other) {
        Fit old = present.fit();
        Fit fit = other.fit();
        Sample validation = other.context().split().scoring();
        boolean known = problem.size(fit) == 1 && problem.size(old) == 1 && problem.sameIndex(fit, old);
        boolean confirmed = validation.size() > 0
                && (bends(old) > 0 || Criterion.fall(validation, old, fit) > Threshold.LEAST_GAIN.get());
        boolean paid = bends(fit) == 0 || other.selects() || known || confirmed;
        double sought = paid ? 0 : fit.effectiveParameters() - base.effectiveParameters();
        return sought * (Threshold.NOISE_GAIN.get() - Threshold.PARAMETER_PRICE.get());
    }

    /** The model nearer to a size that was asked for; else the present one, unless the other clearly gains more than its surcharge. */
    private StageResult better(StageResult present, StageResult other) {
        int wanted = problem.options().terms();

        int nearer = sized() ? Math.abs(bends(present.fit()) - wanted) - Math.abs(bends(other.fit()) - wanted) : 0;
        boolean wins = nearer == 0
                ? other.gainOver(present) > surcharge(present, other) + Threshold.LEAST_GAIN.get()
                : nearer > 0;
        return wins ? other : present;
    }

    private boolean sized() {
        return problem.options().terms() > 0 && !problem.options().kind().hasOneIndex();
    }

    /** The number of indices whose curves are not straight. */
    public static int bends(Fit fit) {
        return fit.model().bends();
    }

    private SearchContext context(ModelClass modelClass, Fit simpler) {
        boolean masked = problem.options().mask() != null;
        return new SearchContext(problem, modelClass, problem.inner(), Stage.INNER, base, simpler, masked, 0, log);
    }
}
