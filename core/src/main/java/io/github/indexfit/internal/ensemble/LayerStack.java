package io.github.indexfit.internal.ensemble;

import static io.github.indexfit.internal.ensemble.WideNetwork.BATCH;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.term.HiddenLayers;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.kernels.Kernels;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** An {@link InputLayer} and {@link HiddenLayers} in training, which give one number for each row of a batch. */
final class LayerStack {
    /** The units of the two layers. */
    static final int FIRST = 48;

    static final int SECOND = 32;

    /** The first length of a unit's weights, and of a layer's output weights. */
    private static final double WEIGHT_LENGTH = 0.7;

    private static final double OUTPUT_LENGTH = 0.2;

    private final Kernels kernels = Kernels.get();
    private final SplittableRandom random;
    private final NetworkSettings settings;
    private final InputLayer input;
    private final AdamBlock level;
    private final Layer first;
    private final Layer second;
    private final double[] bySecond;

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
            kernels.times(slopes, 0, byOut, 0, byOut.length);
            kernels.accumulate(byOut, 0, BATCH, units, Dense.filled(BATCH, 1), biases.gradient);
            kernels.crossProduct(byOut, 0, BATCH, units, in, width, matrix.gradient);
            kernels.multiply(byOut, 0, BATCH, units, Dense.transposed(matrix.values, width, units), width, byIn);
        }
    }

    LayerStack(InputLayer input, NetworkSettings settings, SplittableRandom random) {
        this.input = input;
        this.settings = settings;
        this.random = random;
        first = new Layer(new double[BATCH * input.width()], FIRST, 1);
        second = new Layer(first.out, SECOND, 0.5);
        level = new AdamBlock(new double[1], Pace.INTERCEPT);
        bySecond = new double[second.out.length];
    }

    Stream<AdamBlock> parameters() {
        return Stream.concat(
                input.parameters().stream(),
                Stream.of(
                        level,
                        first.matrix,
                        first.biases,
                        first.outputs,
                        second.matrix,
                        second.biases,
                        second.outputs));
    }

    double[] forward(int[] rows) {
        double[] values = Dense.filled(BATCH, level.values[0]);
        input.forward(rows, first.in, values);
        first.forward(values);
        second.forward(values);
        return values;
    }

    /** Takes the loss's derivatives in the values that {@link #forward} last gave. */
    void backward(int[] rows, double[] byValue) {
        for (double derivative : byValue) {
            level.gradient[0] += derivative;
        }
        Arrays.fill(bySecond, 0);
        second.backward(bySecond, byValue);
        first.backward(second.byIn, byValue);
        input.backward(rows, first.byIn, byValue);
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
