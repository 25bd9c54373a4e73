package io.github.indexfit.lab.internal.experiment;

import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.fit.Estimators;
import io.github.indexfit.internal.paper.HeavyBallTrainer;
import io.github.indexfit.internal.paper.LabelMoments;
import io.github.indexfit.internal.paper.MagnitudePruning;
import io.github.indexfit.internal.paper.PlainNetwork;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.Names;
import io.github.indexfit.internal.spec.Option;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.lab.internal.findings.Claim;
import io.github.indexfit.lab.internal.findings.Claim.Verdict;
import io.github.indexfit.lab.internal.findings.Findings;
import io.github.indexfit.lab.internal.findings.Panel;
import io.github.indexfit.lab.internal.findings.Series;
import io.github.indexfit.lab.internal.findings.Spread;
import io.github.indexfit.lab.internal.score.Recovery;
import io.github.indexfit.lab.internal.simulate.Choices;
import io.github.indexfit.report.internal.chart.Axis;
import io.github.indexfit.report.internal.page.NumberText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Mask recovery by magnitude pruning, the winning ticket, and the moment starts. */
final class PruningExperiment {
    private static final int INPUTS = 5;
    private static final int KEPT = NetworkTrial.NEURONS * INPUTS;
    private static final double NOISE = 0.1;
    private static final double SMALL = 0.1;
    private static final int FRESH_ROWS = 5_000;

    /** The networks compared. The first of them are those whose mask is found from the data. */
    private enum Arm {
        ITERATIVE,
        ONE_SHOT,
        DEFAULT,
        TICKET,
        DENSE,
        RANDOM_MASK,
        TRUE_MASK,
        TICKET_NEW_START
    }

    private final int d;
    private final double[] sizes;
    private final Sweep sweep;
    private final NetworkStarts starts;

    PruningExperiment(Settings settings) {
        d = NetworkTrial.features(settings, 50, 2 * INPUTS);
        int most = settings.rowsOr(2000, 320);
        sizes = settings.doublings(most, 4);
        sweep = new Sweep(settings, most + FRESH_ROWS, d);
        starts = new NetworkStarts(settings);
    }

    Findings run() {
        List<String> arms = Choices.words(Arm.values());
        List<Series> both = sweep.over(
                sizes,
                Stream.concat(arms.stream(), arms.stream()).toList(),
                (point, seed) -> measure((int) sizes[point], seed));
        List<Series> errors = both.subList(0, arms.size());
        List<Series> masks = both.subList(arms.size(), arms.size() + 3);
        List<Claim> claims = new ArrayList<>(List.of(
                new Claim(
                        "With enough rows, magnitude pruning finds the true mask.",
                        "Mask F1 at " + NumberText.count((long) sizes[sizes.length - 1]) + " rows: "
                                + Sweep.listed(masks, Series::last) + ".",
                        "iterative pruning has an F1 of at least 0.95 there.",
                        Verdict.atLeast(masks.get(0).last().median(), 0.95)),
                ahead("The winning ticket generalises better than the dense network.", errors, Arm.DENSE),
                ahead("It generalises better than a randomly pruned network.", errors, Arm.RANDOM_MASK),
                ahead(
                        "It owes part of that to its original start, and not only to its mask.",
                        errors,
                        Arm.TICKET_NEW_START)));
        Axis rows = Axis.log("rows n");
        List<Panel> panels = new ArrayList<>(List.of(
                Panel.of("Error on fresh rows", rows, Axis.log("share of variance missed"), errors),
                Panel.of("Recovery of the mask", rows, Axis.linear("mask F1"), masks)));
        starts.addTo(claims, panels);
        return new Findings(
                "Pruning, the winning ticket and the moment start",
                NetworkTrial.NEURONS + " neurons with " + INPUTS + " inputs each, " + d + " features and noise of "
                        + NOISE
                        + ". A dense network is trained from small random weights and pruned to " + KEPT
                        + ". A ticket is the iterative mask retrained from that start. The default estimator is told nothing.",
                claims,
                panels);
    }

    private double[] measure(int rows, long seed) {
        NetworkTrial trial = new NetworkTrial(d, NetworkTrial.NEURONS, INPUTS, NOISE, seed);
        SplittableRandom random = trial.random();
        HeavyBallTrainer trainer = trial.trainer(rows);
        int[][] everything = PlainNetwork.denseInputs(NetworkTrial.NEURONS, d);
        PlainNetwork original = PlainNetwork.random(everything, SMALL, random);
        PlainNetwork another = PlainNetwork.random(everything, SMALL, random);
        HeavyBallTrainer.Trained dense = trainer.roughly("dense", original);
        PlainNetwork iterative = pruned(trainer, dense, true);
        Rows fresh = trial.cleanRows(FRESH_ROWS);
        Arm[] arms = Arm.values();
        double[] figures = new double[2 * arms.length];
        for (int a = 0; a < arms.length; a++) {
            Predictor model = switch (arms[a]) {
                case ITERATIVE -> iterative.model();
                case ONE_SHOT -> pruned(trainer, dense, false).model();
                case DEFAULT -> byDefault(trial.rows(rows), seed);
                case TICKET -> retrained(trainer, original, iterative.inputs());
                case DENSE -> dense.network().model();
                case RANDOM_MASK -> retrained(trainer, original, another.largest(KEPT));
                case TRUE_MASK -> retrained(trainer, original, trial.teacher().inputs());
                case TICKET_NEW_START -> retrained(trainer, another, iterative.inputs());
            };
            figures[a] =
                    LabelMoments.loss(fresh, model) / LabelMoments.of(fresh).variance();
            figures[arms.length + a] =
                    Recovery.of(model, trial.simulation().truth(), d).maskF1();
        }
        return figures;
    }

    private static PlainNetwork pruned(HeavyBallTrainer trainer, HeavyBallTrainer.Trained dense, boolean iterative) {
        List<HeavyBallTrainer.Trained> path =
                MagnitudePruning.of(trainer, iterative).to(dense, KEPT);
        return trainer.fully(path.get(path.size() - 1).network()).network();
    }

    private static Predictor retrained(HeavyBallTrainer trainer, PlainNetwork start, int[][] mask) {
        return trainer.fully(start.restrictedTo(mask)).network().model();
    }

    private Predictor byDefault(Rows rows, long seed) {
        FitOptions options = FitOptions.defaults()
                .with(Option.MODEL, "network")
                .with(Option.SEED, seed)
                .with(Option.THREADS, 1);
        return Estimators.fit(rows, Schema.numbered(d), options).predictor();
    }

    /**
     * Compares the winning ticket with another arm, by the geometric mean of the ratio of their errors over the grid.
     */
    private Claim ahead(String statement, List<Series> errors, Arm other) {
        ToDoubleFunction<double[]> meanLog =
                curve -> Arrays.stream(curve).map(Math::log).average().orElseThrow();
        double[] ticket = errors.get(List.of(Arm.values()).indexOf(Arm.TICKET)).eachSeed(meanLog);
        double[] rival = errors.get(List.of(Arm.values()).indexOf(other)).eachSeed(meanLog);
        Spread ratio = Spread.of(IntStream.range(0, ticket.length)
                .mapToDouble(s -> Math.exp(ticket[s] - rival[s]))
                .toArray());
        return new Claim(
                statement,
                "The ticket's error is " + ratio.text() + " times that of " + Names.word(other) + ".",
                "the ratio, as a geometric mean over the numbers of rows, is at most 0.8.",
                Verdict.atMost(ratio.median(), 0.8));
    }
}
