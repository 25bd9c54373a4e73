package io.github.indexfit.internal.network;

import io.github.indexfit.Family;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.linalg.SymmetricEigen;
import io.github.indexfit.internal.moment.Moments;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Baselines;
import io.github.indexfit.internal.search.Refiner;
import io.github.indexfit.internal.single.Screening;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.Prior;
import io.github.indexfit.internal.solve.Workspace;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.ScaledLink;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;

/**
 * Proposes new neurons for a fit. Directions come from the curvature of its residual, from its own terms, from single
 * features and from chance. Each takes the bias at which its bend explains most of the residual.
 */
final class Seeds {
    private static final int ENOUGH_ROWS = 1500;
    private static final int CURVATURE_DIRECTIONS = 4;
    private static final int MOST_AXES = 20;

    /** The curvature is an eigenproblem of this order at most. */
    private static final int MOST_CURVED_FEATURES = 128;

    private static final double[] BIASES = {0, -0.6, 0.6, -1.2, 1.2};
    private static final double[] SMOOTH_SCALES = {1, 2.5};
    private static final double SAME_DIRECTION = 0.9;

    private final Activation activation;
    private final Sample some;
    private final Fit fit;
    private final double[] scores;
    private final double meanCurvature;
    private final double dispersion;

    /** A neuron, the line that it needs beside it to add its bend alone, and the χ² that it gains. */
    record Seed(IndexTerm neuron, IndexTerm index, double slope, double level, double worth) {
        Fit addTo(Fit fit, Prior prior) {
            return Network.plusNeuron(Network.plusLine(fit, slope, index, level), neuron, prior);
        }
    }

    Seeds(Activation activation, Sample sample, Fit fit) {
        this.activation = activation;
        this.fit = fit;
        some = sample.first(Math.max(ENOUGH_ROWS, 10L * Network.parameters(fit)));
        scores = perRow(chunk -> chunk.score);
        double[] roots = perRow(chunk -> chunk.root);
        meanCurvature = Dense.dot(roots, roots) / roots.length;
        dispersion = fit.loss().dispersion(Dense.dot(scores, scores) / meanCurvature, scores.length);
    }

    private double[] perRow(Function<Workspace, double[]> part) {
        return some.gather((block, out) -> {
            for (int from = 0; from < out.length; from += Workspace.ROWS) {
                int count = Math.min(Workspace.ROWS, out.length - from);
                Workspace chunk = Workspace.of(fit.model(), block, from, count);
                chunk.weigh(fit.loss(), block, from, count);
                System.arraycopy(part.apply(chunk), 0, out, from, count);
            }
        });
    }

    /** Up to {@code count} seeds on these features with unlike directions, the most promising first. */
    List<Seed> best(int[] features, int count, SplittableRandom random) {
        List<IndexTerm> directions = curved(features);
        for (IndexTerm term : fit.terms()) {
            double[] dense = term.dense(some.width());
            directions.add(direction(features, k -> dense[features[k]]));
        }
        for (int axis = 0; axis < Math.min(MOST_AXES, features.length); axis++) {
            int chosen = features.length <= MOST_AXES ? axis : random.nextInt(features.length);
            directions.add(direction(features, k -> k == chosen ? 1 : 0));
        }
        for (int drawn = 0; drawn < 2 * count; drawn++) {
            directions.add(direction(features, k -> random.nextGaussian()));
        }
        List<Seed> seeds = new ArrayList<>();
        for (IndexTerm direction : directions) {
            seed(direction).ifPresent(seeds::add);
        }
        seeds.sort(Comparator.comparingDouble(seed -> -seed.worth()));
        return unlike(seeds, count);
    }

    private static List<Seed> unlike(List<Seed> ranked, int count) {
        List<Seed> chosen = new ArrayList<>();
        for (Seed seed : ranked) {
            double[] unit = Dense.unit(seed.index().weights());
            boolean fresh = chosen.size() < count;
            for (Seed earlier : chosen) {
                fresh = fresh
                        && Math.abs(Dense.dot(unit, Dense.unit(earlier.index().weights()))) < SAME_DIRECTION;
            }
            if (fresh) {
                chosen.add(seed);
            }
        }
        return chosen;
    }

    private static IndexTerm direction(int[] features, IntToDoubleFunction weight) {
        IndexTerm direction = Baselines.flat(features);
        Arrays.setAll(direction.weights(), weight);
        return direction;
    }

    /** The eigenvectors of mean(score · x xᵀ) with the largest absolute eigenvalues. */
    private List<IndexTerm> curved(int[] features) {
        int[] few = features.length <= MOST_CURVED_FEATURES
                ? features
                : Screening.best(
                        Screening.scores(some.relabelled(scores), features, Loss.deviance(Family.GAUSSIAN)),
                        features,
                        MOST_CURVED_FEATURES);
        double[] moment = Moments.ofLabels(some.columns(few).relabelled(scores), 2, 0);
        List<IndexTerm> directions = new ArrayList<>();
        if (Double.isFinite(Dense.length(moment))) {
            SymmetricEigen eigen = SymmetricEigen.of(moment, few.length);
            double[] sizes = eigen.values();
            Arrays.setAll(sizes, k -> Math.abs(sizes[k]));
            for (int k : Dense.largest(sizes, CURVATURE_DIRECTIONS)) {
                IndexTerm vector = Baselines.flat(few).withWeights(eigen.vector(k));
                directions.add(Network.plus(Baselines.flat(features), 1, vector));
            }
        }
        return directions;
    }

    private Optional<Seed> seed(IndexTerm direction) {
        double[] raw = some.index(direction);
        double deviation = Statistics.deviation(raw);
        if (!(deviation > 1e-3 * Dense.length(direction.weights()))) {
            return Optional.empty();
        }
        IndexTerm index = direction.withWeights(Dense.scaled(direction.weights(), 1 / deviation));
        double[] z = Dense.scaled(raw, 1 / deviation);
        Seed best = null;
        for (double scale : activation.homogeneous() ? new double[] {1} : SMOOTH_SCALES) {
            for (double bias : BIASES) {
                Seed seed = seed(index, z, scale, bias);
                best = Double.isFinite(seed.worth()) && (best == null || seed.worth() > best.worth()) ? seed : best;
            }
        }
        return Optional.ofNullable(best);
    }

    /** Regresses the scores on the part of g(scale · (z + bias)) that no line in z explains, where z has variance 1. */
    private Seed seed(IndexTerm index, double[] z, double scale, double bias) {
        double[] bend = Refiner.values(new ScaledLink(activation.link(), 1, scale, scale * bias), z);
        int rows = z.length;
        double meanIndex = Statistics.mean(z);
        double meanBend = Statistics.mean(bend);
        double slope = Dense.dot(bend, z) / rows - meanBend * meanIndex;
        double level = meanBend - slope * meanIndex;
        double whole = Dense.dot(bend, bend);
        for (int i = 0; i < rows; i++) {
            bend[i] -= level + slope * z[i];
        }
        double size = Dense.dot(bend, bend);
        double along = Dense.dot(bend, scores);
        double amplitude = size > 1e-4 * whole ? along / (size * meanCurvature) : Double.NaN;
        IndexTerm neuron =
                activation.neuron(index.support(), Dense.scaled(index.weights(), scale), scale * bias, amplitude);
        return new Seed(neuron, index, -amplitude * slope, -amplitude * level, amplitude * along / dispersion);
    }
}
