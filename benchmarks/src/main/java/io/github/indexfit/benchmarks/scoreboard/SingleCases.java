package io.github.indexfit.benchmarks.scoreboard;

import static io.github.indexfit.benchmarks.scoreboard.PlantedLink.ABS;
import static io.github.indexfit.benchmarks.scoreboard.PlantedLink.BUMP;
import static io.github.indexfit.benchmarks.scoreboard.PlantedLink.HE2;
import static io.github.indexfit.benchmarks.scoreboard.PlantedLink.HE3;
import static io.github.indexfit.benchmarks.scoreboard.PlantedLink.HE4;
import static io.github.indexfit.benchmarks.scoreboard.PlantedLink.HE4_PLUS_HE5;
import static io.github.indexfit.benchmarks.scoreboard.PlantedLink.RELU;
import static io.github.indexfit.benchmarks.scoreboard.PlantedLink.SIGMOID;

import io.github.indexfit.IndexModel;
import io.github.indexfit.SingleIndex;
import io.github.indexfit.benchmarks.scoreboard.PlantedIndex.Noise;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/** Planted single-index problems. */
final class SingleCases {
    private static final SingleIndex SINGLE = SingleIndex.defaults().withThreads(1);

    private enum Setting {
        LEARNED,
        GIVEN,
        LEARNED_ROBUST,
        GIVEN_ROBUST;

        SingleIndex estimator(PlantedLink link) {
            SingleIndex single = this == GIVEN || this == GIVEN_ROBUST ? SINGLE.withLink(link.given()) : SINGLE;
            return single.withRobust(this == LEARNED_ROBUST || this == GIVEN_ROBUST);
        }
    }

    private SingleCases() {}

    static List<Case> all() {
        return List.of(
                recovers("relu", usual(RELU, 64, 400), Setting.GIVEN, 0.995),
                recovers("phase-retrieval", usual(ABS, 128, 700), Setting.GIVEN, 0.995),
                recovers("exponent-four", usual(HE4, 128, 1000), Setting.GIVEN, 0.995),
                recovers("needs-degree-four", usual(BUMP, 16, 1500), Setting.GIVEN, 0.995),
                recovers("learned-link", usual(HE4_PLUS_HE5, 32, 600), Setting.LEARNED, 0.995),
                new Case("single/learned-link-correlated", "overlap", SingleCases::correlatedFeatures),
                new Case("single/skewed-features", "R2", SingleCases::skewedFeatures),
                recovers(
                        "gross-outliers",
                        new PlantedIndex(HE2, 32, 600, Noise.OUTLIERS, 0.1),
                        Setting.LEARNED_ROBUST,
                        0.995),
                recovers("heavy-tails", new PlantedIndex(HE3, 32, 500, Noise.STUDENT, 0.5), Setting.GIVEN_ROBUST, 0.99),
                recovers(
                        "trace-attack",
                        new PlantedIndex(HE4, 16, 2000, Noise.TRACE, Math.sqrt(0.6)),
                        Setting.GIVEN,
                        0.97),
                nearBest("decoy", new PlantedIndex(HE4, 32, 2000, Noise.DECOY, 0.5), Setting.GIVEN, 1.15),
                nearBest(
                        "flipped-slab",
                        new PlantedIndex(SIGMOID, 32, 2000, Noise.FLIPPED_SLAB, 1.645),
                        Setting.GIVEN,
                        1.05),
                nearBest(
                        "erased-tails",
                        new PlantedIndex(HE2, 32, 2000, Noise.ERASED_TAILS, 2.5),
                        Setting.GIVEN_ROBUST,
                        1.05),
                recovers(
                        "phase-retrieval-at-1.7-rows-per-feature",
                        new PlantedIndex(ABS, 500, 850, Noise.GAUSSIAN, 0),
                        Setting.GIVEN,
                        0.9999),
                recovers("exponent-four-few-rows", usual(HE4, 128, 420), Setting.GIVEN, 0.99),
                recovers("needs-degree-four-few-rows", usual(BUMP, 32, 1400), Setting.GIVEN, 0.99),
                recovers("learned-link-few-rows", usual(HE4_PLUS_HE5, 64, 270), Setting.LEARNED, 0.99));
    }

    private static PlantedIndex usual(PlantedLink link, int d, int n) {
        return new PlantedIndex(link, d, n, Noise.GAUSSIAN, 0.1);
    }

