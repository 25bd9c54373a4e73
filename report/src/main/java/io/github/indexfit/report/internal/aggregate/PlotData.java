package io.github.indexfit.report.internal.aggregate;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.likelihood.Likelihood;
import io.github.indexfit.internal.linalg.Statistics;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** All that the report needs from the rows, gathered in two passes. Its size does not depend on their number. */
public final class PlotData {
    private static final double FALSE_ALARM = 0.05;
    private static final int MOST_BINS = 24;
    private static final int CALIBRATION_BINS = 10;

    private final RowVariables variables;
    private final FirstPassSummary firstPass;
    private final List<SmallestKeys.Entry> sample;
    private final double residualScale;
    private final PlotCounts plotCounts;

    /** A row with a large residual; {@code size} is in units of the typical residual. */
    public record Outlier(long line, double actual, double predicted, double residual, double size, boolean suspect) {}

    public PlotData(RowVariables variables, Rows rows) {
        this.variables = variables;
        firstPass = FirstPassSummary.of(variables, rows);
        if (firstPass.scored == 0) {
            throw new InvalidInputException("There is no row that the model can score, so there is nothing to report. "
                    + "Give rows that have a response, a positive weight, and no gap in the model's features.");
        }
        sample = firstPass.sample.sorted();
        residualScale = typicalResidual();
        List<Scatter.Layout> layouts = new ArrayList<>();
        int bins = variables.likelihood().range().binary()
                        || !variables.likelihood().predictsMean()
                ? CALIBRATION_BINS
                : MOST_BINS;
        for (int y : new int[] {RowVariables.ACTUAL, RowVariables.RESIDUAL}) {
            layouts.add(layout(RowVariables.PREDICTED, y, RowVariables.WEIGHT, RowVariables.VARIANCE, bins));
        }
        layouts.add(
                layout(RowVariables.PREDICTED, RowVariables.BELOW, RowVariables.WEIGHT, RowVariables.VARIANCE, bins));
        for (int plot = 0; plot < variables.terms().size(); plot++) {
            layouts.add(layout(
                    RowVariables.index(plot),
                    RowVariables.response(plot),
                    RowVariables.responseWeight(plot),
                    RowVariables.responseVariance(plot),
                    MOST_BINS));
        }
        int bars = (int) Math.min(60, 3 * Math.cbrt((double) firstPass.scored));
        PlotRange residuals = layouts.get(1).up();
        plotCounts =
                rows.run(new PlotCounts.Counting(variables, layouts, residuals, bars, suspectSize() * residualScale));
    }

    public RowVariables variables() {
        return variables;
    }

    /** The rows with a positive weight that the model can score, each times its count. */
    public long scored() {
        return firstPass.scored;
    }

    public long unscored() {
        return firstPass.unscored;
    }

    public double featureDeviation(int feature) {
        return firstPass.features.finish().deviation(feature);
    }

    public double indexDeviation(int plot) {
        return firstPass.variables.deviation(RowVariables.index(plot));
    }

    public long outsideFittedRange(int plot) {
        return plotCounts.outside[plot];
    }

    public Scatter actualByPredicted() {
        return plotCounts.scatters[0];
    }

    public Scatter residualByPredicted() {
        return plotCounts.scatters[1];
    }

    /** Whether each label is at most its prediction. */
    public Scatter belowByPredicted() {
        return plotCounts.scatters[2];
    }

    public Scatter responseByIndex(int plot) {
        return plotCounts.scatters[3 + plot];
    }

    /** Counts of residuals in equal steps of the window that {@link #residualByPredicted} shows. */
    public double[] histogram() {
        return Arrays.stream(plotCounts.histogram).asDoubleStream().toArray();
    }

    /** Whether {@link #sampledX} and {@link #sampledY} hold every row, and no row stands for several. */
    public boolean sampleIsWhole() {
        return firstPass.scored == sample.size();
    }

    public double[] sampledX(Scatter scatter) {
        return sampled(scatter.layout().x());
    }

    public double[] sampledY(Scatter scatter) {
        return sampled(scatter.layout().y());
    }

    /** The size t with n·exp(−t²/2) = 5%, which bounds the chance that any of n Gaussian residuals exceeds it. */
    public double suspectSize() {
        return Math.sqrt(2 * Math.log(firstPass.scored / FALSE_ALARM));
    }

    public long suspects() {
        return plotCounts.suspects;
    }

    /** The rows with the largest residuals, largest first. */
    public List<Outlier> outliers() {
        return firstPass.worst.sorted().stream().map(this::outlier).toList();
    }

    private Outlier outlier(SmallestKeys.Entry row) {
        double[] values = row.values();
        double residual = values[RowVariables.RESIDUAL];
        return new Outlier(
                row.line(),
                values[RowVariables.ACTUAL],
                values[RowVariables.PREDICTED],
                residual,
                Math.abs(residual) / residualScale,
                Math.abs(residual) > suspectSize() * residualScale);
    }

    /**
     * A robust standard deviation of the residuals, from their median size. It has a floor: 1 for deviance residuals,
     * and rounding error for an exact fit, so that neither makes ordinary rows look like outliers.
     */
    private double typicalResidual() {
        Likelihood likelihood = variables.likelihood();
        double[] sizes = Arrays.stream(sampled(RowVariables.RESIDUAL))
                .map(Math::abs)
                .sorted()
                .toArray();
        double robust = Statistics.MEDIAN_TO_DEVIATION * sizes[sizes.length / 2];
        if (!likelihood.inverseLink().offsetAdds()) {
            return Math.sqrt(likelihood.dispersion(robust * robust));
        }
        PlotRange predicted = window(RowVariables.PREDICTED);
        double rounding = 1e-7 * (predicted.high() - predicted.low()) + 1e-12 * Math.abs(predicted.high());
        return Math.max(robust, Math.max(rounding, Double.MIN_NORMAL));
    }

    private Scatter.Layout layout(int x, int y, int weight, int variance, int most) {
        double[] sorted = sorted(x);
        double rows = sorted.length == 0 ? 0 : (double) firstPass.scored;
        int bins = (int) Math.min(most, Math.min(rows / 10, Math.sqrt(rows) / 2));
        return new Scatter.Layout(
                x, y, weight, variance, window(x), window(y), window(x).cuts(sorted, bins));
    }

    private PlotRange window(int variable) {
        return PlotRange.of(firstPass.variables.low(variable), firstPass.variables.high(variable), sorted(variable));
    }

    private double[] sorted(int variable) {
        return Arrays.stream(sampled(variable))
                .filter(Double::isFinite)
                .sorted()
                .toArray();
    }

    private double[] sampled(int variable) {
        return sample.stream().mapToDouble(row -> row.values()[variable]).toArray();
    }
}
