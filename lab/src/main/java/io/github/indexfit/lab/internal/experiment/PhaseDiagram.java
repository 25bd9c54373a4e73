package io.github.indexfit.lab.internal.experiment;

import io.github.indexfit.lab.internal.findings.Claim;
import io.github.indexfit.lab.internal.findings.Claim.Verdict;
import io.github.indexfit.lab.internal.findings.Findings;
import io.github.indexfit.lab.internal.findings.Panel;
import io.github.indexfit.lab.internal.findings.Series;
import io.github.indexfit.lab.internal.findings.Spread;
import io.github.indexfit.report.internal.chart.Axis;
import io.github.indexfit.report.internal.page.NumberText;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** Where noiseless recovery on the true mask succeeds, by rows against r and against d. */
final class PhaseDiagram {
    private static final int INPUTS = 10;
    private static final double DISTANCE = 0.5;
    private static final double GOAL = 1e-4;
    private static final int STEPS = 2_000;
    private static final int OCTAVES = 5;

    private final int d;
    private final double[] sizes;
    private final double[] sparsities;
    private final double[] widths;
    private final Sweep sweep;

    PhaseDiagram(Settings settings) {
        d = NetworkTrial.features(settings, 100, 2 * INPUTS);
        int most = settings.rowsOr(600, 64);
        int perOctave = settings.full() ? 4 : 2;
        sizes = IntStream.rangeClosed(-OCTAVES * perOctave, 0)
                .mapToDouble(k -> Math.rint(most * Math.pow(2, (double) k / perOctave)))
                .distinct()
                .toArray();
        sparsities = settings.wholeGrid(d, 5, 10, 20, 40);
        widths = settings.wholeGrid(Integer.MAX_VALUE, d / 2.0, d, 4.0 * d, 16.0 * d);
        sweep = new Sweep(settings, most, 16 * d);
    }

    Findings run() {
        List<Series> byInputs = diagram("r = ", sparsities, (r, seed) -> trial(d, r, seed));
        List<Series> byWidth = diagram("d = ", widths, (width, seed) -> trial(width, INPUTS, seed));
        Series againstInputs = needed(sparsities, byInputs);
        Series againstWidth = needed(widths, byWidth);
        List<Claim> claims = List.of(
                new Claim(
                        "The rows needed grow in proportion to the inputs per neuron, r.",
                        "Slope " + againstInputs.exponent().text() + ". Rows at " + Sweep.listed(byInputs, this::needed)
                                + ".",
                        "the slope of log n against log r is within 0.3 of 1.",
                        Verdict.within(againstInputs.exponent().median(), 1, 0.3)),
                new Claim(
                        "They do not grow with the number of features, d. (With the mask given, other features are never read.)",
                        "Slope " + againstWidth.exponent().text() + ". Rows at " + Sweep.listed(byWidth, this::needed)
                                + ".",
                        "the slope of log n against log d is at most 0.15.",
                        Verdict.atMost(againstWidth.exponent().median(), 0.15)));
        Axis rows = Axis.log("rows n");
        Axis share = Axis.linear("share recovered");
        return new Findings(
                "Rows needed by a sparse network",
                NetworkTrial.NEURONS + " neurons on their true mask, and no noise. Recovery is an error of 1e-4 within "
                        + NumberText.count(STEPS) + " heavy-ball steps, from a relative distance of " + DISTANCE + ".",
                claims,
                List.of(
                        Panel.of("Against r, at d = " + d, rows, share, byInputs)
                                .as(Panel.Kind.SHARE_MAP),
                        Panel.of("Against d, at r = " + INPUTS, rows, share, byWidth)
                                .as(Panel.Kind.SHARE_MAP)));
    }

    private static NetworkTrial trial(int width, int r, long seed) {
        return new NetworkTrial(width, NetworkTrial.NEURONS, r, 0, seed);
    }

    private List<Series> diagram(String prefix, double[] grid, BiFunction<Integer, Long, NetworkTrial> trials) {
        List<String> names =
                Arrays.stream(grid).mapToObj(value -> prefix + (int) value).toList();
        return sweep.curves(
                sizes,
                names,
                seed -> Arrays.stream(grid)
                        .mapToObj(value -> trials.apply((int) value, seed))
                        .map(trial -> Arrays.stream(sizes)
                                .map(n -> trial.recovers(DISTANCE, (int) n, STEPS, GOAL))
                                .toArray())
                        .toArray(double[][]::new));
    }

    private double firstSuccess(double[] outcomes) {
        return IntStream.range(0, sizes.length)
                .filter(i -> outcomes[i] == 1)
                .mapToDouble(i -> sizes[i])
                .findFirst()
                .orElse(Double.POSITIVE_INFINITY);
    }

    private Spread needed(Series outcomes) {
        return outcomes.perSeed(this::firstSuccess);
    }

    private Series needed(double[] grid, List<Series> diagram) {
        return new Series(
                "rows",
                grid,
                diagram.stream().map(row -> row.eachSeed(this::firstSuccess)).toArray(double[][]::new));
    }
}
