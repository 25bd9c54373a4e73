package io.github.indexfit.internal.search;

import io.github.indexfit.Planted;
import io.github.indexfit.internal.data.TestRows;
import io.github.indexfit.internal.data.Workers;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.sample.Sampler;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.FreeParameters;
import io.github.indexfit.internal.solve.GaussNewton;
import io.github.indexfit.internal.solve.Prior;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.Option;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Predictor;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Small problems and contexts for testing one part of the search. The data are used as they are, in their own units. */
public final class Searches {
    public static final Move NO_MOVE = (fit, context) -> List.of();
    public static final Refiner PLAIN = new Refiner(GaussNewton.over(FreeParameters.ALL), 8);
    public static final FitOptions MULTI = FitOptions.defaults().with(Option.MODEL, "multi");
    public static final FitOptions NETWORK = FitOptions.defaults().with(Option.MODEL, "network");

    private Searches() {}

    public static Sample sample(double[][] x, double[] y) {
        return Sampler.draw(TestRows.of(x, y), x.length, Sampler.Size.USUAL, 0, Workers.of(1));
    }

    /** Standard normal features, with labels that are the truth plus normal noise. */
    public static Sample sample(long seed, int rows, int width, double noise, ToDoubleFunction<double[]> truth) {
        Planted planted = new Planted(seed);
        double[][] x = planted.rows(rows, width);
        return sample(x, Planted.each(x, row -> truth.applyAsDouble(row) + noise * planted.normal()));
    }

    public static Problem problem(Sample sample, FitOptions options) {
        return new Problem(sample, Dense.range(sample.width()), new int[0], Loss.squared(), options);
    }

    /** The last stage of a search, on the whole sample. */
    public static SearchContext context(Problem problem, ModelClass modelClass) {
        Fit base = Baselines.base(problem.all(), problem);
        return new SearchContext(
                problem, modelClass, problem.whole(), Stage.WHOLE, base, base, false, 1, new SearchLog());
    }

    /** A context whose priors stay fixed, and whose class has no moves of its own. */
    public static SearchContext context(Sample sample, FitOptions options, boolean selects) {
        return context(problem(sample, options), ModelClass.of(PLAIN, selects, NO_MOVE));
    }

    /** The least-squares line on these features. */
    public static Fit line(Sample sample, int... features) {
        Fit start = Fit.start(new Predictor(0, List.of(Supports.flat(features))), Prior.NONE, Loss.squared());
        return Baselines.SOLVER.until(20, 1e-10).solve(sample, start);
    }

    /** The mean squared error, summed here and not by the code under test. */
    public static double error(Sample sample, Fit fit) {
        double[] y = sample.labels();
        double[] eta = sample.predictor(fit.model());
        return IntStream.range(0, y.length)
                .mapToDouble(i -> Math.pow(y[i] - eta[i], 2))
                .average()
                .orElseThrow();
    }

    /** The intercept and then the slopes of ridge regression, by Gauss-Jordan elimination of the normal equations. */
    public static double[] ridge(Sample sample, double penalty, int... features) {
        int size = features.length + 1;
        double[][] columns = new double[size + 1][sample.size()];
        Arrays.fill(columns[0], 1);
        for (int k = 1; k < size; k++) {
            columns[k] = sample.column(features[k - 1]);
        }
        columns[size] = sample.labels();
        double[][] system = new double[size][size + 1];
        for (int a = 0; a < size; a++) {
            for (int b = 0; b <= size; b++) {
                system[a][b] = Planted.dot(columns[a], columns[b]) + (a == b && a > 0 ? penalty : 0);
            }
        }
        for (int pivot = 0; pivot < size; pivot++) {
            for (int a = 0; a < size; a++) {
                double factor = a == pivot ? 0 : system[a][pivot] / system[pivot][pivot];
                for (int b = 0; b <= size; b++) {
                    system[a][b] -= factor * system[pivot][b];
                }
            }
        }
        return IntStream.range(0, size)
                .mapToDouble(k -> system[k][size] / system[k][k])
                .toArray();
    }

    /** The residual sum of squares of least squares on these features, from {@link #ridge}. */
    public static double leastSquares(Sample sample, int... features) {
        double[] b = ridge(sample, 0, features);
        IndexTerm term = Supports.flat(features).withWeights(Arrays.copyOfRange(b, 1, b.length));
        return sample.size() * error(sample, Fit.start(new Predictor(b[0], List.of(term)), Prior.NONE, Loss.squared()));
    }
}
