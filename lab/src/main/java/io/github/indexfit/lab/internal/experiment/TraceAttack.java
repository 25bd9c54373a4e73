package io.github.indexfit.lab.internal.experiment;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.lab.internal.baseline.BaselineProblem;
import io.github.indexfit.lab.internal.baseline.Method;
import io.github.indexfit.lab.internal.findings.Claim;
import io.github.indexfit.lab.internal.findings.Claim.Verdict;
import io.github.indexfit.lab.internal.findings.Findings;
import io.github.indexfit.lab.internal.findings.Panel;
import io.github.indexfit.lab.internal.findings.Series;
import io.github.indexfit.lab.internal.findings.Spread;
import io.github.indexfit.lab.internal.simulate.Noise;
import io.github.indexfit.lab.internal.simulate.Scenario;
import io.github.indexfit.lab.internal.simulate.SimulatedRows;
import io.github.indexfit.lab.internal.simulate.StandardLink;
import io.github.indexfit.report.internal.chart.Axis;
import io.github.indexfit.report.internal.chart.Marks;
import io.github.indexfit.report.internal.chart.Style;
import io.github.indexfit.report.internal.page.NumberText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Noise that hides the planted direction from the partial trace. Under it the traced moment is
 * c w*w*ᵀ + s ((d + 4) vvᵀ + I) / √(6 (d + 5)), so v takes the lead once s² exceeds 6 c² (d + 5) / (d + 4)².
 */
final class TraceAttack {
    private static final double FOUND = 0.9;
    private static final double HALFWAY = Math.sqrt(0.5);
    private static final int COSTLY_ROWS = 2_000;
    private static final int ENERGY_POINTS = 200_000;

    private final List<Method> methods;
    private final StandardLink link;
    private final int d;
    private final int rows;
    private final double threshold;
    private final double[] energies;
    private final Sweep sweep;

    TraceAttack(Settings settings) {
        methods = settings.methodsOr(Method.PARTIAL_TRACE, Method.PAPER, Method.SMOOTHED_SGD, Method.AUTO);
        link = settings.linksOr(List.of(), "he4").get(0);
        d = settings.featuresOr(24, 3);
        rows = settings.rowsOr(100_000, 64);
        Scenario.single(link, d, Noise.TRACE, 0);
        threshold = 6 * Math.pow(link.analysis().leadingCoefficient(), 2) * (d + 5) / Math.pow(d + 4, 2);
        energies = Arrays.stream(settings.grid(0, 0.5, 0.85, 1.15, 1.5, 2.25))
                .map(share -> share * threshold)
                .toArray();
        sweep = new Sweep(settings, rows, d);
    }

    Findings run() {
        List<Series> overlaps =
                sweep.over(energies, methods.stream().map(Method::word).toList(), (point, seed) -> {
                    SimulatedRows draws =
                            new SimulatedRows(Scenario.single(link, d, Noise.TRACE, Math.sqrt(energies[point]))
                                    .plant(seed));
                    return methods.stream()
                            .mapToDouble(method -> {
                                BaselineProblem trial = BaselineProblem.of(
                                        draws, method.isCostly() ? Math.min(rows, COSTLY_ROWS) : rows, seed);
                                return trial.overlap(method.direction(trial));
                            })
                            .toArray();
                });
        List<Claim> claims = new ArrayList<>();
        for (int m = 0; m < methods.size(); m++) {
            claims.add(claim(methods.get(m), overlaps.get(m)));
        }
        claims.add(printedEnergy());
        return new Findings(
                "The trace attack",
                "The link " + link.name() + ", " + d + " features and " + NumberText.count(rows)
                        + " rows. Random-start and" + " the default estimators get only "
                        + NumberText.count(Math.min(rows, COSTLY_ROWS)) + " of them.",
                claims,
                List.of(Panel.of(
                                "Overlap under the attack",
                                Axis.linear("energy of the attack, OPT"),
                                Axis.linear("overlap"),
                                overlaps)
                        .with(Marks.upright(threshold, Style.guide().labelled("predicted threshold")))));
    }

    private Claim claim(Method method, Series overlaps) {
        Spread breaking = overlaps.perSeed(this::breakingEnergy);
        // A method that fails with no attack at all says nothing about the attack.
        boolean works = overlaps.at(0).median() >= FOUND;
        if (method == Method.PARTIAL_TRACE) {
            return new Claim(
                    "The partial trace breaks at an OPT of about 6 c² / d.",
                    "It breaks at " + breaking.text() + "; the prediction is " + NumberText.brief(threshold) + ".",
                    "the overlap falls through 0.71 within 25% of the prediction.",
                    works ? Verdict.within(breaking.median() / threshold, 1, 0.25) : Verdict.UNDECIDED);
        }
        return new Claim(
                "The method " + method.word() + " withstands the attack.",
                "Overlap " + overlaps.at(0).text() + " with no attack, and "
                        + overlaps.last().text() + " at the strongest. The OPT at which it breaks: " + breaking.text()
                        + ".",
                "its median overlap stays at 0.9 or more.",
                works ? Verdict.atLeast(Spread.of(overlaps.medians()).low(), FOUND) : Verdict.UNDECIDED);
    }

    /** Where a curve first falls through an angle of 45°, by interpolation. */
    private double breakingEnergy(double[] curve) {
        for (int i = 0; i < curve.length; i++) {
            if (curve[i] < HALFWAY) {
                return i == 0
                        ? 0
                        : energies[i]
                                - (energies[i] - energies[i - 1]) * (HALFWAY - curve[i]) / (curve[i - 1] - curve[i]);
            }
        }
        return Double.POSITIVE_INFINITY;
    }

    /** The mean square of ⟨H₄(x), I ⊗ v ⊗ v⟩ / √d, which the paper takes to be 1. */
    private Claim printedEnergy() {
        Spread energy = sweep.over(new double[1], List.of("energy"), (point, seed) -> {
                    SplittableRandom random = new SplittableRandom(seed);
                    double sum = 0;
                    for (int i = 0; i < ENERGY_POINTS; i++) {
                        double[] x = Dense.gaussian(d, random);
                        sum += Math.pow(Noise.tracePolynomial(new Noise.Row(0, 0, x[0], Dense.dot(x, x), d)), 2);
                    }
                    return new double[] {sum / ENERGY_POINTS / (24.0 * d)};
                })
                .get(0)
                .last();
        return new Claim(
                "The attack, normalised as printed, has an energy of OPT.",
                "Its energy is " + energy.text() + " times OPT; (d + 5) / 6d is "
                        + NumberText.brief((d + 5) / (6.0 * d)) + ".",
                "the ratio is within 0.1 of 1.",
                Verdict.within(energy.median(), 1, 0.1));
    }
}
