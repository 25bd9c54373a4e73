package io.github.indexfit.internal.ensemble;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.likelihood.Likelihood;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Problem;
import io.github.indexfit.internal.solve.Evaluation;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.kernels.Kernels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Weighs models by their loss on rows that they never saw. */
final class Stacking {
    /** The votes that a model starts with if it is not clearly worse than the best. They hold the weights near equal. */
    private static final int FIRST_VOTES = 2;

    private static final int FREE_VOTES = 10;

    /** A model with this many times the best one's loss gets no vote. It could help only on the few rows that the best one missed. */
    private static final double FAR_BEHIND = 4;

    private final Likelihood likelihood;
    private final double designEffect;
    private final List<Block> responses;

    /** Each model's η on those rows, set after set. */
    private final List<double[]> etas;

    /** Needs each model's predictor for each set of rows. */
    Stacking(List<Sample> rows, List<List<Predictor>> models, Loss loss) {
        likelihood = loss.likelihood();
        designEffect = loss.designEffect();
        responses = rows.stream().map(Sample::responses).toList();
        etas = models.stream()
                .map(own -> IntStream.range(0, rows.size())
                        .boxed()
                        .flatMapToDouble(s -> Arrays.stream(rows.get(s).predictor(own.get(s))))
                        .toArray())
                .toList();
    }

    /** Σ weights[m] · models[m], with a member for each summand. */
    static Predictor mean(List<Predictor> models, double[] weights) {
        double[] intercepts = new double[models.get(0).predictors()];
        List<Predictor> members = new ArrayList<>();
        for (int m = 0; m < weights.length; m++) {
            for (Predictor summand :
                    weights[m] > 0 ? models.get(m).times(weights[m]).summands() : List.<Predictor>of()) {
                Kernels.get().axpy(1, summand.intercepts(), 0, intercepts, 0, intercepts.length);
                if (!summand.terms().isEmpty()) {
                    members.add(summand.withIntercepts(new double[intercepts.length]));
                }
            }
        }
        return new Predictor(intercepts, List.of()).withMembers(members);
    }

    /** The loss of a model for each split, on the splits' scoring rows. */
    static double total(List<Problem.Split> splits, List<Predictor> models, Loss loss) {
        return IntStream.range(0, splits.size())
                .mapToDouble(s -> Evaluation.of(splits.get(s).scoring(), models.get(s), loss)
                        .total())
                .sum();
    }

    /** Weights that add up to 1, by Caruana's selection: each further vote goes to the model that helps the mean most. */
    double[] weights() {
        double[] totals = IntStream.range(0, etas.size())
                .mapToDouble(m -> -total(alone(m)))
                .toArray();
        double[] best = alone(Dense.largest(totals, 1)[0]);
        double[] votes = best.clone();
        double limit = FAR_BEHIND * total(best);
        int[] eligible = IntStream.range(0, votes.length)
                .filter(m -> best[m] > 0 || -totals[m] < limit)
                .toArray();
        Arrays.stream(eligible).forEach(m -> votes[m] = best[m] > 0 || isClose(alone(m), best) ? FIRST_VOTES : 0);
        Arrays.fill(totals, Double.NEGATIVE_INFINITY);
        for (int vote = 0; vote < FREE_VOTES; vote++) {
            for (int m : eligible) {
                votes[m]++;
                totals[m] = -total(votes);
                votes[m]--;
            }
            votes[Dense.largest(totals, 1)[0]]++;
        }
        return Dense.scaled(votes, 1 / Arrays.stream(votes).sum());
    }

    /** The weights of one model alone. */
    double[] alone(int model) {
        double[] weights = new double[etas.size()];
        weights[model] = 1;
        return weights;
    }

    /** The mean loss of a row, under weights of any sum. It is infinite if it is not a number. */
    double total(double[] weights) {
        double mean = Statistics.mean(losses(weights));
        return Double.isNaN(mean) ? Double.POSITIVE_INFINITY : mean;
    }

    /** Whether the loss under some weights exceeds that under others by less than two standard errors. */
    boolean isClose(double[] weights, double[] others) {
        double[] changes = losses(weights);
        Kernels.get().axpy(-1, losses(others), 0, changes, 0, changes.length);
        double mean = Statistics.mean(changes);
        return mean <= 2 * Statistics.deviation(changes) * Math.sqrt(designEffect / changes.length);
    }

    private double[] losses(double[] weights) {
        double sum = Arrays.stream(weights).sum();
        double[] eta = new double[etas.get(0).length];
        for (int m = 0; m < weights.length; m++) {
            if (weights[m] > 0) {
                Kernels.get().axpy(weights[m] / sum, etas.get(m), 0, eta, 0, eta.length);
            }
        }
        double[] losses = new double[eta.length / likelihood.predictors()];
        int first = 0;
        for (Block rows : responses) {
            for (int i = 0; i < rows.rows(); i++) {
                losses[first + i] = rows.weight(i)
                        * likelihood.loss(rows, i, eta, first * likelihood.predictors() + i, rows.rows());
            }
            first += rows.rows();
        }
        return losses;
    }
}
