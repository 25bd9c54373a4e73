package io.github.indexfit;

import io.github.indexfit.internal.spec.Trace;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Consumer;

/** The weights of a published algorithm after one step. Immutable. */
public final class Iterate {
    private final String stage;
    private final int step;
    private final double loss;
    private final double[][] weights;

    private Iterate(String stage, int step, double loss, double[][] weights) {
        this.stage = stage;
        this.step = step;
        this.loss = loss;
        this.weights = weights;
    }

    static Trace heardBy(Consumer<Iterate> listener) {
        Objects.requireNonNull(listener, "listener");
        return (stage, step, loss, weights) -> listener.accept(new Iterate(stage, step, loss, weights));
    }

    /** {@return what this descent is for, in words; the last iterate has the stage "result", and is the fitted model} */
    public String stage() {
        return stage;
    }

    /** {@return the steps taken in this descent, which is 0 at its start} */
    public int step() {
        return step;
    }

    /** {@return the mean squared error on all the rows of this descent} */
    public double loss() {
        return loss;
    }

    /** {@return one row for a single index, or a row for each neuron, with a weight for each feature} */
    public double[][] weights() {
        return Arrays.stream(weights).map(double[]::clone).toArray(double[][]::new);
    }

    @Override
    public String toString() {
        return "Iterate[" + stage + ", step " + step + ", loss " + loss + "]";
    }
}
