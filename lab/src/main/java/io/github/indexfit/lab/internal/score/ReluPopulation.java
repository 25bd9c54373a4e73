package io.github.indexfit.lab.internal.score;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.paper.PlainNetwork;
import java.util.Arrays;

/** Closed forms for the loss of a plain network against a plain teacher, on standard Gaussian features. */
public final class ReluPopulation {
    private static final double PARALLEL = 1e-7;

    private ReluPopulation() {}

    /** E (f − f*)² over the variance of f*. */
    public static double normalisedError(PlainNetwork network, PlainNetwork teacher, int d) {
        double[][] w = dense(network, d);
        double[][] v = dense(teacher, d);
        double mean = Arrays.stream(v).mapToDouble(Dense::length).average().orElseThrow() / Math.sqrt(2 * Math.PI);
        return Math.max(0, product(w, w) - 2 * product(w, v) + product(v, v)) / (product(v, v) - mean * mean);
    }

    /** E f g, from E relu(a·x) relu(b·x) = |a| |b| (sin θ + (π − θ) cos θ) / 2π. */
    private static double product(double[][] f, double[][] g) {
        double sum = 0;
        for (double[] a : f) {
            for (double[] b : g) {
                Pair pair = Pair.of(a, b);
                sum += Dense.length(a) * Dense.length(b) * (pair.sine() + (Math.PI - pair.angle()) * pair.cosine());
            }
        }
        return sum / (2 * Math.PI * f.length * g.length);
    }

    /**
     * The Hessian of K²/2 · E (f − f*)² in the weights kept, row-major. Block (i, j) is E 1[wᵢ·x &gt; 0] 1[wⱼ·x &gt; 0] xxᵀ,
     * and a diagonal block also holds the residual's mean on the neuron's kink. Both networks have K neurons.
     */
    public static double[] hessian(PlainNetwork network, PlainNetwork teacher, int d) {
        double[][] w = dense(network, d);
        double[][] v = dense(teacher, d);
        int[][] inputs = network.inputs();
        int size = network.size();
        double[] hessian = new double[size * size];
        int row = 0;
        for (int i = 0; i < w.length; i++) {
            int column = 0;
            for (int j = 0; j < w.length; j++) {
                Pair students = Pair.of(w[i], w[j]);
                Pair withTeacher = Pair.of(w[i], v[j]);
                for (int a = 0; a < inputs[i].length; a++) {
                    int p = inputs[i][a];
                    for (int b = 0; b < inputs[j].length; b++) {
                        hessian[(row + a) * size + column + b] += students.gates(p, inputs[j][b]);
                    }
                    for (int b = 0; b < inputs[i].length; b++) {
                        hessian[(row + a) * size + row + b] +=
                                students.kink(p, inputs[i][b]) - withTeacher.kink(p, inputs[i][b]);
                    }
                }
                column += inputs[j].length;
            }
            row += inputs[i].length;
        }
        return hessian;
    }

    private static double[][] dense(PlainNetwork network, int d) {
        return network.model().terms().stream().map(term -> term.dense(d)).toArray(double[][]::new);
    }

    /** Two vectors as unit vectors a and b, with the ratio of b's length to a's. */
    private record Pair(double[] a, double[] b, double ratio, double cosine, double sine, double angle) {
        static Pair of(double[] first, double[] second) {
            double[] a = Dense.unit(first);
            double[] b = Dense.unit(second);
            double cosine = Math.max(-1, Math.min(1, Dense.dot(a, b)));
            double ratio = Dense.length(second) / Dense.length(first);
            return new Pair(a, b, ratio, cosine, Math.sqrt(1 - cosine * cosine), Math.acos(cosine));
        }

        /** Entry k of the unit vector along the part of {@code of} that is orthogonal to {@code to}. */
        private double normal(double[] of, double[] to, int k) {
            return sine < PARALLEL ? 0 : (of[k] - cosine * to[k]) / sine;
        }

        double gates(int p, int q) {
            return ((p == q ? Math.PI - angle : 0) + normal(a, b, p) * b[q] + normal(b, a, p) * a[q]) / (2 * Math.PI);
        }

        double kink(int p, int q) {
            return sine * ratio * ((p == q ? 1 : 0) - a[p] * a[q] + normal(b, a, p) * normal(b, a, q)) / (2 * Math.PI);
        }
    }
}
