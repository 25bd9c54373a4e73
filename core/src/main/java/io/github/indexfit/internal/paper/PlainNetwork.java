package io.github.indexfit.internal.paper;

import io.github.indexfit.internal.expression.Expression;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.term.Curve;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.internal.term.ScaledLink;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * The network (1/K) Σ relu(wⱼ·x), holding only the weights that are not pruned. Its arrays are never written to.
 *
 * @param inputs each neuron's features, increasing
 * @param weights one for each input
 */
public record PlainNetwork(int[][] inputs, double[][] weights) implements Serializable {
    static final Expression RELU = Expression.parse("relu");

    /** The mask on which every neuron sees every feature. */
    public static int[][] denseInputs(int neurons, int width) {
        int[][] inputs = new int[neurons][];
        Arrays.fill(inputs, Dense.range(width));
        return inputs;
    }

    /** The features that some neuron sees, increasing. */
    static int[] usedColumns(int[][] inputs) {
        return Arrays.stream(inputs)
                .flatMapToInt(Arrays::stream)
                .distinct()
                .sorted()
                .toArray();
    }

    /** Gaussian weights, so that each neuron has about the given length. */
    public static PlainNetwork random(int[][] inputs, double length, SplittableRandom random) {
        double[][] weights = new double[inputs.length][];
        for (int j = 0; j < inputs.length; j++) {
            weights[j] = Dense.scaled(Dense.gaussian(inputs[j].length, random), length / Math.sqrt(inputs[j].length));
        }
        return new PlainNetwork(inputs, weights);
    }

    /** These weights, with a row for each neuron and a column for each feature, on a mask. */
    static PlainNetwork of(double[][] dense, int[][] mask) {
        return new PlainNetwork(denseInputs(dense.length, dense[0].length), dense).restrictedTo(mask);
    }

    /** A row for each neuron, with 0 for each pruned weight. */
    double[][] dense(int width) {
        return model().terms().stream().map(term -> term.dense(width).clone()).toArray(double[][]::new);
    }

    public int neurons() {
        return inputs.length;
    }

    /** The number of weights that are not pruned. */
    public int size() {
        int size = 0;
        for (int[] neuron : inputs) {
            size += neuron.length;
        }
        return size;
    }

    public Predictor model() {
        Curve share = new ScaledLink(RELU, 1.0 / neurons(), 1, 0);
        List<IndexTerm> terms = new ArrayList<>();
        for (int j = 0; j < neurons(); j++) {
            terms.add(new IndexTerm(inputs[j], weights[j], share));
        }
        return new Predictor(0, terms);
    }

    /** This network plus a multiple of weights on the same mask. */
    public PlainNetwork plus(double factor, double[][] other) {
        double[][] sum = new double[neurons()][];
        for (int j = 0; j < sum.length; j++) {
            sum[j] = weights[j].clone();
            for (int k = 0; k < sum[j].length; k++) {
                sum[j][k] += factor * other[j][k];
            }
        }
        return new PlainNetwork(inputs, sum);
    }

    PlainNetwork withReversed(int neuron) {
        double[][] changed = weights.clone();
        changed[neuron] = Dense.scaled(weights[neuron], -1);
        return new PlainNetwork(inputs, changed);
    }

    /** The weights on a mask that lies within this one. */
    public PlainNetwork restrictedTo(int[][] mask) {
        double[][] kept = new double[neurons()][];
        for (int j = 0; j < kept.length; j++) {
            kept[j] = new double[mask[j].length];
            for (int k = 0; k < kept[j].length; k++) {
                kept[j][k] = weights[j][Arrays.binarySearch(inputs[j], mask[j][k])];
            }
        }
        return new PlainNetwork(mask, kept);
    }

    /** The mask of the largest weights in magnitude, at least one for each neuron and {@code count} in all. */
    public int[][] largest(int count) {
        List<Entry> entries = new ArrayList<>();
        for (int j = 0; j < neurons(); j++) {
            int top = 0;
            for (int k = 0; k < inputs[j].length; k++) {
                top = Math.abs(weights[j][k]) > Math.abs(weights[j][top]) ? k : top;
            }
            for (int k = 0; k < inputs[j].length; k++) {
                entries.add(new Entry(j, inputs[j][k], k == top ? Double.MAX_VALUE : Math.abs(weights[j][k])));
            }
        }
        entries.sort((a, b) -> Double.compare(b.magnitude(), a.magnitude()));
        List<Entry> kept = entries.subList(0, Math.min(size(), Math.max(count, neurons())));
        int[][] mask = new int[neurons()][];
        Arrays.setAll(
                mask,
                j -> kept.stream()
                        .filter(entry -> entry.neuron() == j)
                        .mapToInt(Entry::input)
                        .sorted()
                        .toArray());
        return mask;
    }

    private record Entry(int neuron, int input, double magnitude) {}
}
