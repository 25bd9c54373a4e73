package io.github.indexfit.benchmarks.scoreboard;

import java.util.Arrays;

/** A planted ReLU network: intercept + linear·x + Σ outputs[k] max(0, weights[k]·x + biases[k]). */
record Teacher(double[][] weights, double[] biases, double[] outputs, double[] linear, double intercept) {
    private static final double MOST_OVERLAP = 0.7;

    /** The mean of neurons without biases. */
    static Teacher plain(Draws draws, int d, int neurons, int inputs) {
        double[] outputs = new double[neurons];
        Arrays.fill(outputs, 1.0 / neurons);
        return new Teacher(distinctWeights(draws, d, neurons, inputs), new double[neurons], outputs, new double[d], 0);
    }

    /** Biases, outputs of both signs, and a linear part on two features. */
    static Teacher general(Draws draws, int d, int neurons, int inputs) {
        double[][] weights = distinctWeights(draws, d, neurons, inputs);
        double[] biases = Vectors.map(weights, neuron -> draws.uniform(-0.5, 0.5));
        return new Teacher(weights, biases, draws.sparse(neurons, neurons, 0.5, 1.5), draws.sparse(d, 2, 0.25, 0.5), 1);
    }

    double at(double[] row) {
        double sum = intercept + Vectors.dot(linear, row);
        for (int k = 0; k < weights.length; k++) {
            sum += outputs[k] * Math.max(0, Vectors.dot(weights[k], row) + biases[k]);
        }
        return sum;
    }

    boolean[][] mask() {
        boolean[][] mask = new boolean[weights.length][linear.length];
        for (int k = 0; k < weights.length; k++) {
            for (int j = 0; j < linear.length; j++) {
                mask[k][j] = weights[k][j] != 0;
            }
        }
        return mask;
    }

    private static double[][] distinctWeights(Draws draws, int d, int neurons, int inputs) {
        double[][] weights = new double[neurons][];
        do {
            Arrays.setAll(weights, k -> Vectors.unit(draws.sparse(d, inputs, 0.5, 1.5)));
        } while (largestOverlap(weights) > MOST_OVERLAP);
        return weights;
    }

    private static double largestOverlap(double[][] weights) {
        double largest = 0;
        for (int k = 0; k < weights.length; k++) {
            for (int other = 0; other < k; other++) {
                largest = Math.max(largest, Vectors.overlap(weights[k], weights[other]));
            }
        }
        return largest;
    }
}
