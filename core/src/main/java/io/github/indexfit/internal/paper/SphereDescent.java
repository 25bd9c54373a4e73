package io.github.indexfit.internal.paper;

import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.moment.Tensors;
import io.github.indexfit.kernels.Kernels;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;

/**
 * Riemannian descent on the truncated loss: w ← unit(w + rate · ascent / (k c)). Near the truth each step multiplies
 * the angle by 1 − rate.
 *
 * @param coefficient c, the labels' Hermite coefficient at the degree, with its sign; not 0
 */
public record SphereDescent(int degree, double coefficient, double labelMean, double rate) {
    /** The rate for steps on all rows. */
    public static final double RATE = 0.5;

    /** The rate that the printed step size 9 / (40 e k c) amounts to. */
    public static final double PRINTED_RATE = 9 / (20 * Math.E);

    /** The most steps on all rows. */
    public static final int STEPS = 30;

    /** The steps of the fresh schedule, each on rows of its own. */
    public static final int FRESH_STEPS = 15;

    private static final double NEGLIGIBLE_MOVE = 1e-6;

    /** Where the descent ended, and the length of its last step. */
    public record End(double[] direction, double lastMove) {}

    /** One step from a unit w. */
    public double[] step(Rows batch, double[] w) {
        double[] ascent = TruncatedLoss.at(w, batch, degree, labelMean).ascent();
        double[] next = w.clone();
        Kernels.get().axpy(rate / (degree * coefficient), ascent, 0, next, 0, w.length);
        return Tensors.direction(next);
    }

    /** Steps on all rows, until w stops moving or the steps are spent. */
    public End onAllRows(Rows rows, double[] start) {
        return run(step -> rows, start, STEPS, true, (w, step) -> {});
    }

    /** Takes these steps, each on its own batch, or fewer if it {@code settles}. The listener sees the start too. */
    End run(IntFunction<Rows> batches, double[] start, int steps, boolean settles, ObjIntConsumer<double[]> listener) {
        End end = new End(start, Double.POSITIVE_INFINITY);
        listener.accept(start, 0);
        for (int t = 0; t < steps && (!settles || end.lastMove() > NEGLIGIBLE_MOVE); t++) {
            end = advance(batches.apply(t), end.direction());
            listener.accept(end.direction(), t + 1);
        }
        return end;
    }

    private End advance(Rows batch, double[] w) {
        double[] next = step(batch, w);
        double[] move = next.clone();
        Kernels.get().axpy(-1, w, 0, move, 0, w.length);
        return new End(next, Dense.length(move));
    }
}