    private static Case recovers(String name, PlantedIndex problem, Setting setting, double least) {
        return new Case("single/" + name, "overlap", trial -> {
            double[][] axes = trial.draws().orthonormal(2, problem.width());
            IndexModel model = fit(trial, problem, axes, setting, row -> row);
            return direction(model, axes[0], weights -> weights, least);
        });
    }

    /** Succeeds if the loss on fresh rows is at most that many times the planted model's. */
    private static Case nearBest(String name, PlantedIndex problem, Setting setting, double most) {
        return new Case("single/" + name, "loss ratio", trial -> {
            double[][] axes = trial.draws().orthonormal(2, problem.width());
            IndexModel model = fit(trial, problem, axes, setting, row -> row);
            double[][] x = trial.draws().normal(20_000, problem.width());
            double[] y = problem.responses(x, axes, trial.draws());
            double[] planted = Vectors.map(x, row -> problem.link().at(Vectors.dot(row, axes[0])));
            double ratio = Vectors.meanSquaredError(model.predict(x), y) / Vectors.meanSquaredError(planted, y);
            return TrialOutcome.of(ratio).require(ratio <= most, "%.4f is over %s", ratio, most);
        });
    }

    /** Neighbouring features have correlation 0.8, and their scales run from 0.1 to 10. */
    private static TrialOutcome correlatedFeatures(Trial trial) {
        int d = 16;
        double[][] mixing = new double[d][d];
        for (int i = 0; i < d; i++) {
            for (int j = 0; j <= i; j++) {
                mixing[i][j] = Math.pow(10, 2.0 * i / (d - 1) - 1) * Math.pow(0.8, i - j) * (j == 0 ? 1 : 0.6);
            }
        }
        double[][] axes = trial.draws().orthonormal(2, d);
        IndexModel model = fit(
                trial,
                usual(HE3, d, 500),
                axes,
                Setting.LEARNED,
                row -> Vectors.map(mixing, mix -> 3 + Vectors.dot(mix, row)));
        UnaryOperator<double[]> unmixed = weights -> {
            double[] latent = new double[d];
            Arrays.setAll(latent, j -> Vectors.dot(weights, Vectors.map(mixing, mix -> mix[j])));
            return latent;
        };
        return direction(model, axes[0], unmixed, 0.995);
    }

    /** Log-normal features with a common factor, and noise in proportion to the response. */
    private static TrialOutcome skewedFeatures(Trial trial) {
        Draws draws = trial.draws();
        double[] w = new double[6];
        Arrays.setAll(w, j -> draws.uniform(0.2, 1));
        double[][] x = logNormal(draws, trial.rows(200), w.length);
        double[] y = Vectors.map(x, row -> Math.pow(Vectors.dot(row, w), 1.3) * (1 + 0.2 * draws.normal()));
        double[][] fresh = logNormal(draws, 1000, w.length);
        double[] truth = Vectors.map(fresh, row -> Math.pow(Vectors.dot(row, w), 1.3));
        return TrialOutcome.atLeast(Vectors.r2(trial.fit(SINGLE::fit, x, y).predict(fresh), truth), 0.85);
    }

    private static double[][] logNormal(Draws draws, int n, int d) {
        double[][] x = new double[n][d];
        for (double[] row : x) {
            double common = 0.6 * draws.normal();
            Arrays.setAll(row, j -> Math.exp(common + 0.9 * draws.normal()));
        }
        return x;
    }

    /** Fits the responses of Gaussian rows, of which the estimator sees {@code observed}. */
    private static IndexModel fit(
            Trial trial, PlantedIndex problem, double[][] axes, Setting setting, UnaryOperator<double[]> observed) {
        double[][] x = trial.draws().normal(trial.rows(problem.rows()), problem.width());
        double[] y = problem.responses(x, axes, trial.draws());
        return trial.fit(
                setting.estimator(problem.link())::fit,
                Arrays.stream(x).map(observed).toArray(double[][]::new),
                y);
    }

    private static TrialOutcome direction(
            IndexModel model, double[] truth, UnaryOperator<double[]> unmixed, double least) {
        List<double[]> found = Vectors.directions(model);
        if (found.isEmpty()) {
            return new TrialOutcome(0, "no index");
        }
        double[] weights = found.get(0);
        double norm = Math.sqrt(Vectors.dot(weights, weights));
        return TrialOutcome.atLeast(Vectors.overlap(unmixed.apply(weights), truth), least)
                .require(Math.abs(norm - 1) < 1e-9, "the weights have norm %s", norm);
    }
}
