package io.github.indexfit.internal.grid;

import io.github.indexfit.internal.linalg.Dense;
import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Features that are the cells of a grid, and the orthonormal cosine waves on it. Cells and waves are both numbered with the last
 * axis fastest: along an axis of n cells, wave k is cos(π k (cell + ½) / n).
 *
 * @param features the coded feature of each cell, increasing
 * @param deviations each cell's standard deviation over their root mean square; 1 for a constant. The prior is smooth in the
 *     file's units, where a standardised weight  is divided by this
 * @param envelope the prior's relative deviation in each cell
 */
public record Grid(int[] sizes, int[] features, double[] deviations, double[] envelope) implements Serializable {
    /** The scales are those of the solver's units, by feature. */
    public static Grid of(int[] sizes, int[] features, double[] scales) {
        double[] deviations = Arrays.stream(features)
                .mapToDouble(k -> scales[k] > 0 ? 1 / scales[k] : 0)
                .toArray();
        double usual = Dense.length(deviations) / Math.sqrt(features.length);
        Arrays.setAll(deviations, cell -> deviations[cell] > 0 ? deviations[cell] / usual : 1);
        return new Grid(sizes, features, deviations, Dense.filled(features.length, 1));
    }

    /** Under an envelope, which is scaled to a mean square of 1. */
    Grid under(double[] values) {
        return new Grid(sizes, features, deviations, Dense.scaled(Dense.unit(values), Math.sqrt(values.length)));
    }

    /** The standardised weights of the cells, for a coefficient of 1 on a wave. */
    double[] weights(int wave) {
        double[] weights = wave(wave);
        Arrays.setAll(weights, cell -> weights[cell] * deviations[cell] * envelope[cell]);
        return weights;
    }

    /** What those weights are multiplied by to give a wave's coefficient. */
    double[] dual(int wave) {
        double[] dual = wave(wave);
        Arrays.setAll(dual, cell -> dual[cell] / (deviations[cell] * envelope[cell]));
        return dual;
    }

    int cells() {
        return features.length;
    }

    /** A feature's cell; negative if it is not on the grid. */
    int cellOf(int feature) {
        return Arrays.binarySearch(features, feature);
    }

    /** A wave's angular frequency along each axis, for a step of one cell. */
    double[] frequencies(int wave) {
        double[] frequencies = new double[sizes.length];
        for (int axis = sizes.length - 1, rest = wave; axis >= 0; rest /= sizes[axis--]) {
            frequencies[axis] = Math.PI * (rest % sizes[axis]) / sizes[axis];
        }
        return frequencies;
    }

    /** A wave's value in each cell. */
    private double[] wave(int wave) {
        double[] values = {1};
        double[] frequencies = frequencies(wave);
        for (int axis = 0; axis < sizes.length; axis++) {
            int size = sizes[axis];
            double frequency = frequencies[axis];
            double[] along = Dense.unit(IntStream.range(0, size)
                    .mapToDouble(cell -> Math.cos(frequency * (cell + 0.5)))
                    .toArray());
            double[] outer = values;
            values = new double[outer.length * size];
            Arrays.setAll(values, cell -> outer[cell / size] * along[cell % size]);
        }
        return values;
    }
}
