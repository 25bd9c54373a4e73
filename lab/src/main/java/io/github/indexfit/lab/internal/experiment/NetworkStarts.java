package io.github.indexfit.lab.internal.experiment;

import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.paper.HeavyBallTrainer;
import io.github.indexfit.internal.paper.MomentStarts;
import io.github.indexfit.internal.paper.PlainNetwork;
import io.github.indexfit.lab.internal.findings.Claim;
import io.github.indexfit.lab.internal.findings.Claim.Verdict;
import io.github.indexfit.lab.internal.findings.Panel;
import io.github.indexfit.lab.internal.findings.Series;
import io.github.indexfit.lab.internal.findings.Spread;
import io.github.indexfit.lab.internal.score.Recovery;
import io.github.indexfit.lab.internal.score.ReluPopulation;
import io.github.indexfit.report.internal.chart.Axis;
import io.github.indexfit.report.internal.page.NumberText;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The error of the moment starts against n, and whether they lead descent to the truth more often than random ones. */
final class NetworkStarts {
    private static final int MOST_ROWS = 128_000;
    private static final int WIDEST = 24;
    private static final double RECOVERED = 1e-4;

    /** Teachers on which a start matters, as (d, K, r, n). */
    private static final int[][] TEACHERS = {{100, 5, 10, 300}, {15, 5, 10, 1000}, {20, 8, 4, 500}, {10, 5, 10, 1000}};

    private final double[] sizes;
    private final Sweep sweep;

    NetworkStarts(Settings settings) {
        sizes = settings.doublings(MOST_ROWS, 6);
        sweep = new Sweep(settings, MOST_ROWS, WIDEST);
    }

    void addTo(List<Claim> claims, List<Panel> panels) {
        List<Series> errors =
                sweep.curves(sizes, List.of("tensor start (d = r = 10)", "masked start (d = 24, r = 8)"), seed ->
                        new double[][] {errors(10, 10, seed), errors(WIDEST, 8, seed)});
        claims.add(new Claim(
                "The error of the moment start falls as 1/√n.",
                "With 3 neurons and no noise, the slope for " + Sweep.listed(errors, Series::exponent) + ".",
                "each slope of log error against log n is within 0.15 of −0.5.",
                Sweep.all(errors, one -> Verdict.within(one.exponent().median(), -0.5, 0.15))));
        panels.add(Panel.of("The moment starts", Axis.log("rows n"), Axis.log("relative weight error"), errors));

        List<Series> recovered = sweep.over(
                Sweep.positions(TEACHERS.length),
                List.of("moment start", "random start", "moment start and reversals"),
                (point, seed) -> recoveries(TEACHERS[point], seed));
        double fromMoments = Statistics.mean(recovered.get(0).means());
        double fromRandom = Statistics.mean(recovered.get(1).means());
        Function<Series, Spread> share = one -> one.perSeed(Statistics::mean);
        claims.add(new Claim(
                "Descent finds the truth more often from the moment start than from a random one.",
                "Share of four teachers recovered from " + Sweep.listed(recovered, share) + ". Over all seeds: "
                        + NumberText.percent(fromMoments) + " against " + NumberText.percent(fromRandom) + ".",
                "over all seeds, its share is at least 10 points higher.",
                Verdict.atLeast(Math.rint(100 * (fromMoments - fromRandom)), 10)));
        List<String> names = Arrays.stream(TEACHERS)
                .map(sizes -> sizes[0] + ", " + sizes[1] + ", " + sizes[2])
                .toList();
        panels.add(Panel.of(
                        "Noiseless recovery on the true mask",
                        Axis.categories("teacher: d, K, r", names),
                        Axis.linear("share recovered"),
                        recovered)
                .as(Panel.Kind.SHARE_MAP));
    }

    private double[] errors(int d, int r, long seed) {
        NetworkTrial trial = new NetworkTrial(d, 3, r, 0, seed);
        return Arrays.stream(sizes)
                .mapToObj(n ->
                        MomentStarts.of(trial.rows((int) n), trial.teacher().inputs(), seed))
                .mapToDouble(
                        start -> Recovery.of(start.model(), trial.simulation().truth(), d)
                                .weightError())
                .toArray();
    }

    private static double[] recoveries(int[] teacher, long seed) {
        int d = teacher[0];
        NetworkTrial trial = new NetworkTrial(d, teacher[1], teacher[2], 0, seed);
        HeavyBallTrainer trainer = trial.trainer(teacher[3]);
        PlainNetwork moments =
                MomentStarts.of(trial.rows(teacher[3]), trial.teacher().inputs(), seed);
        PlainNetwork random = PlainNetwork.random(trial.teacher().inputs(), 0.1, trial.random());
        return Stream.of(
                        moments,
                        random,
                        trainer.withReversals("moment start", moments).network())
                .map(start -> trainer.fully(start).network())
                .mapToDouble(
                        end -> ReluPopulation.normalisedError(end, trial.teacher(), d) <= RECOVERED * RECOVERED ? 1 : 0)
                .toArray();
    }
}
