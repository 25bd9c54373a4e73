package io.github.indexfit.internal.search.start;

import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.Workers;
import io.github.indexfit.internal.expression.Expression;
import io.github.indexfit.internal.feature.Occupancy;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.propagation.Gram;
import io.github.indexfit.internal.propagation.IterativeGram;
import io.github.indexfit.internal.propagation.Propagation;
import io.github.indexfit.internal.propagation.Tactic;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.sample.Sampler;
import io.github.indexfit.internal.search.Stage;
import io.github.indexfit.internal.search.Threshold;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Predictor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** Starts from {@link Propagation} under a given link, which finds a direction from far fewer rows than least squares. */
public final class ExpectationPropagation {
    /** The products with the rows that a step takes when no matrix is formed. */
    private static final int ITERATIVE_PRODUCTS = 20;

    private final Residuals residuals;
    private final FeatureMap map;
    private final Gram gram;
    private final List<LinkChannel> channels;

    /** The steps that one generator may take, after its first run. */
    private final double affordableSteps;

    /** The prior is on the features themselves: on whitened ones, phase retrieval would need 40% more rows. */
    ExpectationPropagation(Residuals residuals) {
        this.residuals = residuals;
        map = new FeatureMap(residuals.rotated ? residuals.centred : residuals.white);
        gram = residuals.rotated ? map.factoredGram() : new IterativeGram(map, new SplittableRandom(residuals.seed));
        channels = residuals.channels();
        double product = map.rows() * Occupancy.of(map.sample()).rowCost();
        affordableSteps = Threshold.LAST_RESORT_BUDGET.get() / (product * (residuals.rotated ? 2 : ITERATIVE_PRODUCTS));
    }

    /** Propagation from a random guess, when rows are so scarce that the moments seldom suffice. */
    public static StartGenerator fromScratch(Tactic tactic) {
        return residuals -> {
            boolean scarce = residuals.white.size() < Threshold.SCARCE_ROWS.get() * residuals.white.width();
            if (!scarce || residuals.matches.isEmpty() || !(tactic.isCalibrated() || residuals.stage == Stage.WHOLE)) {
                return List.of();
            }
            double[] guess = Dense.gaussian(residuals.white.width(), new SplittableRandom(residuals.seed));
            return residuals.propagation().propagated(List.of(Start.of("random guess", guess)), tactic);
        };
    }

    /** Propagation alone, on one thread: the unit direction of its best run, or zeros if none finds anything. */
    public static double[] direction(Rows rows, Expression link, long seed) {
        Sample sample = Sampler.draw(rows, rows.count(), Sampler.Size.SMALL, seed, Workers.of(1));
        Residuals residuals = new Residuals(sample, Loss.squared(), new GivenLink(link), Stage.WHOLE, seed);
        return Stream.of(fromScratch(Tactic.QUICK), fromScratch(Tactic.RESTLESS), of(Generators::inverted))
                .flatMap(generator -> generator.starts(residuals).stream())
                .max(Comparator.comparingDouble(
                        start -> residuals.propagation().agreement(Objects.requireNonNull(start.model()))))
                .map(start -> Dense.unit(residuals.whitening.restore(start.direction())))
                .orElse(new double[rows.width()]);
    }

    /** The starts so far, propagated. */
    public static List<Start> ofEarlier(Residuals residuals) {
        return of(same -> List.copyOf(same.offered)).starts(residuals);
    }

    /** A generator's starts, each propagated until one settles. Without a given link, they stay as they are. */
    public static StartGenerator of(StartGenerator generator) {
        Tactic tactic = new Tactic(
                Threshold.PROPAGATION_TRUST.get(),
                Threshold.PROPAGATION_DAMPING.get(),
                1,
                Threshold.PROPAGATION_PATIENCE.count());
        return residuals -> {
            List<Start> starts = generator.starts(residuals);
            return residuals.matches.isEmpty()
                    ? starts
                    : residuals.propagation().propagated(starts, tactic);
        };
    }

    private List<Start> propagated(List<Start> starts, Tactic tactic) {
        List<Start> found = new ArrayList<>();
        int steps = 0;
        for (LinkChannel first : channels) {
            for (Start start : starts) {
                LinkChannel channel = first.copyFor(tactic);
                Propagation run =
                        new Propagation(map, gram, channel, residuals.white.project(start.direction()), tactic);
                boolean going = true;
                while (going) {
                    steps++;
                    going = run.step() && run.variance() > Threshold.PROPAGATION_END.get();
                }
                if (run.variance() < Threshold.PROPAGATION_TRUST.get()) {
                    Predictor model = model(run, channel);
                    double[] direction = Dense.unit(model.terms().get(0).weights());
                    found.add(new Start(start.name() + ", propagated", direction, false, model));
                    // Propagation can be sure of a wrong index, so the labels must follow the link along it too.
                    if (run.variance() <= Threshold.PROPAGATION_SURE.get()
                            && agreement(model) > Threshold.DISTINCT.get()) {
                        return found;
                    }
                }
                if (steps > affordableSteps) {
                    return found;
                }
            }
        }
        return found;
    }

    /** The run's model on the whitened features. */
    private Predictor model(Propagation run, LinkChannel channel) {
        double[] weights = Arrays.copyOf(run.weights(), map.columns() - 1);
        double[] whitened =
                residuals.rotated ? residuals.whitening.along(map.sample().project(weights)) : weights;
        return Objects.requireNonNull(residuals.link).model(channel, whitened, run.weights()[weights.length]);
    }

    /** The rank correlation of a model's predictions with the labels. */
    private double agreement(Predictor model) {
        IndexTerm term = model.terms().get(0);
        return Statistics.correlation(
                Statistics.ranks(term.curve().values(residuals.white.index(term))), residuals.ranks);
    }
}
