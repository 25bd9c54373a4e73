package io.github.indexfit.internal.ensemble;

import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.process.Domain;
import io.github.indexfit.internal.process.Hyperparameters;
import io.github.indexfit.internal.process.ProcessRegression;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Problem;
import io.github.indexfit.internal.solve.Evaluation;
import io.github.indexfit.internal.term.Predictor;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** A Gaussian process, which wins on the runs of a smooth simulator. It is tried only where it stands a chance. */
final class ProcessCandidate {
    private static final int MOST_FEATURES = 64;
    private static final int MOST_CENTRES = 2000;

    /** Settings are sought afresh on this many rows, which takes a few hundredths of a second. */
    private static final int FIRST_ROWS = 100;

    /** They are refined on twice as many rows at a time, up to these. A step takes the cube of the rows. */
    private static final int MOST_ROWS = 400;

    /** Beyond {@link #MOST_ROWS}, it is tried only if the other candidates leave less than this share of the variance. */
    private static final double MOST_NOISE = 0.25;

    /** A process can mimic a single index, which is easier to read, so that must have this many times its loss. */
    private static final double LEAST_LEAD = 1.25;

    private ProcessCandidate() {}

    /** Empty if it cannot beat the other candidates, of which the single index is the first. */
    static Optional<Candidate> of(Problem problem, List<Problem.Split> splits, List<Candidate> others) {
        double rival = others.stream()
                .mapToDouble(other -> Stacking.total(splits, other.validated(), problem.loss()))
                .min()
                .orElseThrow();
        double rivalMean = rival
                / splits.stream().mapToInt(split -> split.scoring().size()).sum();
        Problem.Split first = splits.get(0);
        if (!problem.loss().likelihood().isSquaredError()
                || problem.indexFeatures().length > MOST_FEATURES
                || (first.fitting().size() > MOST_ROWS && rivalMean > MOST_NOISE)) {
            return Optional.empty();
        }
        Domain domain = Domain.of(
                problem.all(),
                problem.indexFeatures(),
                problem.roles()::isNumber,
                problem.options().learnsTransforms());
        return tuned(first, domain, rivalMean).flatMap(settings -> {
            List<Predictor> validated = problem.all()
                    .workers()
                    .map(splits.size(), s -> fit(splits.get(s).fitting(), domain, some -> settings));

            boolean behind = first.fitting().size() > FIRST_ROWS
                    && !(flattery(settings, first) * Stacking.total(splits, validated, problem.loss()) < rival);
            if (behind || !beatsSingleIndex(splits, others.get(0).validated(), validated, problem.loss())) {
                return Optional.empty();
            }
            boolean grows = first.fitting().size() < MOST_ROWS;
            return Optional.of(new Candidate(
                    "Gaussian process",
                    validated,
                    rows -> fit(rows, domain, some -> grows ? some.learn(settings) : settings)));
        });
    }

    /** The bounds on the single index's columns are left out, or the few rows beyond them would decide. */
    private static boolean beatsSingleIndex(
            List<Problem.Split> splits, List<Predictor> single, List<Predictor> process, Loss loss) {
        List<Predictor> unbounded =
                single.stream().map(model -> model.withTransforms(List.of())).toList();
        return Stacking.total(splits, unbounded, loss) > LEAST_LEAD * Stacking.total(splits, process, loss);
    }

    /** Few rows have their settings learned afresh, and more get them from a rule. */
    private static Predictor fit(Sample rows, Domain domain, Function<ProcessRegression, Hyperparameters> rule) {
        ProcessRegression some = new ProcessRegression(rows.atMost(MOST_ROWS), domain);
        return new ProcessRegression(rows.atMost(MOST_CENTRES), domain)
                .fit(rows.size() <= FIRST_ROWS ? some.learn() : rule.apply(some));
    }

    /**
     * Learns on more and more rows, and tries each round's settings with all centres. It gives up once the loss, if it fell
     * by the same factor again, would still be above the rival's.
     */
    private static Optional<Hyperparameters> tuned(Problem.Split split, Domain domain, double rival) {
        ProcessRegression all = new ProcessRegression(split.fitting().atMost(MOST_CENTRES), domain);
        Hyperparameters settings = new ProcessRegression(split.fitting().atMost(FIRST_ROWS), domain).learn();
        Sample scoring = split.scoring().atMost(MOST_CENTRES);
        double before = Double.POSITIVE_INFINITY;
        for (int rows = FIRST_ROWS; rows < Math.min(MOST_ROWS, split.fitting().size()); rows *= 2) {
            double loss =
                    Evaluation.of(scoring, all.fit(settings), Loss.squared()).total() / scoring.size();
            if (!(flattery(settings, split) * loss * Math.min(1, loss / before) < rival)) {
                return Optional.empty();
            }
            before = loss;
            settings = new ProcessRegression(split.fitting().atMost(2 * rows), domain).learn(settings);
        }
        return Optional.of(settings);
    }

    /** Settings that have seen the other splits' validation rows flatter a process, by about Akaike's factor. */
    private static double flattery(Hyperparameters settings, Problem.Split split) {
        return 1 + 2.0 * settings.vector().length / split.fitting().size();
    }
}
