package io.github.indexfit.internal.search.start;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.propagation.Channel;
import io.github.indexfit.internal.propagation.Tactic;
import io.github.indexfit.internal.search.Threshold;
import java.util.Arrays;

/**
 * y = a·g(z) + b + noise, on a grid over z. Each label keeps only the points where its likelihood is not negligible at
 * first. The amplitude, the level and the noise may then be learned, but the noise can only fall.
 */
final class LinkChannel implements Channel {
    /** The share of a scoring step that the parameters take. */
    private static final double LEARNING_RATE = 0.3;

    /** The noise never falls below this share of its first value, so that it can rise again. */
    private static final double LEAST_NOISE = 0.05;

    private final double[] grid;

    /** The link on the grid, with mean 0 and variance 1 for a standard normal z. */
    private final double[] shape;

    private final double[] labels;
    private final int[][] points;
    private final double firstNoise;
    private final boolean learnsNoise;
    private double deviation;
    private double mean;
    private double noise;

    /** The labels without their noise have this mean, and this deviation with the amplitude's sign. */
    LinkChannel(double[] grid, double[] shape, double[] labels, double mean, double deviation, double noise) {
        this.grid = grid;
        this.shape = shape;
        this.labels = labels;
        this.mean = mean;
        this.deviation = deviation;
        this.noise = noise;
        firstNoise = noise;
        learnsNoise = true;
        double[] sharpness = sharpness();
        points = new int[labels.length][];
        int[] near = new int[grid.length];
        for (int i = 0; i < labels.length; i++) {
            int count = 0;
            for (int k = 0; k < grid.length; k++) {
                if (Math.abs(labels[i] - mean - deviation * shape[k]) * sharpness[k] < 4) {
                    near[count++] = k;
                }
            }
            points[i] = Arrays.copyOf(near, count);
        }
    }

    private LinkChannel(LinkChannel first, boolean learnsNoise, double noise) {
        grid = first.grid;
        shape = first.shape;
        labels = first.labels;
        points = first.points;
        firstNoise = first.firstNoise;
        mean = first.mean;
        deviation = first.deviation;
        this.learnsNoise = learnsNoise;
        this.noise = noise;
    }

    /** A copy for one run. An overconfident one takes the labels as almost exact, since it cannot learn their noise. */
    LinkChannel copyFor(Tactic tactic) {
        return new LinkChannel(this, tactic.isCalibrated(), tactic.isCalibrated() ? noise : LEAST_NOISE * noise);
    }

    double mean() {
        return mean;
    }

    double deviation() {
        return deviation;
    }

    /** One over the likelihood's width at each point. Where the link is steep, it is widened to the grid's resolution. */
    private double[] sharpness() {
        double[] sharpness = new double[grid.length];
        Arrays.setAll(
                sharpness, k -> 1 / Math.hypot(noise, deviation * (shape[Math.max(k, 1)] - shape[Math.max(k, 1) - 1])));
        return sharpness;
    }

    @Override
    public double posterior(double[] prior, double variance, double[] means) {
        double[] variances = new double[prior.length];
        double[][] scores = moments(prior, variance, means, variances);
        mean += step(scores[0], firstNoise);
        deviation += step(scores[1], firstNoise);
        if (learnsNoise) {
            noise = Math.max(LEAST_NOISE * firstNoise, Math.min(firstNoise, noise * Math.exp(step(scores[2], 1))));
        }
        return Statistics.mean(variances);
    }

    /** Fisher scoring, with the information taken from the rows' squared scores, and at most this long before damping. */
    private static double step(double[] scores, double longest) {
        double information = Dense.dot(scores, scores);
        double step = information > 0 ? Statistics.mean(scores) * scores.length / information : 0;
        return LEARNING_RATE * Math.max(-longest, Math.min(longest, step));
    }

    /**
     * Overwrites each row's mean and variance of z given y, under the prior N(prior[i], variance). Returns the rows'
     * slopes of the log likelihood by the labels' mean, by their deviation and by the logarithm of the noise.
     */
    double[][] moments(double[] prior, double variance, double[] means, double[] variances) {
        double strayMass =
                Threshold.STRAY_LABELS.get() * Math.sqrt(2 * Math.PI * variance) / (grid[1] - grid[0]) / firstNoise;
        double[] sharpness = sharpness();
        double[][] scores = new double[3][prior.length];
        for (int i = 0; i < prior.length; i++) {
            double mass = strayMass;
            double first = 0;
            double second = strayMass * variance;
            for (int k : points[i]) {
                double gap = grid[k] - prior[i];
                double miss = (labels[i] - mean - deviation * shape[k]) * sharpness[k];
                double exponent = (gap * gap / variance + miss * miss) / 2;
                if (exponent < 16) {
                    double weight = sharpness[k] * Math.exp(-exponent);
                    mass += weight;
                    first += weight * gap;
                    second += weight * gap * gap;
                    scores[0][i] += weight * miss * sharpness[k];
                    scores[1][i] += weight * miss * sharpness[k] * shape[k];
                    scores[2][i] += weight * (miss * miss - 1) * noise * noise * sharpness[k] * sharpness[k];
                }
            }
            means[i] = prior[i] + first / mass;
            variances[i] = second / mass - (first / mass) * (first / mass);
            for (double[] score : scores) {
                score[i] /= mass;
            }
        }
        return scores;
    }
}
