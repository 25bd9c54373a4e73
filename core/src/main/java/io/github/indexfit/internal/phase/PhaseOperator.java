package io.github.indexfit.internal.phase;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Memory;
import io.github.indexfit.internal.data.NumberArray;
import io.github.indexfit.internal.data.Workers;
import io.github.indexfit.internal.propagation.DenseMap;
import io.github.indexfit.internal.spec.Progress;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A matrix or a set of masks, with the checks of it and of its magnitudes. It is factored once, on first use. */
public final class PhaseOperator {
    /** A recovered signal's estimated relative error is below this. */
    public static final double LARGEST_ERROR = Retrieval.LARGEST_ERROR;

    private final NumberArray array;
    private final boolean masks;
    private final int[] signalShape;
    private final int[] magnitudeShape;
    private final Workers workers;
    private @Nullable Retrieval retrieval;

    /** An n × d matrix, or L masks of one or two axes each. */
    public PhaseOperator(NumberArray array, boolean masks, Workers workers) {
        this.array = array;
        this.masks = masks;
        this.workers = workers;
        int[] shape = array.shape();
        if (array.size() == 0 || (shape.length != 2 && !(masks && shape.length == 3))) {
            throw new InvalidInputException(array.name() + " has the shape " + NumberArray.text(shape) + ", but "
                    + (masks
                            ? "masks have the shape (L, d) or (L, height, width). Stack them along a first axis."
                            : "a matrix has the shape (n, d), with a row for each magnitude."
                                    + (shape.length == 3 ? " If these are masks, add --masks." : "")));
        }
        signalShape = Arrays.copyOfRange(shape, 1, shape.length);
        magnitudeShape = masks ? shape : new int[] {shape[0]};
        array.requireEach(Double::isFinite, "Every entry of an operator must be a finite number.");
        if (Arrays.stream(array.values()).allMatch(value -> Math.abs(value) < Double.MIN_NORMAL)) {
            throw new InvalidInputException(array.name() + " holds only zeros. Check the program that wrote it.");
        }
    }

    public int[] signalShape() {
        return signalShape.clone();
    }

    /** The shape of one signal's magnitudes. */
    public int[] magnitudeShape() {
        return magnitudeShape.clone();
    }

    /** The magnitudes of one signal. */
    public int rows() {
        return masks ? array.size() : array.shape()[0];
    }

    /** The entries of one signal. */
    public int columns() {
        return array.size() / array.shape()[0];
    }

    /** The doubles in an entry of a signal, which is real only under a real matrix. */
    public int parts() {
        return masks ? 2 : array.parts();
    }

    /** Why no signal can be confirmed under this operator, or null if one can. */
    public @Nullable String ambiguity() {
        return retrieval().ambiguity();
    }

    /**
     * An estimate for each signal. Several signals lie along one more axis, the last.
     *
     * @param squared whether the array holds intensities
     */
    public List<SignalEstimate> recover(NumberArray magnitudes, boolean squared, long seed, Progress progress) {
        check(magnitudes);
        int count = magnitudes.size() / rows();
        progress.report("factoring", 0);
        Retrieval shared = retrieval();
        AtomicInteger done = new AtomicInteger();
        return workers.map(count, signal -> {
            double[] y = new double[rows()];
            Arrays.setAll(y, i -> magnitudes.values()[i * count + signal]);
            SignalEstimate estimate = shared.recover(
                    squared ? Arrays.stream(y).map(Math::sqrt).toArray() : y, new SplittableRandom(seed + 1));
            if (!Arrays.stream(estimate.signal()).allMatch(Double::isFinite)) {
                throw new InvalidInputException("The signal that gives " + magnitudes.name() + " under " + array.name()
                        + " is beyond the range of doubles. Rescale one of them.");
            }
            progress.report("recovering", (double) done.incrementAndGet() / count);
            return estimate;
        });
    }

    /** The estimates as one array, with the last axis of their magnitudes if those had one for the signals. */
    public NumberArray signals(List<SignalEstimate> estimates, NumberArray magnitudes) {
        int count = estimates.size();
        int[] shape =
                Arrays.copyOf(signalShape, signalShape.length + magnitudes.shape().length - magnitudeShape.length);
        Arrays.fill(shape, signalShape.length, shape.length, count);
        double[] values = new double[columns() * count * parts()];
        for (int signal = 0; signal < count; signal++) {
            for (int k = 0; k < columns(); k++) {
                System.arraycopy(
                        estimates.get(signal).signal(), k * parts(), values, (k * count + signal) * parts(), parts());
            }
        }
        return new NumberArray("the signal", shape, parts(), values);
    }

    private void check(NumberArray magnitudes) {
        int[] shape = magnitudes.shape();
        int axes = magnitudeShape.length;
        if (shape.length > axes + 1
                || magnitudes.size() == 0
                || !Arrays.equals(Arrays.copyOf(shape, axes), magnitudeShape)) {
            String wanted = NumberArray.text(magnitudeShape);
            throw new InvalidInputException(magnitudes.name() + " has the shape " + NumberArray.text(shape) + ", but "
                    + array.name() + " has the shape " + NumberArray.text(array.shape()) + ". Give magnitudes of shape "
                    + wanted + ", or " + wanted.replaceFirst(",?\\)", ", m)") + " for m signals.");
        }
        if (magnitudes.parts() > 1) {
            throw new InvalidInputException(magnitudes.name()
                    + " holds complex numbers, but magnitudes are real. Give the operator first, and then abs(A @ x).");
        }
        magnitudes.requireEach(Double::isFinite, "Leave out that measurement, with its row of the operator.");
        magnitudes.requireEach(
                value -> value >= 0,
                "Magnitudes under " + array.name() + ", of shape " + NumberArray.text(array.shape())
                        + ", cannot be negative. If noise made them so, clip them at 0.");
    }

    private synchronized Retrieval retrieval() {
        if (retrieval == null) {
            retrieval = masks ? ofMasks() : ofMatrix();
        }
        return retrieval;
    }

    private Retrieval ofMatrix() {
        double width = (double) columns() * parts();
        String job = "A matrix of shape " + NumberArray.text(array.shape());
        Memory.require(2, width * Math.max(width, rows()), job, "Use fewer unknowns");
        Balance balance = Balance.of(array.values(), rows(), parts());
        DenseMap map = new DenseMap(balance.values(), rows(), columns(), parts());
        return new Retrieval(map, map.gram(), balance);
    }

    private Retrieval ofMasks() {
        Memory.require(12, 2.0 * rows(), "A set of masks of shape " + NumberArray.text(array.shape()), "Use fewer");
        double[] complex = new double[2 * rows()];
        for (int k = 0; k < rows(); k++) {
            System.arraycopy(array.values(), k * array.parts(), complex, 2 * k, array.parts());
        }
        Balance balance = Balance.of(complex, array.shape()[0], 2);
        int width = signalShape[signalShape.length - 1];
        MaskedFourier map = new MaskedFourier(balance.values(), columns() / width, width, workers);
        return new Retrieval(map, map.gram(), balance);
    }
}
