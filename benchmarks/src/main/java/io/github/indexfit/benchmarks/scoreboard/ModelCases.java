package io.github.indexfit.benchmarks.scoreboard;

import io.github.indexfit.Family;
import io.github.indexfit.IndexModel;
import io.github.indexfit.SingleIndex;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;

/** Several indices, feature selection, binary and count responses, and pure noise. */
final class ModelCases {
    private static final SingleIndex SINGLE = SingleIndex.defaults().withThreads(1);

    private ModelCases() {}

    static List<Case> all() {
        return List.of(
                new Case("models/three-indices", "R2", ModelCases::threeIndices),
                selects("sparse-monotone", z -> z + Math.sin(z), 2000, 300),
                selects("sparse-phase-retrieval", z -> z * z, 1000, 800),
                family("binary", Family.BINOMIAL, z -> 1 / (1 + Math.exp(2 - 2 * z * z))),
                family("spike-counts", Family.POISSON, z -> 0.2 + z * z),
                pureNoise("single"),
                pureNoise("multi"),
                pureNoise("network"));
    }

    private static TrialOutcome threeIndices(Trial trial) {
        Draws draws = trial.draws();
        double[][] axes = draws.orthonormal(3, 20);
        ToDoubleFunction<double[]> truth = row -> {
            double[] z = Vectors.map(axes, axis -> Vectors.dot(axis, row));
            return Math.abs(z[0]) + Math.sin(2 * z[1]) + PlantedLink.HE3.at(z[2]) / 4;
        };
        double[][] x = draws.normal(trial.rows(3000), 20);
        double[] y = Vectors.map(x, row -> truth.applyAsDouble(row) + 0.1 * draws.normal());
        IndexModel model = trial.fit(DefaultEstimators.named("multi"), x, y);
        double[][] fresh = draws.normal(2000, 20);
        int found = Vectors.directions(model).size();
        return TrialOutcome.atLeast(Vectors.r2(model.predict(fresh), Vectors.map(fresh, truth)), 0.98)
                .require(found == 3, "%d indices", found);
    }

    /** Succeeds if exactly the four planted features are kept. */
    private static Case selects(String name, DoubleUnaryOperator link, int d, int n) {
        return new Case("models/" + name, "overlap", trial -> {
            Draws draws = trial.draws();
            double[] w = draws.sparse(d, 4, 0.5, 0.5);
            double[][] x = draws.normal(trial.rows(n), d);
            double[] y = Vectors.map(x, row -> link.applyAsDouble(Vectors.dot(row, w)) + 0.1 * draws.normal());
            List<double[]> found = Vectors.directions(trial.fit(SINGLE.withSparse(true)::fit, x, y));
            if (found.isEmpty()) {
                return new TrialOutcome(0, "no index");
            }
            long missing = Vectors.onlyIn(w, found.get(0));
            long extra = Vectors.onlyIn(found.get(0), w);
            return TrialOutcome.of(Vectors.overlap(found.get(0), w))
                    .require(missing + extra == 0, "%d weights missing, %d extra", missing, extra);
        });
    }

    /** Scores against the true mean, where the index is within 2.5 of its centre. */
    private static Case family(String name, Family family, DoubleUnaryOperator link) {
        boolean binary = family == Family.BINOMIAL;
        return new Case("models/" + name, "R2", trial -> {
            Draws draws = trial.draws();
            double[] w = Vectors.unit(draws.normal(20));
            ToDoubleFunction<double[]> truth = row -> link.applyAsDouble(Vectors.dot(row, w));
            double[][] x = draws.normal(trial.rows(5000), 20);
            double[] y = Arrays.stream(Vectors.map(x, truth))
                    .map(mean -> binary ? (draws.chance(mean) ? 1 : 0) : draws.poisson(mean))
                    .toArray();
            IndexModel model = trial.fit(SINGLE.withFamily(family)::fit, x, y);
            double[][] fresh = Arrays.stream(draws.normal(2000, 20))
                    .filter(row -> Math.abs(Vectors.dot(row, w)) < 2.5)
                    .toArray(double[][]::new);
            double[] predicted = model.predict(fresh);
            List<double[]> found = Vectors.directions(model);
            double overlap = found.isEmpty() ? 0 : Vectors.overlap(found.get(0), w);
            return TrialOutcome.atLeast(Vectors.r2(predicted, Vectors.map(fresh, truth)), 0.93)
                    .require(overlap >= 0.98, "overlap %.4f", overlap)
                    .require(
                            Arrays.stream(predicted).allMatch(p -> p >= 0 && (!binary || p <= 1)),
                            "a prediction is out of range");
        });
    }

    /** Succeeds if the predictions are constant. The figure is their standard deviation; that of the noise is 1. */
    private static Case pureNoise(String model) {
        return new Case("noise/" + model, "spread", trial -> {
            Draws draws = trial.draws();
            double[][] x = draws.normal(trial.rows(500), 20);
            IndexModel fitted = trial.fit(DefaultEstimators.named(model), x, draws.normal(x.length));
            double spread = Math.sqrt(Vectors.variance(fitted.predict(draws.normal(1000, 20))));
            return TrialOutcome.of(spread)
                    .require(
                            spread < 1e-9,
                            "%d terms with spread %.4f",
                            fitted.terms().size(),
                            spread);
        });
    }
}
