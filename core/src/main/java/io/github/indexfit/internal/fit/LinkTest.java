package io.github.indexfit.internal.fit;

import io.github.indexfit.internal.diagnostic.AddedVariables;
import io.github.indexfit.internal.feature.Features;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Baselines;
import io.github.indexfit.internal.search.Outcome;
import io.github.indexfit.internal.search.Problem;
import io.github.indexfit.internal.search.Search;
import io.github.indexfit.internal.search.Supports;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.Prior;
import io.github.indexfit.internal.spec.ModelKind;
import io.github.indexfit.internal.term.IndexTerm;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Tests that the link is straight. The chosen curve cannot be tested on the rows that chose it, so two other tests are
 * joined by a weighted Bonferroni rule. One adds powers of a linear model's index to that model, as Ramsey's RESET does.
 * The other adds the trained curves on the held-out rows, and finds the links that no line points to, such as even ones.
 */
final class LinkTest {
    /** The share of the level that the held-out test gets. It is small, since a curve that is real passes by far. */
    private static final double HELD_OUT_SHARE = 0.15;

    /** Caps rows × features² of the linear model, so that the test costs a small part of a fit. */
    private static final double BUDGET = 5e7;

    private static final int MOST_ROWS = 20_000;
    private static final int ROWS_PER_PARAMETER = 3;
    private static final int HIGHEST_POWER = 3;

    /** The share of the rows at each end of an index whose powers are held level, lest a few rows carry the test. */
    private static final double TAIL = 0.02;

    /** Worth about one row: it keeps a line finite where a level has no events. */
    private static final Prior SLIGHT = new Prior(1, 0);

    private LinkTest() {}

    /** NaN for a given link, for a network, for several predictors, for a model that is not plain, where rows are too few, and where a line fits every distinct row. */
    static double pValue(Preparation prepared, Outcome outcome) {
        Problem problem = prepared.problem();
        if (problem.options().link() != null
                || problem.options().kind() == ModelKind.NETWORK
                || problem.loss().predictors() > 1
                || !problem.holdsOut()
                || !outcome.fit().model().isPlain()
                || (outcome.trained() != null && !outcome.trained().model().isPlain())) {
            return Double.NaN;
        }
        int[] features = IntStream.concat(
                        Arrays.stream(problem.indexFeatures()), Arrays.stream(problem.linearFeatures()))
                .sorted()
                .toArray();
        long affordable = (long) Math.min(MOST_ROWS, BUDGET / Math.pow(features.length, 2));
        Fit trained = outcome.trained();
        if (Math.min(affordable, problem.all().size())
                < (long) ROWS_PER_PARAMETER * (features.length + HIGHEST_POWER)) {
            return trained == null ? Double.NaN : onHeldOutRows(problem, trained);
        }
        double powers = ofPowers(problem, problem.all().first(affordable).columns(features), features);
        double curves = trained == null || Search.bends(trained) == 0 ? Double.NaN : onHeldOutRows(problem, trained);
        return Arrays.stream(new double[] {powers / (1 - HELD_OUT_SHARE), curves / HELD_OUT_SHARE})
                .filter(p -> !Double.isNaN(p))
                .map(p -> Math.min(1, p))
                .min()
                .orElse(Double.NaN);
    }

    /** Needs rows that hold these features alone. */
    private static double ofPowers(Problem problem, Sample rows, int[] features) {
        Fit line = line(rows, problem);
        double[] weights = line.last().weights().clone();
        for (int feature : problem.linearFeatures()) {
            weights[Arrays.binarySearch(features, feature)] = 0;
        }
        return AddedVariables.pValue(rows, line, powers(rows.project(weights)));
    }

    /** Compares a line in the trained model's indices with its curves; or with powers, if it has none. */
    private static double onHeldOutRows(Problem problem, Fit trained) {
        Sample held = problem.outer().scoring();
        int count = trained.terms().size();
        double[] directions = new double[held.width() * count];
        for (int j = 0; j < count; j++) {
            IndexTerm term = trained.term(j);
            for (int k = 0; k < term.support().length; k++) {
                directions[term.support()[k] * count + j] = term.weights()[k];
            }
        }
        if (trained.weightCount() == 0) {
            return Double.NaN;
        }
        Sample indices = held.times(directions, count);
        List<double[]> added = Search.bends(trained) == 0
                ? powers(held.index(trained.last()))
                : List.of(held.gather((block, out) -> trained.model().evaluate(Features.of(block), out.length, out)));
        return AddedVariables.pValue(indices, line(indices, problem), added);
    }

    private static Fit line(Sample rows, Problem problem) {
        Fit start = Baselines.constant(rows, problem.loss()).plus(Supports.flat(Dense.range(rows.width())), SLIGHT);
        return Baselines.SOLVER.solve(rows, start);
    }

    private static List<double[]> powers(double[] index) {
        double[] sorted = Statistics.sorted(index);
        double low = Statistics.quantile(sorted, TAIL);
        double high = Statistics.quantile(sorted, 1 - TAIL);
        double[] scaled = Arrays.stream(index)
                .map(z -> high > low ? Math.max(-1, Math.min(1, (2 * z - low - high) / (high - low))) : 0)
                .toArray();
        return IntStream.rangeClosed(2, HIGHEST_POWER)
                .mapToObj(power ->
                        Arrays.stream(scaled).map(z -> Math.pow(z, power)).toArray())
                .toList();
    }
}
