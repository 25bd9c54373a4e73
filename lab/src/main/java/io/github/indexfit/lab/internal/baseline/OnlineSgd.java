package io.github.indexfit.lab.internal.baseline;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.hermite.Hermite;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.kernels.Kernels;
import io.github.indexfit.lab.internal.simulate.StandardLink;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * Online SGD on the sphere, on the squared loss or first on the smoothed correlation loss. It sees each row once and
 * in order, so it walks the blocks itself. Every step size on a grid is run, and the least training loss picks one.
 */
final class OnlineSgd {
    private static final double[] RATES = {1, 0x1p-2, 0x1p-4, 0x1p-6, 0x1p-8, 0x1p-10, 0x1p-12};
    private static final double[] SMOOTHED_RATES = {1, 0x1p-2, 0x1p-4, 0x1p-6};
    private static final double[] FINISHING_RATES = {0x1p-2, 0x1p-6, 0x1p-10};

    private final BaselineProblem trial;
    private final int d;
    private final long rows;
    private final int degree;
    private final double sign;
    private final double smoothing;

    /** Computes, for one row, each run's step along P x at a rate of 1, from that run's index z. */
    @FunctionalInterface
    private interface Steps {
        void compute(long row, double label, double radius, double[] z, double[] steps);
    }

    OnlineSgd(BaselineProblem trial) {
        this.trial = trial;
        d = trial.store().width();
        rows = trial.store().rowCount();
        degree = trial.link().analysis().tractableExponent();
        sign = Math.signum(trial.link().analysis().leadingCoefficient());
        smoothing = Math.pow(d, 0.25);
    }

    double[] plain() {
        return trial.best(onSquaredLoss(Collections.nCopies(RATES.length, start()), RATES, 0));
    }

    /** Half the rows on the loss smoothed with λ = d^(1/4), and the rest on the squared loss. */
    double[] smoothed() {
        List<double[]> halfway = walk(
                Collections.nCopies(SMOOTHED_RATES.length, start()),
                SMOOTHED_RATES,
                0,
                rows / 2,
                (row, label, radius, z, steps) ->
                        Arrays.setAll(steps, r -> sign * label * smoothedSlope(z[r], radius)));
        List<double[]> starts = new ArrayList<>();
        double[] rates = new double[halfway.size() * FINISHING_RATES.length];
        for (int r = 0; r < rates.length; r++) {
            starts.add(halfway.get(r / FINISHING_RATES.length));
            rates[r] = FINISHING_RATES[r % FINISHING_RATES.length];
        }
        return trial.best(onSquaredLoss(starts, rates, rows / 2));
    }

    /**
     * The factor of P x in the gradient of E hₖ((w + λ ξ)·x / √(1 + λ²)), for ξ uniform on the unit sphere orthogonal
     * to w. Three nodes match the moments of ξ's one coordinate that matters, up to the fifth.
     */
    double smoothedSlope(double z, double radius) {
        double across = Math.sqrt(Math.max(radius - z * z, Double.MIN_NORMAL));
        double norm = Math.sqrt(1 + smoothing * smoothing);
        double node = smoothing * Math.sqrt(3.0 / (d + 1));
        double weight = (d + 1) / (6.0 * (d - 1));
        double sum = (1 - 2 * weight) * Hermite.value(degree - 1, z / norm)
                + weight * Hermite.value(degree - 1, (z + node * across) / norm) * (1 - node * z / across)
                + weight * Hermite.value(degree - 1, (z - node * across) / norm) * (1 + node * z / across);
        return Math.sqrt(degree) / norm * sum;
    }

    private double[] start() {
        double[] w = Dense.unit(Dense.gaussian(d, trial.random()));
        return Dense.dot(w, trial.hint()) < 0 ? Dense.scaled(w, -1) : w;
    }

    /** The step size is constant over the first half of these rows, and then falls in a line to 0. */
    private List<double[]> onSquaredLoss(List<double[]> starts, double[] rates, long from) {
        StandardLink link = trial.link();
        double[] values = new double[rates.length];
        return walk(starts, rates, from, rows, (row, label, radius, z, steps) -> {
            link.expression().evaluate(z, z.length, values, steps);
            double decay = Math.min(1, 2.0 * (double) (rows - row) / (double) (rows - from));
            for (int r = 0; r < z.length; r++) {
                steps[r] *= decay
                        * (label - link.standardise(values[r]))
                        / link.analysis().standardDeviation();
            }
        });
    }

    private List<double[]> walk(List<double[]> starts, double[] rates, long from, long to, Steps rule) {
        Kernels kernels = Kernels.get();
        List<double[]> runs = starts.stream().map(double[]::clone).toList();
        double[] z = new double[rates.length];
        double[] steps = new double[rates.length];
        for (int b = 0; b < trial.store().blockCount(); b++) {
            Block block = trial.store().block(b);
            double[] x = block.x();
            long first = block.firstRow();
            for (int i = (int) Math.max(0, from - first); i < Math.min(block.rows(), to - first); i++) {
                for (int r = 0; r < z.length; r++) {
                    z[r] = kernels.dot(x, i * d, runs.get(r), 0, d);
                }
                double radius = kernels.dot(x, i * d, x, i * d, d);
                rule.compute(first + i, trial.link().standardise(block.y()[i]), radius, z, steps);
                for (int r = 0; r < z.length; r++) {
                    move(runs.get(r), rates[r] / d * steps[r], x, i * d, z[r]);
                }
            }
        }
        return runs;
    }

    /** w ← unit(w + step (x − z w)). */
    private void move(double[] w, double step, double[] x, int at, double z) {
        double kept = 1 - step * z;
        for (int k = 0; k < d; k++) {
            w[k] *= kept;
        }
        Kernels.get().axpy(step, x, at, w, 0, d);
        double shrink = 1 / Math.sqrt(Dense.dot(w, w));
        for (int k = 0; k < d; k++) {
            w[k] *= shrink;
        }
    }
}
