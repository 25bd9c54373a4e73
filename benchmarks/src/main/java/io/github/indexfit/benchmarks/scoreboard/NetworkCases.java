package io.github.indexfit.benchmarks.scoreboard;

import io.github.indexfit.IndexModel;
import io.github.indexfit.SparseNetwork;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Planted ReLU networks. A fit succeeds if it has the teacher's neurons, each with its inputs, and predicts well. */
final class NetworkCases {
    private static final SparseNetwork NETWORK = SparseNetwork.defaults().withThreads(1);

    private enum Variant {
        PLAIN_TEACHER,
        GIVEN_MASK,
        SKEWED_FEATURES
    }

    private NetworkCases() {}

    static List<Case> all() {
        return List.of(
                recovers(
                        "given-mask-many-neurons",
                        20,
                        8,
                        4,
                        500,
                        0.1,
                        0.995,
                        Variant.PLAIN_TEACHER,
                        Variant.GIVEN_MASK),
                recovers("small", 20, 3, 4, 1000, 0.1, 0.999),
                recovers("fewer-rows-than-weights", 300, 5, 6, 500, 0.1, 0.997),
                recovers("heavy-overlap", 20, 8, 8, 1500, 0.1, 0.998),
                recovers("skewed-correlated", 50, 4, 5, 1000, 0.1, 0.998, Variant.SKEWED_FEATURES),
                recovers("noiseless", 50, 5, 5, 400, 0, 0.999999, Variant.PLAIN_TEACHER),
                new Case("network/nothing-to-find", "neurons", NetworkCases::nothingToFind),
                recovers("fewer-rows-than-features", 200, 3, 5, 170, 0.1, 0.99),
                recovers("strong-noise", 50, 4, 5, 1000, 0.5, 0.98),
                recovers("many-neurons-few-rows", 20, 8, 8, 450, 0.1, 0.99),
                recovers("dense", 60, 3, 60, 8000, 0.1, 0.999),
                recovers("large-dense", 100, 5, 100, 30_000, 0.1, 0.999),
                recovers("large-sparse", 100, 5, 10, 30_000, 0.1, 0.999));
    }

    private static Case recovers(
            String name, int d, int neurons, int inputs, int n, double noise, double leastR2, Variant... variants) {
        List<Variant> chosen = List.of(variants);
        boolean skewed = chosen.contains(Variant.SKEWED_FEATURES);
        return new Case("network/" + name, "R2", trial -> {
            Draws draws = trial.draws();
            Teacher teacher = chosen.contains(Variant.PLAIN_TEACHER)
                    ? Teacher.plain(draws, d, neurons, inputs)
                    : Teacher.general(draws, d, neurons, inputs);
            double[][] x = features(draws, trial.rows(n), d, skewed);
            double[] signal = Vectors.map(x, teacher::at);
            double deviation = noise * Math.sqrt(Vectors.variance(signal));
            double[] y = Arrays.stream(signal)
                    .map(value -> value + deviation * draws.normal())
                    .toArray();
            SparseNetwork network = chosen.contains(Variant.GIVEN_MASK) ? NETWORK.withMask(teacher.mask()) : NETWORK;
            IndexModel model = trial.fit(network::fit, x, y);
            double[][] fresh = features(draws, 2000, d, skewed);
            double r2 = Vectors.r2(model.predict(fresh), Vectors.map(fresh, teacher::at));
            return requireMask(TrialOutcome.atLeast(r2, leastR2), Vectors.directions(model), teacher.weights());
        });
    }

    /** Compares each planted neuron with the nearest one found. */
    private static TrialOutcome requireMask(TrialOutcome outcome, List<double[]> found, double[][] planted) {
        if (found.isEmpty()) {
            return outcome.require(false, "no neuron");
        }
        Set<Integer> matched = new HashSet<>();
        long missing = 0;
        long extra = 0;
        for (double[] neuron : planted) {
            int nearest = IntStream.range(0, found.size())
                    .boxed()
                    .max(Comparator.comparingDouble(k -> Vectors.overlap(found.get(k), neuron)))
                    .orElseThrow();
            matched.add(nearest);
            missing += Vectors.onlyIn(neuron, found.get(nearest));
            extra += Vectors.onlyIn(found.get(nearest), neuron);
        }
        return outcome.require(
                found.size() == planted.length && matched.size() == planted.length && missing + extra == 0,
                "%d neurons for %d (%d matched), %d weights missing, %d extra",
                found.size(),
                planted.length,
                matched.size(),
                missing,
                extra);
    }

    /** Neither noise nor a linear response needs a neuron. */
    private static TrialOutcome nothingToFind(Trial trial) {
        Draws draws = trial.draws();
        double[][] x = draws.normal(trial.rows(500), 50);
        double[] linear = Vectors.map(x, row -> row[0] - row[1] + 0.5 * row[2] + 0.3 * draws.normal());
        int inNoise = Vectors.directions(trial.fit(NETWORK::fit, x, draws.normal(x.length)))
                .size();
        int inLinear = Vectors.directions(trial.fit(NETWORK::fit, x, linear)).size();
        return TrialOutcome.of(inNoise + inLinear)
                .require(inNoise + inLinear == 0, "%d neurons in noise, %d in a linear response", inNoise, inLinear);
    }

    /** Gaussian, or else an autoregression across the features with centred exponential innovations. */
    private static double[][] features(Draws draws, int n, int d, boolean skewed) {
        if (!skewed) {
            return draws.normal(n, d);
        }
        double[][] x = new double[n][d];
        for (double[] row : x) {
            row[0] = draws.exponential() - 1;
            for (int j = 1; j < d; j++) {
                row[j] = 0.5 * row[j - 1] + Math.sqrt(0.75) * (draws.exponential() - 1);
            }
        }
        return x;
    }
}
