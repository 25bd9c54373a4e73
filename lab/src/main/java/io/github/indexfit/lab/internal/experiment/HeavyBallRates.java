package io.github.indexfit.lab.internal.experiment;

import io.github.indexfit.internal.paper.HeavyBall;
import io.github.indexfit.lab.internal.findings.Claim;
import io.github.indexfit.lab.internal.findings.Claim.Verdict;
import io.github.indexfit.lab.internal.findings.Findings;
import io.github.indexfit.lab.internal.findings.LineFit;
import io.github.indexfit.lab.internal.findings.Panel;
import io.github.indexfit.lab.internal.findings.Series;
import io.github.indexfit.lab.internal.findings.Spread;
import io.github.indexfit.report.internal.chart.Axis;
import io.github.indexfit.report.internal.page.NumberText;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Linear convergence of heavy ball and of plain descent, and how the rate depends on sparsity. */
final class HeavyBallRates {
    private static final int INPUTS = 10;
    private static final double DISTANCE = 0.3;
    private static final double GOAL = 1e-6;
    private static final int STEPS = 4_000;
    private static final int SHOWN_STEPS = 400;
    private static final int SHOWN_EVERY = 5;

    /** The step size K/14 and the momentum that the supplement's constants imply. */
    private static final double PRINTED_STEP = NetworkTrial.NEURONS / 14.0;

    private static final double PRINTED_MOMENTUM = 0.993;
    private static final List<String> RUNS = List.of("heavy ball", "plain descent", "heavy ball as printed");

    private final int d;
    private final int rows;
    private final double[] sparsities;
    private final Sweep sweep;

    HeavyBallRates(Settings settings) {
        d = NetworkTrial.features(settings, 60, INPUTS);
        rows = settings.rowsOr(2000, 16);
        sparsities = settings.wholeGrid(d, 5, 10, 20, 40, 60);
        sweep = new Sweep(settings, rows, d);
    }

    Findings run() {
        double[] steps = Sweep.positions(STEPS + 1);
        List<Series> errors = sweep.curves(steps, RUNS, seed -> {
            NetworkTrial trial = new NetworkTrial(d, NetworkTrial.NEURONS, INPUTS, 0, seed);
            return Stream.of(
                            trial.ball(DISTANCE, HeavyBall.MOMENTUM),
                            trial.ball(DISTANCE, 0),
                            new HeavyBall(trial.startAt(DISTANCE), PRINTED_STEP, PRINTED_MOMENTUM))
                    .map(ball -> trial.errors(ball, rows, STEPS, GOAL))
                    .toArray(double[][]::new);
        });
        List<Series> rates = sweep.over(sparsities, RUNS.subList(0, 2), (point, seed) -> {
            NetworkTrial trial = new NetworkTrial(d, NetworkTrial.NEURONS, (int) sparsities[point], 0, seed);
            return DoubleStream.of(HeavyBall.MOMENTUM, 0)
                    .map(momentum -> Math.exp(line(trial.errors(trial.ball(DISTANCE, momentum), rows, STEPS, GOAL))
                            .slope()))
                    .toArray();
        });
        List<Series> tuned = errors.subList(0, 2);
        Function<Series, Spread> straightness =
                one -> one.perSeed(curve -> line(curve).r2());
        Function<Series, Spread> needed = one -> one.perSeed(HeavyBallRates::stepsToGoal);
        List<Claim> claims = List.of(
                new Claim(
                        "Descent converges linearly to the planted weights.",
                        "R² of log error against step, for " + Sweep.listed(tuned, straightness) + ".",
                        "both reach an error of 1e-6, with an R² of at least 0.97.",
                        Sweep.all(
                                tuned,
                                one -> Verdict.atLeast(straightness.apply(one).median(), 0.97)
                                        .and(Verdict.atMost(one.last().median(), GOAL)))),
                new Claim(
                        "Heavy ball is faster than plain descent.",
                        "Steps to an error of 1e-6, of at most " + NumberText.count(STEPS) + ": "
                                + Sweep.listed(errors, needed) + ".",
                        "it takes at most 0.8 times the steps.",
                        Verdict.atMost(
                                needed.apply(errors.get(0)).median(),
                                0.8 * needed.apply(errors.get(1)).median())),
                new Claim(
                        "A sparser network converges faster.",
                        "Error ratio per step at r = " + (int) sparsities[0] + ": "
                                + Sweep.listed(rates, one -> one.at(0))
                                + ". At r = " + (int) sparsities[sparsities.length - 1] + ": "
                                + Sweep.listed(rates, Series::last) + ".",
                        "for both, the line through the ratios rises with r.",
                        Sweep.all(
                                rates,
                                one -> Verdict.atLeast(
                                        one.perSeed(curve -> LineFit.of(sparsities, curve)
                                                        .slope())
                                                .median(),
                                        Double.MIN_NORMAL))));
        return new Findings(
                "Heavy ball against plain descent",
                NetworkTrial.NEURONS + " neurons on their true mask, " + d + " features, " + NumberText.count(rows)
                        + " rows and no noise, from a relative distance of " + DISTANCE + ". The step size is 2K and"
                        + " the momentum 0.5; as printed they are K/14 and " + PRINTED_MOMENTUM
                        + ". A run stops at 1e-6.",
                claims,
                List.of(
                        Panel.of(
                                "Convergence at r = " + INPUTS,
                                Axis.whole("step"),
                                Axis.log("relative weight error"),
                                errors.stream().map(HeavyBallRates::shown).toList()),
                        Panel.of(
                                "Rate against sparsity",
                                Axis.whole("inputs per neuron r"),
                                Axis.linear("error ratio per step"),
                                rates)));
    }

    private static double stepsToGoal(double[] errors) {
        return IntStream.range(0, errors.length)
                .filter(t -> errors[t] <= GOAL)
                .asDoubleStream()
                .findFirst()
                .orElse(Double.POSITIVE_INFINITY);
    }

    /** The least-squares line of log error against the step, until the error reaches the goal. */
    private static LineFit line(double[] errors) {
        int length = (int) Math.min(errors.length, stepsToGoal(errors) + 1);
        return LineFit.geometric(Sweep.positions(length), Arrays.copyOf(errors, length));
    }

    /** The early steps, thinned for the plot. */
    private static Series shown(Series errors) {
        int[] steps = IntStream.iterate(0, t -> t <= SHOWN_STEPS, t -> t + SHOWN_EVERY)
                .toArray();
        double[][] values =
                Arrays.stream(steps).mapToObj(t -> errors.values()[t]).toArray(double[][]::new);
        return new Series(errors.name(), Arrays.stream(steps).asDoubleStream().toArray(), values);
    }
}
