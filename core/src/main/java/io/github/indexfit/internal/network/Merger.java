package io.github.indexfit.internal.network;

import io.github.indexfit.internal.linalg.Cholesky;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Refiner;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.term.IndexTerm;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Takes neurons out of a network, handing what each did to the linear part and to the neuron most like it. */
final class Merger {
    private static final int ENOUGH_ROWS = 600;

    /** A twin whose index correlates less than this takes nothing over. */
    private static final double RELATED = 0.5;

    private final Activation activation;
    private final Sample some;
    private final List<double[]> indices = new ArrayList<>();
    private final List<double[]> values = new ArrayList<>();
    private final Fit fit;

    Merger(Activation activation, Sample sample, Fit fit) {
        this.activation = activation;
        this.fit = fit;
        some = sample.first(ENOUGH_ROWS);
        for (IndexTerm term : fit.terms()) {
            double[] index = some.index(term);
            indices.add(index);
            values.add(Refiner.values(term.curve(), index));
        }
    }

    /** Neuron j's output as level + slope · (its index) + share · (its twin's output), and the variance left over. */
    record Plan(int neuron, int twin, double level, double slope, double share, double left, double variance) {}

    /** A plan for each neuron, the one that loses least first. */
    List<Plan> plans() {
        List<double[]> standard = new ArrayList<>();
        for (double[] index : indices) {
            double mean = Statistics.mean(index);
            double[] centred = new double[index.length];
            Arrays.setAll(centred, i -> index[i] - mean);
            standard.add(Dense.unit(centred));
        }
        List<Plan> plans = new ArrayList<>();
        for (int j = 1; j < indices.size(); j++) {
            Plan best = plan(j, Network.LINE);
            for (int twin = 1; twin < indices.size(); twin++) {
                if (twin != j && Math.abs(Dense.dot(standard.get(j), standard.get(twin))) > RELATED) {
                    Plan plan = plan(j, twin);
                    best = plan.left() < best.left() ? plan : best;
                }
            }
            plans.add(best);
        }
        plans.sort(Comparator.comparingDouble(Plan::left));
        return plans;
    }

    /** The least-squares plan with this twin, where the linear part stands for none. */
    Plan plan(int j, int twin) {
        double[] z = indices.get(j);
        double[] own = values.get(j);
        double[] other = twin == Network.LINE ? new double[z.length] : values.get(twin);
        double cross = Statistics.covariance(z, other);
        double[] matrix = {Statistics.covariance(z, z), cross, cross, Statistics.covariance(other, other)};
        double[] right = {Statistics.covariance(z, own), Statistics.covariance(other, own)};
        double[] by = new Cholesky(matrix, 2, 1e-3).solve(right);
        double variance = Statistics.covariance(own, own);
        double level = Statistics.mean(own) - by[0] * Statistics.mean(z) - by[1] * Statistics.mean(other);
        return new Plan(j, twin, level, by[0], by[1], variance - by[0] * right[0] - by[1] * right[1], variance);
    }

    /** The network without the plan's neuron, whose features become free in its twin and in the linear part. */
    Fit apply(Plan plan) {
        IndexTerm neuron = fit.term(plan.neuron());
        Fit merged = Network.plusLine(fit, plan.slope(), neuron, plan.level());
        if (plan.twin() != Network.LINE) {
            merged = merged.withTerm(plan.twin(), activation.times(fit.term(plan.twin()), 1 + plan.share()));
            merged = Network.freeing(merged, plan.twin(), neuron.support());
        }
        return merged.without(plan.neuron());
    }

    /** The network without its spare neurons, merged away one at a time. */
    static Fit without(Activation activation, Sample sample, Fit start, Predicate<Plan> spare) {
        Fit fit = start;
        while (true) {
            Merger merger = new Merger(activation, sample, fit);
            Optional<Plan> plan = merger.plans().stream().filter(spare).findFirst();
            if (plan.isEmpty()) {
                return fit;
            }
            fit = merger.apply(plan.get());
        }
    }
}
