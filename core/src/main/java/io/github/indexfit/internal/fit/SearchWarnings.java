package io.github.indexfit.internal.fit;

import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Baselines;
import io.github.indexfit.internal.search.Bins;
import io.github.indexfit.internal.search.Criterion;
import io.github.indexfit.internal.search.Outcome;
import io.github.indexfit.internal.search.Problem;
import io.github.indexfit.internal.search.Remainder;
import io.github.indexfit.internal.search.Screening;
import io.github.indexfit.internal.search.Search;
import io.github.indexfit.internal.search.Stage;
import io.github.indexfit.internal.search.Threshold;
import io.github.indexfit.internal.search.estimator.IndexClasses;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.ModelKind;
import io.github.indexfit.internal.spec.Option;
import io.github.indexfit.kernels.Kernels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.DoubleStream;

/** What the search's result and its rivals say about the model, in plain words. */
final class SearchWarnings {

    /** So many columns are looked at for curves of their own, at a cost that is small beside a fit's. */
    private static final int MOST_COLUMNS = 100;

    private static final double CLEAR_DEVIATE = 3;

    private SearchWarnings() {}

    static List<String> about(Problem problem, Outcome outcome) {
        List<String> warnings = new ArrayList<>();
        FitOptions options = problem.options();
        Fit fit = outcome.fit();
        boolean network = options.kind() == ModelKind.NETWORK;
        if (!options.kind().hasOneIndex() && options.terms() > Search.bends(fit)) {
            warnings.add("The data supports only " + Search.bends(fit) + " of the " + options.terms()
                    + (network ? " neurons" : " terms") + " that were asked for.");
        }
        int weights = fit.terms().stream()
                .filter(term -> !term.curve().isLinear())
                .mapToInt(term -> term.support().length)
                .sum();
        if (options.keep() > weights) {
            warnings.add("The neurons have only " + weights + " of the " + options.keep()
                    + " weights that --keep allows. Raise --terms for more.");
        }
        Fit trained = outcome.trained();
        if (problem.holdsOut() && trained == null) {
            warnings.add("The search found this model only with every row, so none could be held out, and there are "
                    + "no held-out scores or prediction intervals. Add rows.");
        }
        if (trained != null && outcome.excess() > Threshold.RUNAWAY.get()) {
            warnings.add("The last rows improved this model a great deal, so the held-out scores understate it, and "
                    + "prediction intervals are wide. More rows would help further.");
        }
        if (options.kind() == ModelKind.SINGLE
                && fit.model().isPlain()
                && (trained == null || trained.model().isPlain())) {
            disagreement(problem, outcome).ifPresent(warnings::add);
            if (trained != null && problem.sameIndex(trained, fit) && hasSecondDirection(problem, trained, fit)) {
                warnings.add("The residual holds a second direction, so one index does not tell the whole story. "
                        + "Try --model multi, or --model auto for the best predictions.");
            } else if (trained != null && problem.loss().predictors() == 1 && hasColumnCurves(problem, trained)) {
                warnings.add(
                        "The residual still varies with single columns, so a richer model would predict better. Try --model auto, or --transform learn to keep one index.");
            }
        }
        return warnings;
    }

    /**
     * The search keeps a rival by its score, in which a simpler curve makes up for a much worse fit. Only one whose loss
     * itself is close says that the direction is in doubt.
     */
    private static Optional<String> disagreement(Problem problem, Outcome outcome) {
        Fit fit = outcome.fit();
        return outcome.rivals().stream()
                .filter(rival -> Search.bends(fit) > 0 && rival.last().weights().length > 0)
                .filter(rival -> !problem.sameIndex(rival, fit))
                .filter(rival -> Criterion.fall(problem.all(), rival, fit) < Threshold.CLOSE.get())
                .map(rival -> problem.all().overlap(rival.last(), fit.last()))
                .findFirst()
                .map(overlap -> String.format(
                        Locale.ROOT,
                        "The starts disagree: another direction fits about as well, and its index has a correlation "
                                + "of only %.2f with this one. Do not rely on the weights. More rows or --model multi "
                                + "may settle it.",
                        overlap));
    }

    /** Whether the means of the training residuals over each number's bins also explain the held-out ones. */
    private static boolean hasColumnCurves(Problem problem, Fit trained) {
        Sample train = problem.outer().fitting().first(Threshold.FIRST_ROWS.count());
        Sample held = problem.outer().scoring().first(Threshold.FIRST_ROWS.count());
        double[] residuals = DoubleStream.concat(
                        Arrays.stream(Baselines.residuals(train, trained.model(), trained.loss())),
                        Arrays.stream(Baselines.residuals(held, trained.model(), trained.loss())))
                .toArray();
        int seen = train.size();
        double before = Kernels.get().dot(residuals, seen, residuals, seen, held.size());
        for (int feature : Arrays.stream(problem.indexFeatures())
                .filter(problem.roles()::isNumber)
                .limit(MOST_COLUMNS)
                .toArray()) {
            Bins bins = Bins.ofSteps(
                    DoubleStream.concat(Arrays.stream(train.column(feature)), Arrays.stream(held.column(feature)))
                            .toArray());
            Bins fitted = new Bins(Arrays.copyOf(bins.of(), seen), bins.count());
            if (fitted.deviate(residuals) > CLEAR_DEVIATE) {
                double[] means = fitted.means(residuals, Threshold.FEW_ROWS_PER_PARAMETER.get());
                Arrays.setAll(residuals, i -> residuals[i] - means[bins.of()[i]]);
            }
        }
        double ratio = Kernels.get().dot(residuals, seen, residuals, seen, held.size()) / before;
        boolean matters = (1 - ratio) * Criterion.ratio(held, trained, Baselines.base(held, problem))
                > Threshold.SECOND_DIRECTION.get();
        return matters && -held.size() * Math.log(ratio) / problem.loss().designEffect() > Threshold.CLOSE.get();
    }

    /** Whether an index that a short search finds in the training rows' residual gains on the held-out rows, for the saved model too. */
    private static boolean hasSecondDirection(Problem problem, Fit trained, Fit saved) {
        int[] frequent = Screening.frequent(problem.all(), problem);
        Sample train = problem.outer().fitting().first(Threshold.firstRows(frequent.length));
        List<Fit> seconds = new ArrayList<>();
        for (Remainder remainder :
                Remainder.of(train, trained.model(), problem.loss(), Threshold.FEW_ENTRANTS.count())) {
            Sample beyond = remainder.rows();
            int[] features = problem.options().is(Option.SPARSE)
                    ? Screening.best(beyond, problem.withLoss(remainder.loss()), Screening.room(beyond))
                    : frequent;
            IndexClasses.SHORT
                    .run(
                            beyond,
                            features,
                            remainder.loss(),
                            Stage.PARTIAL,
                            problem.options().seed())
                    .finalists()
                    .forEach(found -> seconds.add(remainder.lifted(found)));
        }
        Sample held = problem.outer().scoring();
        for (Fit second : seconds) {
            Fit both = trained.plus(second);
            Fit base = Baselines.base(held, problem);
            double won = Criterion.ratio(held, trained, base) - Criterion.ratio(held, both, base);
            if (Criterion.fall(held, trained, both) > Threshold.CLOSE.get()
                    && won > Threshold.SECOND_DIRECTION.get()
                    && Criterion.fall(held, saved, saved.plus(second)) > 0
                    && !problem.sameIndex(second, trained)) {
                return true;
            }
        }
        return false;
    }
}
