package io.github.indexfit.report.internal.survey;

import io.github.indexfit.Family;
import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.linalg.Statistics;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** All that the report needs from the rows, gathered in two passes. Its size does not depend on their number. */
public final class Survey {
    private static final double FALSE_ALARM = 0.05;
    private static final int MOST_BINS = 24;

    private final Variables variables;
    private final Outline outline;
    private final List<Shortlist.Entry> sample;
    private final double residualScale;
    private final Tallies tallies;

    /** A row with a large residual; {@code size} is in units of the typical residual. */
    public record Outlier(long line, double actual, double predicted, double residual, double size, boolean suspect) {}

    public Survey(Variables variables, Rows rows) {
        this.variables = variables;
        outline = Outline.of(variables, rows);
        if (outline.scored == 0) {
            throw new InvalidInputException("There is no row that the model can score, so there is nothing to report. "
                    + "Give rows that have a response, a positive weight, and no gap in the model's features.");
        }
        sample = outline.sample.sorted();
        residualScale = typicalResidual();
        List<Scatter.Layout> layouts = new ArrayList<>();
        layouts.add(layout(Variables.PREDICTED, Variables.ACTUAL, Variables.WEIGHT, Variables.VARIANCE));
        layouts.add(layout(Variables.PREDICTED, Variables.RESIDUAL, Variables.WEIGHT, Variables.VARIANCE));
        for (int plot = 0; plot < variables.terms().size(); plot++) {
            layouts.add(layout(
                    Variables.index(plot),
                    Variables.response(plot),
                    Variables.RESPONSE_WEIGHT,
                    Variables.RESPONSE_VARIANCE));
        }
        int bars = (int) Math.min(60, 3 * Math.cbrt((double) outline.scored));
        Window residuals = layouts.get(1).up();
        tallies = rows.run(new Tallies.Counting(variables, layouts, residuals, bars, suspectSize() * residualScale));
    }

    public Variables variables() {
        return variables;
    }

    /** The rows with a positive weight that the model can score. */
    public long scored() {
        return outline.scored;
    }

    public long unscored() {
        return outline.unscored;
    }

    public double featureDeviation(int feature) {
        return outline.features.deviation(feature);
    }

    public double indexDeviation(int plot) {
        return outline.variables.deviation(Variables.index(plot));
    }

    public long outsideFittedRange(int plot) {
        return tallies.outside[plot];
    }

    public Scatter actualByPredicted() {
        return tallies.scatters[0];
    }

    public Scatter residualByPredicted() {
        return tallies.scatters[1];
    }

    public Scatter responseByIndex(int plot) {
        return tallies.scatters[2 + plot];
    }

    /** Counts of residuals in equal steps of the window that {@link #residualByPredicted} shows. */
    public double[] histogram() {
        return Arrays.stream(tallies.histogram).asDoubleStream().toArray();
    }

    /** Whether {@link #sampledX} and {@link #sampledY} hold every row. */
    public boolean sampleIsWhole() {
        return outline.scored <= Outline.SAMPLED;
    }

    public double[] sampledX(Scatter scatter) {
        return sampled(scatter.layout().x());
    }

    public double[] sampledY(Scatter scatter) {
        return sampled(scatter.layout().y());
    }

    /** The size t with n·exp(−t²/2) = 5%, which bounds the chance that any of n Gaussian residuals exceeds it. */
    public double suspectSize() {
        return Math.sqrt(2 * Math.log(outline.scored / FALSE_ALARM));
    }

    public long suspects() {
        return tallies.suspects;
    }

    /** The rows with the largest residuals, largest first. */
    public List<Outlier> outliers() {
        return outline.worst.sorted().stream().map(this::outlier).toList();
    }

    private Outlier outlier(Shortlist.Entry row) {
        double[] values = row.values();
        double residual = values[Variables.RESIDUAL];
        return new Outlier(
                row.line(),
                values[Variables.ACTUAL],
                values[Variables.PREDICTED],
                residual,
                Math.abs(residual) / residualScale,
                Math.abs(residual) > suspectSize() * residualScale);
    }

    /**
     * A standard deviation from the median size, which outliers cannot inflate. Deviance residuals have a scale of at
     * least 1, and rounding errors of an exact fit are no outliers.
     */
    private double typicalResidual() {
        Family family = variables.model().family();
        double[] sizes = Arrays.stream(sampled(Variables.RESIDUAL))
                .map(Math::abs)
                .sorted()
                .toArray();
        double robust = Statistics.MEDIAN_TO_DEVIATION * sizes[sizes.length / 2];
        if (family != Family.GAUSSIAN) {
            return family == Family.BINOMIAL ? 1 : Math.max(1, robust);
        }
        Window predicted = window(Variables.PREDICTED);
        double rounding = 1e-7 * (predicted.high() - predicted.low()) + 1e-12 * Math.abs(predicted.high());
        return Math.max(robust, Math.max(rounding, Double.MIN_NORMAL));
    }

    private Scatter.Layout layout(int x, int y, int weight, int variance) {
        double[] sorted = sorted(x);
        int bins = (int) Math.min(MOST_BINS, Math.min(sorted.length / 10.0, Math.sqrt((double) outline.scored) / 2));
        return new Scatter.Layout(
                x, y, weight, variance, window(x), window(y), window(x).cuts(sorted, bins));
    }

    private Window window(int variable) {
        return Window.of(outline.variables.low(variable), outline.variables.high(variable), sorted(variable));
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
