package io.github.indexfit.lab.internal.experiment;

import io.github.indexfit.internal.linalg.SymmetricEigen;
import io.github.indexfit.internal.paper.PlainNetwork;
import io.github.indexfit.lab.internal.findings.Claim;
import io.github.indexfit.lab.internal.findings.Claim.Verdict;
import io.github.indexfit.lab.internal.findings.Findings;
import io.github.indexfit.lab.internal.findings.Panel;
import io.github.indexfit.lab.internal.findings.Series;
import io.github.indexfit.lab.internal.score.ReluPopulation;
import io.github.indexfit.report.internal.chart.Axis;
import io.github.indexfit.report.internal.page.NumberText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/** The convex region around the planted weights, and the basin from which descent finds them, against sparsity. */
final class Landscape {
    private static final double GOAL = 1e-3;
    private static final int STEPS = 1_000;
    private static final int BISECTIONS = 8;
    private static final double[] DISTANCES = {1, 2, 4};

    private final int d;
    private final int rows;
    private final double[] sparsities;
    private final Sweep sweep;

    Landscape(Settings settings) {
        d = NetworkTrial.features(settings, 60, 10);
        rows = settings.rowsOr(500, 16);
        sparsities = settings.wholeGrid(d, 5, 10, 20, 30, 40, 60);
        sweep = new Sweep(settings, rows, d);
    }

    Findings run() {
        List<String> names = new ArrayList<>(List.of("convex radius"));
        Arrays.stream(DISTANCES).forEach(distance -> names.add("from distance " + (int) distance));
        List<Series> measured = sweep.over(sparsities, names, (point, seed) -> {
            NetworkTrial trial = new NetworkTrial(d, NetworkTrial.NEURONS, (int) sparsities[point], 0, seed);
            return DoubleStream.concat(
                            DoubleStream.of(convexRadius(trial.teacher())),
                            Arrays.stream(DISTANCES).map(distance -> trial.recovers(distance, rows, STEPS, GOAL)))
                    .toArray();
        });
        Series radius = measured.get(0);
        List<Series> basin = measured.subList(1, measured.size());
        int last = sparsities.length - 1;
        double sparse =
                basin.stream().mapToDouble(one -> one.means()[0]).average().orElseThrow();
        double dense =
                basin.stream().mapToDouble(one -> one.means()[last]).average().orElseThrow();
        String ends = " at r = " + (int) sparsities[0] + ", and %s at r = " + (int) sparsities[last] + ".";
        List<Claim> claims = List.of(
                new Claim(
                        "The convex region is larger for a sparser network.",
                        "Its radius is " + radius.at(0).text()
                                + ends.replace("%s", radius.last().text()),
                        "the sparsest network's radius is at least 1.1 times the densest one's.",
                        Verdict.atLeast(
                                radius.at(0).median(), 1.1 * radius.last().median())),
                new Claim(
                        "So is the basin from which descent recovers the weights.",
                        "Of all starts, it recovers from " + NumberText.percent(sparse)
                                + ends.replace("%s", NumberText.percent(dense)),
                        "the sparsest network's share is at least 20 points above the densest one's.",
                        Verdict.atLeast(sparse, dense + 0.2)));
        Axis inputs = Axis.whole("inputs per neuron r");
        return new Findings(
                "The landscape against sparsity",
                NetworkTrial.NEURONS + " neurons on their true mask and " + d + " features. The convex radius is the"
                        + " largest t for which the population Hessian at (1 − t) W* is positive definite. Recovery is"
                        + " an error of 1e-3 within " + NumberText.count(STEPS) + " steps on " + NumberText.count(rows)
                        + " noiseless rows.",
                claims,
                List.of(
                        Panel.of("The convex region", inputs, Axis.linear("radius t"), List.of(radius)),
                        Panel.of("The basin", inputs, Axis.linear("share recovered"), basin)
                                .as(Panel.Kind.SHARES)));
    }

    /** Along this ray the Hessian only falls as t grows, so bisection finds where it stops being definite. */
    private double convexRadius(PlainNetwork teacher) {
        double low = 0;
        double high = 1;
        for (int k = 0; k < BISECTIONS; k++) {
            double t = (low + high) / 2;
            double[] hessian = ReluPopulation.hessian(teacher.plus(-t, teacher.weights()), teacher, d);
            if (SymmetricEigen.of(hessian, teacher.size()).values()[0] > 0) {
                low = t;
            } else {
                high = t;
            }
        }
        return (low + high) / 2;
    }
}
