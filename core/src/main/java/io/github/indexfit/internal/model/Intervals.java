package io.github.indexfit.internal.model;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.likelihood.Likelihood;
import io.github.indexfit.internal.likelihood.Output;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Distributions;
import io.github.indexfit.internal.spec.Option;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A model's intervals, for the library and the command line alike. Each kind is a function from a block, with its gaps
 * unfilled, to the rows' lower ends and their upper ends. A row without a finite prediction has NaN. Safe to share between threads.
 */
public final class Intervals {
    /** A drift counts as this many standard deviations, so that an interval of 90% spans a little more than it. */
    private static final double DRIFT_DEVIATIONS = 1.5;

    /** Calibration allows for η's error inside the range. Outside, it counts in full from this many widths. */
    private static final double FULL_ERROR_DISTANCE = 0.1;

    private final FittedModel model;
    private final int position;
    private final Output output;
    private final FittedRange range;
    private final LevelSpread levels;

    /** Made when first needed, since it takes the square of the number of parameters. */
    private volatile @Nullable Function<Block, double[]> errors;

    /** Likewise, since it takes the cube of a process's centres. */
    private volatile @Nullable Function<Block, double[]> doubt;

    public Intervals(FittedModel model) {
        this(model, 0);
    }

    /** Of one output. */
    public Intervals(FittedModel model, int position) {
        this.position = position;
        output = model.output(position);
        this.model = model;
        range = new FittedRange(model);
        levels = new LevelSpread(model);
    }

    /**
     * Prediction intervals: for a new response.
     *
     * @throws InvalidInputException if the model has no calibration, or had too few rows for the level
     */
    public Function<Block, double[][]> forResponse(double level) {
        Levels.check(level);
        if (!model.likelihood().predictsMean()) {
            throw new InvalidInputException(
                    "A model of --family quantile has no prediction intervals. Fit two quantiles, such as 0.05 and 0.95, or ask for a confidence interval of this one.");
        }
        if (model.likelihood().range().classes() > 2) {
            throw new InvalidInputException(
                    "A model of --family multinomial has no prediction intervals, since classes have no order. Read the probabilities, or ask for their confidence intervals.");
        }
        Calibration calibration = OutputCalibrations.of(model.calibration(), position);
        Calibration.Rule rule = calibration instanceof LocalQuantiles local
                ? local.at(level, output.likelihood(), this::doubts)
                : calibration.at(level, output.likelihood());
        double critical = Distributions.critical(level, Double.POSITIVE_INFINITY);
        return block -> {
            Block filled = model.filled(block);
            double[] eta = output.predictor(model.linearPredictor(filled));
            double[] margins = extraDeviations(block, true, true);
            for (int i = 0; i < margins.length; i++) {
                margins[i] *= critical;
            }
            return defined(rule.ends(filled, eta, margins), eta);
        };
    }

    /**
     * Confidence intervals for the mean: h(η ± t · its standard error).
     *
     * @throws InvalidInputException if the model has no covariance
     */
    public Function<Block, double[][]> forMean(double level) {
        Levels.check(level);
        ParameterCovariance covariance = model.summary().inference().parameters();
        if (covariance == null
                && model.predictor().allTerms().stream()
                        .anyMatch(term -> term.curve().indices() > 1)) {
            throw new InvalidInputException(
                    "A joint link or a mix of models has no confidence intervals. Ask for prediction intervals, or fit another model.");
        }
        if (covariance == null) {
            throw new InvalidInputException("This model has no covariance of its parameters, so it has no confidence "
                    + "intervals. Fit it again with the default method if it comes from release 0.1.0 or from "
                    + "--method paper; otherwise see the warnings of its fit.");
        }
        double critical = Distributions.critical(level, covariance.degreesOfFreedom());
        Likelihood likelihood = output.likelihood();
        boolean learned = isLearned();
        return block -> {
            double[] eta = output.predictor(model.linearPredictor(block));
            double[] standardErrors = errors(block);
            double[] extra = extraDeviations(block, learned, false);
            double[][] ends = new double[2][eta.length];
            for (int i = 0; i < eta.length; i++) {
                double margin = critical * Math.hypot(standardErrors[i], extra[i]);
                ends[0][i] = likelihood.mean(eta[i] - margin);
                ends[1][i] = likelihood.mean(eta[i] + margin);
            }
            return defined(ends, eta);
        };
    }

    /** An interval for the mean takes a link that the user gave as true, also outside the range, as a GLM's does. */
    private boolean isLearned() {
        String link = model.options().get("link");
        return link == null || Option.LINK.type().words().contains(link);
    }

    /** The standard deviation of η from an average level, and from lying outside the fitted range. */
    private double[] extraDeviations(Block block, boolean withDrift, boolean withError) {
        double[] deviations = onOutput(block, levels.deviations(block));
        double[] outside = range.outside(block);
        int[] far = new int[outside.length];
        int count = 0;
        for (int i = 0; i < outside.length; i++) {
            if (outside[i] > 0) {
                far[count++] = i;
            }
        }
        if (count == 0) {
            return deviations;
        }
        Block rows = model.filled(block.select(far, count, 0));
        double[] drift = withDrift ? onOutput(rows, range.drift(rows)) : new double[count];
        double[] standardErrors = withError ? errors(rows) : new double[count];
        for (int f = 0; f < count; f++) {
            double error = standardErrors[f] * Math.min(1, outside[far[f]] / FULL_ERROR_DISTANCE);
            deviations[far[f]] = Math.hypot(deviations[far[f]], Math.hypot(error, drift[f] / DRIFT_DEVIATIONS));
        }
        return deviations;
    }

    /** The most that these distances in η can move the output's predictor. */
    private double[] onOutput(Block block, double[] distances) {
        if (model.likelihood().predictors() == 1) {
            return distances;
        }
        double[] slopes = output.slopes(model.linearPredictor(block));
        double[] squares = new double[distances.length];
        for (int at = 0; at < slopes.length; at++) {
            squares[at % squares.length] += slopes[at] * slopes[at];
        }
        return IntStream.range(0, squares.length)
                .mapToDouble(i -> distances[i] * Math.sqrt(squares[i]))
                .toArray();
    }

    /** The model's {@linkplain Predictor#doubt doubt} about each row; 1 if it has none. */
    private double[] doubts(Block filled) {
        Function<Block, double[]> known = doubt;
        if (known == null) {
            known = model.predictor().doubt().orElse(rows -> Dense.filled(rows.rows(), 1));
            doubt = known;
        }
        return known.apply(filled);
    }

    /** The standard error of each row's η; 0 if the model has no covariance. */
    private double[] errors(Block block) {
        Function<Block, double[]> known = errors;
        if (known == null) {
            known = model.predictorErrors(position).orElse(rows -> new double[rows.rows()]);
            errors = known;
        }
        return known.apply(block);
    }

    private static double[][] defined(double[][] ends, double[] eta) {
        for (int i = 0; i < eta.length; i++) {
            if (!Double.isFinite(eta[i])) {
                ends[0][i] = Double.NaN;
                ends[1][i] = Double.NaN;
            }
        }
        return ends;
    }
}
