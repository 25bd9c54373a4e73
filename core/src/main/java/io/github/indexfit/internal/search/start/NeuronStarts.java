package io.github.indexfit.internal.search.start;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Lanczos;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.linalg.SymmetricEigen;
import io.github.indexfit.internal.moment.Moments;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.SearchContext;
import io.github.indexfit.internal.search.Supports;
import io.github.indexfit.internal.search.Threshold;
import io.github.indexfit.internal.search.network.Activation;
import io.github.indexfit.internal.search.network.Networks;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.Prior;
import io.github.indexfit.internal.solve.RowDerivatives;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.ScaledLink;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * Proposes new neurons for a network. Directions come from the curvature of its residual, from its own terms and from
 * single features. Each takes the bias at which its bend explains most of the residual.
 */
public final class NeuronStarts {
    /** In deviations of the index: the median and about the outer quartiles and octiles. */
    private static final double[] BIASES = {0, -0.6, 0.6, -1.2, 1.2};
    /** A smooth activation is tried gentle and sharp. */
    private static final double[] SMOOTH_SCALES = {1, 2.5};

    private final Activation activation;
    private final Sample some;
    private final Fit fit;
    private final double[] scores;
    private final double meanCurvature;
    private final SplittableRandom random;

    /** A neuron, the line that it needs beside it to add its bend alone, and the fall in the loss that it gives. */
    public record Addition(IndexTerm neuron, IndexTerm index, double slope, double level, double worth) {
        /** The neuron shares the prior of the others. */
        public Fit addTo(Fit fit) {
            Prior prior = fit.terms().size() > 1 ? fit.priors().get(1) : Networks.STEADYING;
            return Networks.plusLine(fit, slope, index, level).plus(neuron, prior);
        }
    }

    public NeuronStarts(Activation activation, SearchContext context, Fit fit) {
        this.activation = activation;
        this.fit = fit;
        some = context.someRows();
        random = new SplittableRandom(context.seed());
        RowDerivatives derivatives = RowDerivatives.of(some, fit.model(), fit.loss());
        scores = derivatives.scores();
        meanCurvature = Statistics.mean(derivatives.curvatures());
    }

    /** Up to {@code count} neurons on these features with distinct directions, the most promising first. */
    public List<Addition> best(int[] features, int count) {

        List<double[]> directions = curved(features, Threshold.FEW_ENTRANTS.count() + count);
        for (IndexTerm term : fit.terms()) {
            directions.add(term.withSupport(features).weights());
        }
        for (int axis : Dense.largest(Dense.gaussian(features.length, random), Threshold.MOST_ENTRANTS.count())) {
            directions.add(new double[features.length]);
            directions.get(directions.size() - 1)[axis] = 1;
        }

        List<Addition> ranked = new ArrayList<>();
        directions.forEach(
                weights -> along(Supports.flat(features).withWeights(weights)).ifPresent(ranked::add));
        ranked.sort(Comparator.comparingDouble(addition -> -addition.worth()));
        double distinct = Threshold.DISTINCT.get();
        List<Addition> chosen = new ArrayList<>();
        for (Addition next : ranked) {
            if (chosen.size() < count
                    && chosen.stream().allMatch(old -> some.overlap(old.index(), next.index()) < distinct)) {
                chosen.add(next);
            }
        }
        return chosen;
    }

    /** The eigenvectors of mean(score · x xᵀ) with the largest absolute eigenvalues. Of a large matrix, only its two ends are found. */
    private List<double[]> curved(int[] features, int count) {
        Sample rows = some.columns(features).relabelled(scores);
        if (features.length > Threshold.LARGEST_SPECTRUM.count()) {
            int steps = Threshold.LANCZOS_STEPS.count();
            Lanczos.Extremes ends =
                    Lanczos.extremes(Moments.secondOrder(rows, steps), Dense.gaussian(features.length, random), steps);
            return new ArrayList<>(
                    List.of(ends.highest().vector(), ends.lowest().vector()));
        }
        SymmetricEigen eigen = SymmetricEigen.of(Moments.ofLabels(rows, 2, 0), features.length);
        double[] sizes = Arrays.stream(eigen.values()).map(Math::abs).toArray();
        return new ArrayList<>(Arrays.stream(Dense.largest(sizes, count))
                .mapToObj(eigen::vector)
                .toList());
    }

    private Optional<Addition> along(IndexTerm direction) {
        double[] raw = some.index(direction);
        double deviation = Statistics.deviation(raw);
        if (!(deviation > 1e-3 * Dense.length(direction.weights()))) {
            return Optional.empty();
        }
        IndexTerm index = direction.withWeights(Dense.scaled(direction.weights(), 1 / deviation));
        double[] z = Dense.scaled(raw, 1 / deviation);
        return Arrays.stream(SMOOTH_SCALES, 0, activation.homogeneous() ? 1 : SMOOTH_SCALES.length)
                .boxed()
                .flatMap(scale -> Arrays.stream(BIASES).mapToObj(bias -> bend(index, z, scale, bias)))
                .filter(addition -> Double.isFinite(addition.worth()))
                .max(Comparator.comparingDouble(Addition::worth));
    }

    /** Regresses the scores on the part of g(scale · (z + bias)) that no line in z explains, where z has variance 1. */
    private Addition bend(IndexTerm index, double[] z, double scale, double bias) {
        double[] bend = new ScaledLink(activation.link(), 1, scale, scale * bias).values(z);
        double meanIndex = Statistics.mean(z);
        double meanBend = Statistics.mean(bend);
        double slope = Dense.dot(bend, z) / z.length - meanBend * meanIndex;
        double level = meanBend - slope * meanIndex;
        double whole = Dense.dot(bend, bend);
        for (int i = 0; i < z.length; i++) {
            bend[i] -= level + slope * z[i];
        }
        double size = Dense.dot(bend, bend);
        double along = Dense.dot(bend, scores);
        double amplitude = size > 1e-4 * whole ? along / (size * meanCurvature) : Double.NaN;
        IndexTerm neuron =
                activation.neuron(index.support(), Dense.scaled(index.weights(), scale), scale * bias, amplitude);
        return new Addition(neuron, index, -amplitude * slope, -amplitude * level, amplitude * along);
    }
}
