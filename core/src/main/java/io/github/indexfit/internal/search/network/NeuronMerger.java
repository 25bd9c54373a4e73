package io.github.indexfit.internal.search.network;

import io.github.indexfit.internal.linalg.Cholesky;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Supports;
import io.github.indexfit.internal.search.Threshold;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.kernels.Kernels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Takes neurons out of a network, handing what each did to the linear part and to the neuron most like it. */
public final class NeuronMerger {
    private final Activation activation;
    private final Fit fit;
    private final List<double[]> indices = new ArrayList<>();
    private final List<double[]> values = new ArrayList<>();

    /** Neuron j's output as level + slope · (its index) + share · (its twin's output), and the variance left over. */
    public record Plan(int neuron, int twin, double level, double slope, double share, double left, double variance) {}

    public NeuronMerger(Activation activation, Sample some, Fit fit) {
        this.activation = activation;
        this.fit = fit;
        for (IndexTerm term : fit.terms()) {
            double[] index = some.index(term);
            indices.add(centred(index));
            values.add(centred(term.curve().values(index)));
        }
    }

    /** The values less their mean, followed by that mean. */
    private static double[] centred(double[] values) {
        double mean = Statistics.mean(values);
        double[] centred = new double[values.length + 1];
        Arrays.setAll(centred, i -> i < values.length ? values[i] - mean : mean);
        return centred;
    }

    private static double covariance(double[] a, double[] b) {
        return Kernels.get().dot(a, 0, b, 0, a.length - 1) / (a.length - 1);
    }

    /** The best plan for each neuron, the one that loses least first. */
    public List<Plan> plans() {
        return IntStream.range(1, indices.size())
                .mapToObj(j -> IntStream.range(0, indices.size())
                        .filter(twin -> twin != j)
                        .mapToObj(twin -> plan(j, twin))
                        .min(Comparator.comparingDouble(Plan::left))
                        .orElseThrow())
                .sorted(Comparator.comparingDouble(Plan::left))
                .toList();
    }

    /** The least-squares plan with this twin, where the linear part stands for none. */
    public Plan plan(int j, int twin) {
        double[] z = indices.get(j);
        double[] own = values.get(j);
        double[] other = twin == Networks.LINE ? new double[z.length] : values.get(twin);
        double cross = covariance(z, other);
        double[] matrix = {covariance(z, z), cross, cross, covariance(other, other)};
        double[] right = {covariance(z, own), covariance(other, own)};
        double[] by = new Cholesky(matrix, 2, 1e-3).solve(right);
        int mean = z.length - 1;
        double level = own[mean] - by[0] * z[mean] - by[1] * other[mean];
        double variance = covariance(own, own);
        return new Plan(j, twin, level, by[0], by[1], variance - Dense.dot(by, right), variance);
    }

    /** The network without the plan's neuron, whose features become free in its twin and in the linear part. */
    public Fit apply(Plan plan) {
        IndexTerm neuron = fit.term(plan.neuron());
        Fit merged = Networks.plusLine(fit, plan.slope(), neuron, plan.level());
        if (plan.twin() != Networks.LINE) {
            merged = merged.withTerm(plan.twin(), activation.times(fit.term(plan.twin()), 1 + plan.share()));
            merged = Supports.freeing(merged, plan.twin(), neuron.support());
        }
        return merged.without(plan.neuron());
    }

    /** The network without the neurons that a twin can replace, merged away one at a time. */
    public static Fit withoutTwins(Activation activation, Sample some, Fit start) {
        NeuronMerger merger = new NeuronMerger(activation, some, start);
        for (Plan plan : merger.plans()) {
            if (plan.left() <= Threshold.TWIN_LOSS.get() * plan.variance()) {
                return withoutTwins(activation, some, merger.apply(plan));
            }
        }
        return start;
    }
}
