package io.github.indexfit.internal.paper;

import io.github.indexfit.internal.data.Rows;

/** One run of W ← W − η · gradient + β (W − previous W) on the weights that are not pruned. */
public final class HeavyBall {
    /** The β that works over a wide range of networks. */
    public static final double MOMENTUM = 0.5;

    private final double stepSize;
    private final double momentum;
    private PlainNetwork current;
    private PlainNetwork previous;

    /** A run at rest. With a momentum of 0 it is plain gradient descent. */
    public HeavyBall(PlainNetwork start, double stepSize, double momentum) {
        this.stepSize = stepSize;
        this.momentum = momentum;
        this.current = start;
        this.previous = start;
    }

    /** η = 2K, which is close to the reciprocal of the top curvature on standard Gaussian features. */
    public static double stepSize(int neurons) {
        return 2.0 * neurons;
    }

    public PlainNetwork current() {
        return current;
    }

    /** Takes one step, in one pass, and returns the loss from before the step. */
    public double step(Rows batch) {
        NetworkGradient here = NetworkGradient.at(current, batch);
        PlainNetwork velocity = current.plus(-1, previous.weights());
        previous = current;
        current = current.plus(-stepSize, here.gradient()).plus(momentum, velocity.weights());
        return here.loss();
    }
}
