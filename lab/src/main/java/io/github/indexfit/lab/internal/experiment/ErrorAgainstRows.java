package io.github.indexfit.lab.internal.experiment;

import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.paper.LabelMoments;
import io.github.indexfit.internal.paper.PublishedSingleIndex;
import io.github.indexfit.internal.paper.SphereDescent;
import io.github.indexfit.kernels.Kernels;
import io.github.indexfit.lab.internal.baseline.BaselineProblem;
import io.github.indexfit.lab.internal.baseline.Method;
import io.github.indexfit.lab.internal.findings.Claim;
import io.github.indexfit.lab.internal.findings.Claim.Verdict;
import io.github.indexfit.lab.internal.findings.Findings;
import io.github.indexfit.lab.internal.findings.LineFit;
import io.github.indexfit.lab.internal.findings.Panel;
import io.github.indexfit.lab.internal.findings.Series;
import io.github.indexfit.lab.internal.findings.Spread;
import io.github.indexfit.lab.internal.simulate.SimulatedRows;
import io.github.indexfit.lab.internal.simulate.Simulation;
import io.github.indexfit.lab.internal.simulate.StandardLink;
import io.github.indexfit.report.internal.chart.Axis;
import io.github.indexfit.report.internal.page.NumberText;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** The d/ε term of the guarantee, and the linear convergence of the descent, corrected and as printed. */
final class ErrorAgainstRows {
    private static final double START_OVERLAP = 0.8;
    private static final int STEPS = 20;
    private static final int LIMIT_STEPS = 60;

    private final List<StandardLink> links;
    private final int d;
    private final int rows;
    private final double[] sizes;
    private final double[] steps = Sweep.positions(STEPS + 1);
    private final Sweep sweep;

    ErrorAgainstRows(Settings settings) {
        links = settings.linksOr(List.of(Method.PAPER), "relu", "he2", "he3");
        d = settings.featuresOr(16, 3);
        rows = settings.rowsOr(1 << 17, 256);
        sizes = settings.doublings(rows, 5);
        sweep = new Sweep(settings, rows, d);
    }

    Findings run() {
        List<String> names = links.stream().map(StandardLink::name).toList();
        List<Series> errors = sweep.curves(
                sizes,
                names,
                seed -> links.stream().map(link -> errors(link, seed)).toArray(double[][]::new));
        List<Series> distances = sweep.curves(
                steps,
                names,
                seed -> links.stream().map(link -> distances(link, seed)).toArray(double[][]::new));
        List<Series> variants = sweep.curves(
                steps, List.of("corrected, rate 1/2", "corrected, printed step size", "as printed"), this::variants);
        Function<Series, Spread> rate = one ->
                one.perSeed(curve -> Math.exp(LineFit.geometric(steps, curve).slope()));
        Function<Series, Spread> straightness =
                one -> one.perSeed(curve -> LineFit.geometric(steps, curve).r2());
        List<Claim> claims = List.of(
                new Claim(
                        "The squared angle to the planted direction falls as 1/n.",
                        "Slope for " + Sweep.listed(errors, Series::exponent) + ".",
                        "each slope of log error against log n is within 0.25 of −1.",
                        Sweep.all(errors, one -> Verdict.within(one.exponent().median(), -1, 0.25))),
                new Claim(
                        "The descent converges linearly.",
                        "Ratio per step for " + Sweep.listed(distances, rate) + ". R² for "
                                + Sweep.listed(distances, straightness) + ".",
                        "log distance against step has an R² of at least 0.98, and a ratio of at most 0.9.",
                        Sweep.all(
                                distances,
                                one -> Verdict.atLeast(straightness.apply(one).median(), 0.98)
                                        .and(Verdict.atMost(rate.apply(one).median(), 0.9)))),
                new Claim(
                        "Algorithm 2, as printed, moves toward the planted direction.",
                        "Overlap after " + STEPS + " steps from " + START_OVERLAP + ": "
                                + Sweep.listed(variants, Series::last) + ".",
                        "the printed update ends above the overlap at which it began.",
                        Verdict.atLeast(variants.get(2).last().median(), START_OVERLAP)));
        return new Findings(
                "Error against rows, and the rate of the descent",
                d + " features and Gaussian noise of " + RowSearch.NOISE + ". The descents use all "
                        + NumberText.count(rows) + " rows.",
                claims,
                List.of(
                        Panel.of(
                                "Error of the published algorithm",
                                Axis.log("rows n"),
                                Axis.log("sin² of the angle"),
                                errors),
                        Panel.of(
                                "Convergence of the descent",
                                Axis.whole("step"),
                                Axis.log("distance from its limit"),
                                distances),
                        Panel.of(
                                "The update, on " + names.get(0),
                                Axis.whole("step"),
                                Axis.linear("signed overlap"),
                                variants)));
    }

    private double[] errors(StandardLink link, long seed) {
        SimulatedRows draws = RowSearch.draws(link, d, seed);
        return Arrays.stream(sizes)
                .map(n -> {
                    BaselineProblem trial = BaselineProblem.of(draws, (int) n, seed);
                    return 1 - Math.pow(trial.overlap(Method.PAPER.direction(trial)), 2);
                })
                .toArray();
    }

    private double[] distances(StandardLink link, long seed) {
        List<double[]> path = path(RowSearch.draws(link, d, seed), SphereDescent.RATE, LIMIT_STEPS);
        return Arrays.stream(steps)
                .map(step -> {
                    double[] gap = path.get((int) step).clone();
                    Kernels.get().axpy(-1, path.get(LIMIT_STEPS), 0, gap, 0, d);
                    return Dense.length(gap);
                })
                .toArray();
    }

    /** The printed update subtracts c times the ascent, where it should add twice the ascent. */
    private double[][] variants(long seed) {
        SimulatedRows draws = RowSearch.draws(links.get(0), d, seed);
        double printed = -SphereDescent.PRINTED_RATE * links.get(0).analysis().leadingCoefficient() / 2;
        double[] truth = draws.simulation().direction();
        return DoubleStream.of(SphereDescent.RATE, SphereDescent.PRINTED_RATE, printed)
                .mapToObj(rate -> path(draws, rate, STEPS).stream()
                        .mapToDouble(w -> Dense.dot(w, truth))
                        .toArray())
                .toArray(double[][]::new);
    }

    private List<double[]> path(SimulatedRows draws, double rate, int length) {
        Simulation simulation = draws.simulation();
        Rows all = draws.rows(rows);
        SphereDescent descent = PublishedSingleIndex.descent(
                simulation.scenario().link().analysis(), LabelMoments.of(all).mean(), rate);
        double[] start = Dense.scaled(simulation.direction(), START_OVERLAP);
        Kernels.get().axpy(Math.sqrt(1 - START_OVERLAP * START_OVERLAP), simulation.decoy(), 0, start, 0, d);
        return Stream.iterate(start, w -> descent.step(all, w))
                .limit(length + 1L)
                .toList();
    }
}
