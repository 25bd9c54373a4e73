package io.github.indexfit.internal.ensemble;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Cancellation;
import io.github.indexfit.internal.likelihood.Likelihood;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Baselines;
import io.github.indexfit.internal.term.HiddenLayers;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.kernels.Kernels;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** An {@link InputLayer} and {@link HiddenLayers} in training, by Adam on small batches. */
final class WideNetwork {
    static final int BATCH = 128;

    /** The units of the two layers. */
    private static final int FIRST = 48;

    private static final int SECOND = 32;

    /** The first length of a unit's weights, and of a layer's output weights. */
    private static final double WEIGHT_LENGTH = 0.7;

    private static final double OUTPUT_LENGTH = 0.2;

    /** The share of itself that the running average keeps at each step. */
    private static final double AVERAGING = 0.98;

    private static final int WARM_UP = 30;

    private final Kernels kernels = Kernels.get();
    private final Likelihood likelihood;
    private final SplittableRandom random;
    private final int steps;
    private final NetworkSettings settings;
    private final double[] labels;
    private final double[] rowWeights;
    private final double[] offsets;
    private final int[] order;
    private int dealt;
    private int step;

    private final InputLayer input;
    private final AdamBlock level;
    private final Layer first;
    private final Layer second;
    private final List<AdamBlock> parameters;

    /** One layer of smooth ReLUs, each of which also reaches the output. */
    private final class Layer {
        final int width;
        final int units;
        final AdamBlock matrix;
        final AdamBlock biases;
        final AdamBlock outputs;
        final double[] in;
        final double[] byIn;
        final double[] out;
        final double[] slopes;

        Layer(double[] in, int units, double rate) {
            this.in = in;
            this.units = units;
            width = in.length / BATCH;
            matrix = new AdamBlock(
                    Dense.scaled(Dense.gaussian(width * units, random), WEIGHT_LENGTH / Math.sqrt(width)),
                    new Pace(rate, settings.decay(), true));
            biases = new AdamBlock(random.doubles(units, -1, 1).toArray(), Pace.BIASES);
            outputs = new AdamBlock(
                    Dense.scaled(Dense.gaussian(units, random), OUTPUT_LENGTH / Math.sqrt(units)),
                    new Pace(0.3, settings.decay(), false));
            byIn = new double[in.length];
            out = new double[BATCH * units];
            slopes = new double[out.length];
        }

        void forward(double[] eta) {
            kernels.multiply(in, 0, BATCH, width, matrix.values, units, out);
            HiddenLayers.activate(out, biases.values, slopes);
            double[] sums = new double[BATCH];
            kernels.project(out, 0, BATCH, units, outputs.values, sums);
            kernels.axpy(1, sums, 0, eta, 0, BATCH);
        }

        /** Takes the derivatives in its outputs through any later layer, which it overwrites, and in η. */
        void backward(double[] byOut, double[] byEta) {
            kernels.accumulate(out, 0, BATCH, units, byEta, outputs.gradient);
            kernels.crossProduct(outputs.values, 0, 1, units, byEta, BATCH, byOut);
            for (int at = 0; at < byOut.length; at++) {
                byOut[at] *= slopes[at];
            }
            kernels.accumulate(byOut, 0, BATCH, units, Dense.filled(BATCH, 1), biases.gradient);
            kernels.crossProduct(byOut, 0, BATCH, units, in, width, matrix.gradient);
            kernels.multiply(byOut, 0, BATCH, units, Dense.transposed(matrix.values, width, units), width, byIn);
        }
    }

    /** The step size falls to 0 over {@code steps} steps. */
    WideNetwork(Inputs inputs, Sample rows, Loss loss, NetworkSettings settings, int steps, long seed) {
        this.settings = settings;
        this.steps = steps;
        likelihood = loss.likelihood();
        random = new SplittableRandom(seed);
        labels = rows.labels();
        rowWeights = rows.weights();
        offsets = rows.predictor(new Predictor(0, List.of()));
        order = Dense.range(rows.size());
        input = new InputLayer(inputs, rows, ColumnEvidence.of(inputs, rows, loss), BATCH);
        first = new Layer(new double[BATCH * input.width()], FIRST, 1);
        second = new Layer(first.out, SECOND, 0.5);
        level = new AdamBlock(
                Baselines.constant(rows, loss).model().intercepts().clone(), Pace.INTERCEPT);
        parameters = Stream.concat(
                        input.parameters().stream(),
                        Stream.of(
                                level,
                                first.matrix,
                                first.biases,
                                first.outputs,
                                second.matrix,
                                second.biases,
                                second.outputs))
                .toList();
    }

    /** Goes on to this step. */
    void trainTo(int last) {
        double[] bySecond = new double[second.out.length];
        while (step < last) {
            Cancellation.check();
            step++;
            differentiate(nextBatch(), bySecond);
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

    private void differentiate(int[] rows, double[] bySecond) {
        double[] eta = new double[BATCH];
        double[] y = new double[BATCH];
        for (int i = 0; i < BATCH; i++) {
            eta[i] = level.values[0] + offsets[rows[i]];
            y[i] = labels[rows[i]];
        }
        input.forward(rows, first.in, eta);
        first.forward(eta);
        second.forward(eta);
        double[] byEta = new double[BATCH];
        likelihood.differentiate(Block.of(0, BATCH, 0, new double[0], y), 0, BATCH, eta, byEta, new double[BATCH]);
        for (int i = 0; i < BATCH; i++) {
            byEta[i] *= -rowWeights[rows[i]] / BATCH;
            level.gradient[0] += byEta[i];
        }
        Arrays.fill(bySecond, 0);
        second.backward(bySecond, byEta);
        first.backward(second.byIn, byEta);
        input.backward(rows, first.byIn, byEta);
    }

    /** The running average of the parameters. */
    Predictor predictor() {
        return input.predictor(level.average[0], first.matrix.average, shifts -> {
            kernels.axpy(1, first.biases.average, 0, shifts, 0, FIRST);
            return new HiddenLayers(
                    shifts,
                    first.outputs.average.clone(),
                    second.matrix.average.clone(),
                    second.biases.average.clone(),
                    second.outputs.average.clone());
        });
    }
}
