package io.github.indexfit.internal.ensemble;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Cancellation;
import io.github.indexfit.internal.likelihood.Likelihood;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Baselines;
import io.github.indexfit.internal.search.Remainder;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.kernels.Kernels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** A {@link LayerStack} for each axis of the linear predictors, trained together by Adam on small batches. */
public final class WideNetwork {
    public static final int BATCH = 128;

    /** The share of itself that the running average keeps at each step. */
    private static final double AVERAGING = 0.98;

    private static final int WARM_UP = 30;

    private final Kernels kernels = Kernels.get();
    private final Likelihood likelihood;
    private final SplittableRandom random;
    private final int steps;
    private final NetworkSettings settings;
    private final Block responses;
    private final double[] offsets;
    private final int[] order;
    private int dealt;
    private int step;

    private final List<LayerStack> stacks = new ArrayList<>();

    /** For each stack, its axis's loadings. */
    private final List<double[]> axes = new ArrayList<>();

    /** The intercepts of a constant model, from which the stacks start. */
    private final Predictor constant;

    private final List<AdamBlock> parameters;

    /** The step size falls to 0 over {@code steps} steps. */
    public WideNetwork(Inputs inputs, Sample rows, Loss loss, NetworkSettings settings, int steps, long seed) {
        this.settings = settings;
        this.steps = steps;
        likelihood = loss.likelihood();
        random = new SplittableRandom(seed);
        responses = rows.responses();
        constant = Baselines.constant(rows, loss).model();
        offsets = rows.predictor(constant);
        order = Dense.range(rows.size());
        for (Remainder remainder : Remainder.of(rows, constant, loss)) {
            axes.add(remainder.loadings());
            stacks.add(new LayerStack(
                    new InputLayer(inputs, rows, ColumnEvidence.of(inputs, remainder.rows(), remainder.loss()), BATCH),
                    settings,
                    random));
        }
        parameters = stacks.stream().flatMap(LayerStack::parameters).toList();
    }

    /** The entries of the two layers' matrices, for this many inputs. */
    public static int weights(int inputs) {
        return LayerStack.FIRST * (inputs + LayerStack.SECOND);
    }

    /** Goes on to this step. */
    public void trainTo(int last) {

        while (step < last) {
            Cancellation.check();
            step++;
            differentiate(nextBatch());
            double size =
                    settings.rate() * Math.min(1, (double) step / WARM_UP) * (1 + Math.cos(Math.PI * step / steps)) / 2;
            for (AdamBlock block : parameters) {
                block.step(step, size, Math.min(AVERAGING, step / (step + 10.0)));
            }
        }
    }

    /** Every row comes once in each epoch, in a new order. */
    private int[] nextBatch() {
        int[] rows = new int[BATCH];
        for (int i = 0; i < BATCH; i++) {
            int other = random.nextInt(dealt, order.length);
            rows[i] = order[other];
            order[other] = order[dealt];
            order[dealt] = rows[i];
            dealt = (dealt + 1) % order.length;
        }
        return rows;
    }

    private void differentiate(int[] rows) {
        int predictors = likelihood.predictors();
        double[] eta = new double[predictors * BATCH];
        Arrays.setAll(eta, at -> offsets[at / BATCH * order.length + rows[at % BATCH]]);
        for (int s = 0; s < stacks.size(); s++) {
            double[] values = stacks.get(s).forward(rows);
            for (int k = 0; k < predictors; k++) {
                kernels.axpy(loading(s, k), values, 0, eta, k * BATCH, BATCH);
            }
        }
        double[] scores = new double[eta.length];
        likelihood.differentiate(
                responses.select(rows, BATCH, 0), 0, BATCH, eta, scores, new double[predictors * eta.length]);
        for (int s = 0; s < stacks.size(); s++) {
            double[] byValue = new double[BATCH];
            for (int k = 0; k < predictors; k++) {
                kernels.axpy(-loading(s, k) / BATCH, scores, k * BATCH, byValue, 0, BATCH);
            }
            stacks.get(s).backward(rows, byValue);
        }
    }

    private double loading(int stack, int predictor) {
        return axes.get(stack).length == 0 ? 1 : axes.get(stack)[predictor];
    }

    /** The running average of the parameters. */
    Predictor predictor() {
        List<Predictor> parts = new ArrayList<>(List.of(constant));
        for (int s = 0; s < stacks.size(); s++) {
            parts.add(stacks.get(s).predictor().along(axes.get(s)));
        }
        return Stacking.mean(parts, Dense.filled(parts.size(), 1));
    }
}
