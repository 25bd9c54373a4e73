package io.github.indexfit.internal.search;

import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.solve.Evaluation;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.GaussNewton;
import io.github.indexfit.internal.spec.Option;
import java.util.List;

/**
 * Judges models that were solved on a problem's training rows. A large sample uses its held-out fold alone; a small one
 * uses every fold in turn, solving again from where the model stands.
 */
public record Validation(Problem problem, GaussNewton solver) {
    /** The χ² in validation below which two models count as equal. */
    public static final double LEAST_GAIN = 4;

    private static final int SMALL_SAMPLE = 3000;
    /** A search gains up to about this much χ² from noise for each parameter that it adds. */
    private static final double NOISE_GAIN = 5;

    private boolean rotates() {
        return problem.all().size() <= SMALL_SAMPLE && problem.indexFeatures().length <= 300;
    }

    /** The loss, on the judge's scale, of rows left out of the solving. With none to leave out, an estimate of it. */
    public double total(Fit trained, Fit judge) {
        if (!problem.holdsOut()) {
            double spare = Math.max(
                    0.01, 1 - trained.effectiveParameters() / problem.all().size());
            return Scale.total(problem.all(), trained, judge) / (spare * spare);
        }
        GaussNewton again = solver.withTuning(false).until(6, 0.3).withDamping(1e-5);
        List<Double> folds = problem.workers().map(rotates() ? Sample.FOLDS : 1, fold -> {
            Sample rest = problem.all().withoutFold(fold);
            Fit fit = fold == 0 || rest.size() == 0 ? trained : again.solve(rest, trained);
            return Scale.total(problem.all().fold(fold), fit, judge);
        });
        double total = 0;
        for (double fold : folds) {
            total += fold;
        }
        return total;
    }

    /** The χ² of a fall between two values of {@link #total}. */
    public double gain(double before, double after) {
        Sample scored = rotates() || !problem.holdsOut() ? problem.all() : problem.held();
        return problem.loss().gain(before, after, scored.size());
    }

    /** Whether a line beats the constant, given the {@link #total} of each. */
    public boolean prefersLine(Fit line, double lineTotal, Fit constant, double constantTotal) {
        boolean validated = gain(constantTotal, lineTotal) > LEAST_GAIN
                && (!problem.options().is(Option.SPARSE) || confirms(line, constant));
        return validated || overwhelms(problem.train(), line, constant);
    }

    /** Whether the held-out fold, which no search has seen, prefers the richer model. */
    public boolean confirms(Fit richer, Fit simpler) {
        return problem.holdsOut() && Scale.gain(problem.held(), simpler, richer) > 2;
    }

    /** Whether the held-out fold clearly prefers it under a robust loss, in which no extreme row can decide. */
    public boolean mostRowsConfirm(Fit richer, Fit simpler) {
        if (!problem.holdsOut() || !richer.loss().likelihood().additive()) {
            return false;
        }
        double scale =
                Evaluation.of(problem.held(), richer.model(), Loss.robust(1)).scale();
        return Scale.gain(
                        problem.held(),
                        simpler,
                        richer.withLoss(Loss.robust(scale)
                                .withDesignEffect(problem.loss().designEffect())))
                > 10;
    }

    /** Whether the richer model gains more, on the rows that it was solved on, than any search gains from noise. */
    public boolean overwhelms(Sample sample, Fit richer, Fit simpler) {
        return overwhelms(sample, richer, simpler, richer.effectiveParameters());
    }

    /** The same, when only this many of its parameters were searched for. */
    public boolean overwhelms(Sample sample, Fit richer, Fit simpler, double sought) {
        double price = 20 + NOISE_GAIN * Math.max(0, sought);
        if (problem.options().is(Option.SPARSE)) {
            price += Baselines.selectionPrice(richer, problem, sample.size());
        }
        return sample.size()
                        > 1.5
                                * richer.effectiveParameters()
                                * Math.sqrt(richer.loss().designEffect())
                && Scale.gain(sample, simpler, richer) > price;
    }
}
