package io.github.indexfit.internal.paper;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.moment.Moments;
import io.github.indexfit.internal.moment.Tensors;
import java.util.Arrays;

/**
 * Starting weights for a plain network from the moments Mₖ = E[y Heₖ(x)] = (hₖ/K) Σ |wⱼ| uⱼ^⊗k, in which
 * h₁ … h₄ = 1/2, 1/√(2π), 0, −1/√(2π). Even moments give each direction uⱼ up to its sign, and the first gives the sign.
 */
public final class MomentStarts {
    /** Above this many columns, a regression on them all costs more than the rest of the fit. */
    private static final int WIDEST_REGRESSION = 400;

    private MomentStarts() {}

    /** The tensor start where all neurons have the same inputs, and the masked start otherwise. */
    public static PlainNetwork of(Rows rows, int[][] inputs, long seed) {
        int[] used = PlainNetwork.usedColumns(inputs);
        boolean shared = sharesInputs(inputs);
        if (shared && inputs.length > used.length) {
            throw new InvalidInputException("The tensor start of --method paper can separate at most as many neurons as"
                    + " they have inputs, but " + inputs.length + " neurons share " + used.length
                    + ". Use fewer neurons, or --method auto.");
        }
        Rows curved = withoutAffinePart(rows, used);
        double[][] directions = shared
                ? TensorStart.directions(curved, inputs.length, seed)
                : MaskedStart.directions(curved, positions(inputs, used));
        return withSignsAndLengths(rows, new PlainNetwork(inputs, directions));
    }

    static boolean sharesInputs(int[][] inputs) {
        return Arrays.stream(inputs).allMatch(neuron -> Arrays.equals(neuron, inputs[0]));
    }

    /** Regresses y on tⱼ = uⱼ·x and |tⱼ|. As relu(t) = (t + |t|)/2, the first gives a sign and the second a length. */
    static PlainNetwork withSignsAndLengths(Rows rows, PlainNetwork directions) {
        int neurons = directions.neurons();
        int[][] inputs = directions.inputs();
        double[][] units =
                Arrays.stream(directions.weights()).map(Tensors::direction).toArray(double[][]::new);
        double[] fitted = MomentRegression.coefficients(MomentRegression.view(rows, 2 * neurons, (x, row, out, at) -> {
            for (int j = 0; j < neurons; j++) {
                for (int k = 0; k < inputs[j].length; k++) {
                    out[at + j] += units[j][k] * x[row + inputs[j][k]];
                }
                out[at + neurons + j] = Math.abs(out[at + j]);
            }
        }));
        double[][] weights = new double[neurons][];
        for (int j = 0; j < neurons; j++) {
            weights[j] = Dense.scaled(units[j], 2 * neurons * Math.copySign(fitted[neurons + j], fitted[j]));
        }
        return new PlainNetwork(inputs, weights);
    }

    /** The used columns, with labels less their affine part, which adds only variance to the second moment. */
    private static Rows withoutAffinePart(Rows rows, int[] used) {
        Rows design = MomentRegression.columns(rows, used, true);
        double[] coefficients;
        if (used.length <= WIDEST_REGRESSION && rows.count() > 2L * used.length) {
            coefficients = MomentRegression.coefficients(design);
        } else {
            coefficients = new double[used.length + 1];
            double mean = LabelMoments.of(rows).mean();
            // For Gaussian features the first moment estimates the slopes. It is shrunk by n / (n + 2d) against its
            // noise.
            double shrink = rows.count() / (rows.count() + 2.0 * used.length);
            double[] slopes = Dense.scaled(Moments.ofLabels(design, 1, mean), shrink);
            System.arraycopy(slopes, 0, coefficients, 0, used.length);
            coefficients[used.length] = mean;
        }
        int[] withoutOnes = Dense.range(used.length);
        return MomentRegression.columns(MomentRegression.residuals(design, coefficients), withoutOnes, false);
    }

    private static int[][] positions(int[][] inputs, int[] used) {
        return Arrays.stream(inputs)
                .map(neuron -> Arrays.stream(neuron)
                        .map(column -> Arrays.binarySearch(used, column))
                        .toArray())
                .toArray(int[][]::new);
    }
}
