package io.github.indexfit.lab.internal.experiment;

import io.github.indexfit.internal.phase.SignalEstimate;
import io.github.indexfit.lab.internal.baseline.BaselineProblem;
import io.github.indexfit.lab.internal.baseline.Method;
import io.github.indexfit.lab.internal.findings.Claim;
import io.github.indexfit.lab.internal.findings.Claim.Verdict;
import io.github.indexfit.lab.internal.findings.Findings;
import io.github.indexfit.lab.internal.findings.Panel;
import io.github.indexfit.lab.internal.findings.Series;
import io.github.indexfit.lab.internal.findings.Spread;
import io.github.indexfit.lab.internal.simulate.Noise;
import io.github.indexfit.lab.internal.simulate.PlantedSignal;
import io.github.indexfit.lab.internal.simulate.Scenario;
import io.github.indexfit.lab.internal.simulate.SimulatedRows;
import io.github.indexfit.lab.internal.simulate.StandardLink;
import io.github.indexfit.report.internal.chart.Axis;
import io.github.indexfit.report.internal.chart.Marks;
import io.github.indexfit.report.internal.chart.Style;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Where noiseless phase retrieval becomes exact, beside the limits of one magnitude for each real unknown. */
final class PhaseTransition {
    private static final double GOAL = 1e-3;

    /** The multiple of the limit from which every signal should be recovered. */
    private static final double NEAR = 1.4;

    private static final List<Method> COMPARED = List.of(Method.AUTO, Method.RANDOM_START);

    private final int d;
    private final int small;
    private final double[] realRatios;
    private final double[] complexRatios;
    private final Sweep sweep;

    PhaseTransition(Settings settings) {
        d = settings.featuresOr(256, 32);
        small = d / 4;
        realRatios = settings.grid(0.9, 1.1, 1.2, 1.3, NEAR, 1.6, 2, 2.5, 3);
        complexRatios = settings.grid(1.8, 2, 2.05, 2.1, 2.2, 2.3, 2.4, 2 * NEAR);
        sweep = new Sweep(settings, 3 * d, 4 * d);
    }

    Findings run() {
        List<Series> real = retrieval(realRatios, 1);
        List<Series> complex = retrieval(complexRatios, 2);
        List<Series> fitted = sweep.over(
                realRatios,
                COMPARED.stream()
                        .map(method -> method.word() + ", d = " + small)
                        .toList(),
                this::fit);
        double wrong = Stream.of(real.get(2), complex.get(2))
                .flatMap(series -> Arrays.stream(series.values()))
                .flatMapToDouble(Arrays::stream)
                .sum();
        List<Claim> claims = List.of(
                nearLimit("real", 1, real.get(0)),
                nearLimit("complex", 2, complex.get(0)),
                new Claim(
                        "No wrong signal is called recovered.",
                        "Wrong signals that were: " + Spread.figure(wrong) + ".",
                        "there is none, at any size or ratio.",
                        Verdict.atMost(wrong, 0)));
        return new Findings(
                "Phase retrieval against its limits",
                "Gaussian matrices and no noise. A signal is exact at a relative error of " + GOAL + ". The methods "
                        + "auto and random-start fit the link abs, and are scored on their direction.",
                claims,
                List.of(
                        panel(
                                "Real signals",
                                1,
                                Stream.concat(real.stream().limit(2), fitted.stream())
                                        .toList()),
                        panel("Complex signals", 2, complex.subList(0, 2))));
    }

    private static Panel panel(String title, int limit, List<Series> series) {
        return Panel.of(title, Axis.linear("magnitudes for each entry, n/d"), Axis.linear("share exact"), series)
                .as(Panel.Kind.SHARES)
                .with(Marks.upright(limit, Style.guide().labelled("limit")));
    }

    private Claim nearLimit(String kind, int limit, Series exact) {
        // For each seed, the ratio from which on it is always exact.
        Spread needed = exact.perSeed(curve -> {
            int from = curve.length;
            while (from > 0 && curve[from - 1] == 1) {
                from--;
            }
            return from < curve.length ? exact.x()[from] : Double.POSITIVE_INFINITY;
        });
        return new Claim(
                "A " + kind + " signal is recovered from little more than the limit, n/d = " + limit + ".",
                "Exact from n/d = " + needed.text() + " at d = " + d + ".",
                "the median lies between the limit and " + NEAR + " times the limit.",
                Verdict.atLeast(needed.median(), limit).and(Verdict.atMost(needed.median(), NEAR * limit)));
    }

    /** Whether the large and the small signal are exact, and how many of them are wrong but called recovered. */
    private List<Series> retrieval(double[] ratios, int parts) {
        return sweep.over(ratios, List.of("phase, d = " + d, "phase, d = " + small, "wrong"), (point, seed) -> {
            double[] outcomes = new double[3];
            for (int k = 0; k < 2; k++) {
                int size = k == 0 ? d : small;
                PlantedSignal planted = PlantedSignal.of((int) Math.round(ratios[point] * size), size, parts, seed);
                SignalEstimate found = planted.retrieved();
                outcomes[k] = planted.error(found.signal()) < GOAL ? 1 : 0;
                outcomes[2] += found.recovered() ? 1 - outcomes[k] : 0;
            }
            return outcomes;
        });
    }

    private double[] fit(int point, long seed) {
        SimulatedRows draws = new SimulatedRows(Scenario.single(StandardLink.of("abs"), small, Noise.GAUSSIAN, 0)
                .plant(seed));
        BaselineProblem trial = BaselineProblem.of(draws, (int) Math.round(realRatios[point] * small), seed);
        return COMPARED.stream()
                .mapToDouble(method -> trial.overlap(method.direction(trial)) > 1 - GOAL * GOAL / 2 ? 1 : 0)
                .toArray();
    }
}
