package io.github.indexfit.lab.internal.experiment;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.lab.internal.findings.Claim;
import io.github.indexfit.lab.internal.findings.Claim.Verdict;
import io.github.indexfit.lab.internal.findings.Findings;
import io.github.indexfit.lab.internal.findings.Panel;
import io.github.indexfit.lab.internal.findings.Series;
import io.github.indexfit.lab.internal.findings.Spread;
import io.github.indexfit.report.internal.chart.Axis;
import io.github.indexfit.report.internal.chart.Marks;
import io.github.indexfit.report.internal.chart.Style;
import io.github.indexfit.report.internal.page.NumberText;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;

/** The weight error against σ √(r/n), as each of the noise σ, the inputs r and the rows n varies. */
final class WeightError {
    private static final int INPUTS = 10;
    private static final double NOISE = 0.3;
    private static final double DISTANCE = 0.3;

    private final Settings settings;
    private final int d;
    private final int rows;
    private final Sweep sweep;

    private record Cell(double noise, int r, int n) {
        double scale() {
            return noise * Math.sqrt((double) r / n);
        }
    }

    WeightError(Settings settings) {
        this.settings = settings;
        d = NetworkTrial.features(settings, 100, 2 * INPUTS);
        rows = settings.rowsOr(8000, 800);
        sweep = new Sweep(settings, rows, d);
    }

    Findings run() {
        int middle = rows / 4;
        List<Series> errors = List.of(
                series("noise varies", settings.grid(0.1, 0.2, 0.4, 0.8), noise -> new Cell(noise, INPUTS, middle)),
                series("r varies", settings.wholeGrid(d, 5, 10, 20, 40), r -> new Cell(NOISE, (int) r, middle)),
                series("n varies", settings.doublings(rows, 4), n -> new Cell(NOISE, INPUTS, (int) n)));
        double[] ratios = errors.stream()
                .flatMapToDouble(one -> IntStream.range(0, one.x().length)
                        .mapToDouble(i -> one.at(i).median() / one.x()[i]))
                .toArray();
        Spread ratio = Spread.of(ratios);
        Claim claim = new Claim(
                "The weight error is proportional to noise · √(r/n).",
                "Slope when " + Sweep.listed(errors, Series::exponent) + ". Over all settings, the error is "
                        + ratio.text() + " times ν √(r/n).",
                "each slope of log error is within 0.25 of 1, and the ratios lie within a factor of 2.",
                Sweep.all(errors, one -> Verdict.within(one.exponent().median(), 1, 0.25))
                        .and(Verdict.atMost(ratio.high(), 2 * ratio.low())));
        double[] ends = {errors.get(0).x()[0], errors.get(0).x()[errors.get(0).x().length - 1]};
        return new Findings(
                "Weight error against noise",
                NetworkTrial.NEURONS + " neurons on their true mask, trained to convergence. The noise ν is a share of"
                        + " the clean label's standard deviation. Unless it varies, ν = " + NOISE + ", r = " + INPUTS
                        + " and n = " + NumberText.count(middle) + ".",
                List.of(claim),
                List.of(Panel.of("Weight error", Axis.log("ν √(r/n)"), Axis.log("relative weight error"), errors)
                        .with(Marks.line(
                                ends,
                                Dense.scaled(ends, ratio.median()),
                                Style.guide().labelled("slope 1")))));
    }

    private Series series(String name, double[] grid, DoubleFunction<Cell> cellAt) {
        List<Cell> cells = Arrays.stream(grid).mapToObj(cellAt).toList();
        return sweep.over(cells.stream().mapToDouble(Cell::scale).toArray(), List.of(name), (point, seed) -> {
                    Cell cell = cells.get(point);
                    NetworkTrial trial = new NetworkTrial(d, NetworkTrial.NEURONS, cell.r(), cell.noise(), seed);
                    return new double[] {
                        trial.error(trial.trainer(cell.n())
                                .fully(trial.startAt(DISTANCE))
                                .network())
                    };
                })
                .get(0);
    }
}
