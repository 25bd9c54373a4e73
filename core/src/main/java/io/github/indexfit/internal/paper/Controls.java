package io.github.indexfit.internal.paper;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.RowHash;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.Option;
import io.github.indexfit.internal.spec.Trace;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.DoubleSupplier;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the user has chosen for a published descent. */
record Controls(FitOptions options) {
    /** The stage of the last iterate, which is the fitted model. */
    static final String RESULT = "result";

    static Controls defaults(long seed, boolean fresh) {
        return new Controls(FitOptions.defaults().with(Option.SEED, seed).with(Option.FRESH_BATCHES, fresh));
    }

    boolean fresh() {
        return options.is(Option.FRESH_BATCHES);
    }

    boolean fixesSteps() {
        return options.has(Option.STEPS);
    }

    int stepsOr(int usual) {
        return fixesSteps() ? options.integer(Option.STEPS) : usual;
    }

    boolean fixesStepSize() {
        return options.has(Option.STEP_SIZE);
    }

    double stepSizeOr(double usual) {
        return fixesStepSize() ? options.number(Option.STEP_SIZE) : usual;
    }

    boolean startsFromMoments() {
        return !options.has(Option.START);
    }

    /** A stream apart from the one that {@code simulate} draws its truth from under the same seed. */
    SplittableRandom random() {
        return new SplittableRandom(RowHash.of(options.seed(), -1));
    }

    /** Whether the descent is to run as printed, with nothing of ours around it. */
    boolean isLiteral() {
        return fixesSteps() || fixesStepSize() || !startsFromMoments();
    }

    /** The given start, or null. One term's weights may also come as a column, as a vector in a file does. */
    double @Nullable [][] start(int terms, int width) {
        double[][] given = options.start();
        if (given == null || (given.length == terms && given[0].length == width)) {
            return given;
        }
        if (terms == 1 && given.length == width && given[0].length == 1) {
            return new double[][] {
                Arrays.stream(given).mapToDouble(row -> row[0]).toArray()
            };
        }
        throw new InvalidInputException("--start has the shape (" + given.length + ", " + given[0].length + "), but ("
                + terms + ", " + width + ") is needed. Give a row for each term, with a weight for each feature.");
    }

    /** Disjoint batches of about equal size, one for each step. */
    IntFunction<Rows> batches(RowSubset rows, int steps) {
        long count = rows.rows().count();
        if (fixesSteps() && count < steps) {
            throw new InvalidInputException("Fresh batches cannot cut " + count + " rows into " + steps
                    + " steps. Give fewer --steps, or leave out --fresh-batches.");
        }
        return step -> rows.part(step, steps).rows();
    }

    /** Shows an iterate if anyone listens, and only then computes it. */
    void trace(String stage, int step, DoubleSupplier loss, Supplier<double[][]> weights) {
        Trace trace = options.trace();
        if (trace != null) {
            trace.visit(stage, step, loss.getAsDouble(), weights.get());
        }
    }
}
