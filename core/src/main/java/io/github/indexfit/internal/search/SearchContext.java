package io.github.indexfit.internal.search;

import io.github.indexfit.internal.data.RowHash;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.GaussNewton;
import io.github.indexfit.internal.solve.Stepwise;
import java.util.ArrayList;
import java.util.List;

/**
 * One stage of the search for one class of model: its rows, and how models are solved and compared on them.
 *
 * @param base the intercept and the linear part, from which every model starts
 * @param simpler the model of the class that was searched before this one
 * @param fixedTerms whether every term must stay
 */
public record SearchContext(
        Problem problem,
        ModelClass modelClass,
        Problem.Split split,
        Stage stage,
        Fit base,
        Fit simpler,
        boolean fixedTerms,
        long seed,
        SearchLog log) {
    SearchContext at(Problem.Split rows, Stage next) {
        long stream = RowHash.of(problem.options().seed(), rows.fitting().size());
        return new SearchContext(problem, modelClass, rows, next, base, simpler, fixedTerms, stream, log);
    }

    public SearchContext withFixedTerms() {
        return new SearchContext(problem, modelClass, split, stage, base, simpler, true, seed, log);
    }

    public SearchContext reseeded(int number) {
        long stream = RowHash.of(seed, number);
        return new SearchContext(problem, modelClass, split, stage, base, simpler, fixedTerms, stream, log);
    }

    public Sample rows() {
        return split.fitting();
    }

    /** Enough of the rows to choose a start or to see what a term does. */
    public Sample someRows() {
        return rows().first(Threshold.FIRST_ROWS.count());
    }

    public GaussNewton solver() {
        return modelClass.refiner().solver();
    }

    List<Fit> starts(Fit present) {
        return modelClass.start().propose(present, this);
    }

    /** The extended BIC's price of one weight: ln n + 2 ln d. */
    public double weightPrice() {
        return Stepwise.price(rows().size(), problem.indexFeatures().length + 1);
    }

    /** Selection pays the extended BIC; other parameters pay for the search only where nothing validates them. */
    public Criterion criterion() {
        Threshold price = split.scoring().size() > 0 ? Threshold.PARAMETER_PRICE : Threshold.NOISE_GAIN;
        return new Criterion(split, modelClass.selects() ? weightPrice() : price.get());
    }

    /** Whether a model has gained more than any search gains from noise. */
    public boolean standsOut(Fit fit) {
        Criterion strict = new Criterion(split, modelClass.selects() ? weightPrice() : Threshold.NOISE_GAIN.get());
        return !fit.equals(base) && strict.gain(base, fit) > Threshold.CLOSE.get();
    }

    /** A model's loss as a share of the base's. */
    public double unexplained(Fit fit) {
        return Criterion.ratio(rows(), fit, base);
    }

    /** Whether a further term could be worth its place. */
    public boolean mayGrow(Fit fit) {
        return fixedTerms || unexplained(fit) > Threshold.EXACT.get();
    }

    /** The rows for each weight that this model could have with one more term. */
    public double rowsPerWeight(Fit fit) {
        return rows().size() / ((problem.size(fit) + 1.0) * problem.indexFeatures().length);
    }

    /** The multiplications of one step with this many parameters: a Gram matrix and its factorisation. */
    public double stepCost(double parameters) {
        return parameters * parameters * (rows().size() / 2.0 + parameters / 6);
    }

    /** The noise variance, which turns a fall in a solved model's total loss into a χ². */
    public double dispersion(Fit solved) {
        return solved.loss()
                .dispersion(solved.total(), solved.loss().spareRows(rows().size(), solved.effectiveParameters()));
    }

    public Fit solve(Fit fit) {
        return solve(fit, Threshold.STEPS.count());
    }

    /** Takes up to this many steps, until one gains less than χ² = 1, or less than a final solve's tolerance for each weight. */
    public Fit solve(Fit fit, int steps) {
        double tolerance = Math.max(1, Threshold.FINAL_TOLERANCE.get() * fit.weightCount());
        return modelClass.refiner().until(steps, tolerance).solve(rows(), fit);
    }

    public Fit tidy(Fit fit) {
        return modelClass.tidy().apply(fit, this);
    }

    /** A solved model tidied and, if its class selects features, pruned. */
    public Fit simplified(Fit solved) {
        Fit tidied = tidy(solved);
        Fit fit = tidied.model().equals(solved.model()) ? solved : solve(tidied);
        return modelClass.selects() ? Pruner.at(this, weightPrice()).prune(fit) : fit;
    }

    /** Proposals raced by the criterion, best first, with the winner solved. Those that fail drop out. */
    public List<Fit> raced(List<Fit> proposals) {
        List<Race.Entrant> field =
                proposals.stream().map(fit -> new Race.Entrant("", fit, 0)).toList();
        Race race = new Race(rows(), this::solve, criterion()::scores);
        List<Fit> fits = new ArrayList<>();
        for (Race.Entrant entrant : race.run(field, Threshold.ROUNDS.count(), left -> left.size() == 1)) {
            boolean solved =
                    !fits.isEmpty() || (field.size() > 1 && entrant.fit().converged());
            fits.add(solved ? entrant.fit() : solve(entrant.fit()));
        }
        fits.removeIf(fit -> !Double.isFinite(fit.total()));
        return fits;
    }
}
