package io.github.indexfit.internal.inference;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Pass;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.likelihood.Likelihood;
import io.github.indexfit.internal.model.Scores;
import io.github.indexfit.internal.solve.Workspace;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Predictor;
import java.io.Serializable;

/** A model's scores on some rows, with each term's range, variance and mean effect, from one pass. */
public final class TermStatistics implements Serializable {
    private static final long serialVersionUID = 1L;

    private final MetricSums tally = new MetricSums();
    private final TermSums[] terms;
    private double weight;
    private double pearson;
    private double logNormaliser;

    private static final class TermSums implements Serializable {
        private static final long serialVersionUID = 1L;

        double lowest = Double.POSITIVE_INFINITY;
        double highest = Double.NEGATIVE_INFINITY;
        double mean;
        double squares;
        double effect;
    }

    private TermStatistics(int count) {
        terms = new TermSums[count];
        java.util.Arrays.setAll(terms, j -> new TermSums());
    }

    public static TermStatistics of(Rows rows, Predictor model, Likelihood likelihood) {
        return of(rows, model, likelihood, 1);
    }

    /** With weights that count relative to this mean. */
    public static TermStatistics of(Rows rows, Predictor model, Likelihood likelihood, double meanWeight) {
        return rows.run(new Sums(model, likelihood, meanWeight));
    }

    /** Σ weight · (y − μ)² / V(μ), with weights of mean 1. */
    public double pearson() {
        return pearson;
    }

    /** With weights of mean 1. */
    public double logLikelihood(Likelihood likelihood) {
        Scores scores = tally.scores(1);
        return likelihood.logLikelihood(scores.deviance() * (double) scores.rows(), (double) scores.rows())
                + logNormaliser;
    }

    /** The mean of h′(η) g′(z). */
    double meanSlope(int term) {
        return terms[term].effect / weight;
    }

    public MetricSums tally() {
        return tally;
    }

    public double lowest(int term) {
        return terms[term].lowest;
    }

    public double highest(int term) {
        return terms[term].highest;
    }

    /** The term's variance over the sum of all terms' variances; 0 if none varies. */
    public double share(int term) {
        double sum = 0;
        for (TermSums sums : terms) {
            sum += sums.squares;
        }
        return sum > 0 ? terms[term].squares / sum : 0;
    }

    /** For each feature, the mean of ∂h(η)/∂x = Σ h′(η) g′(z) w. */
    public double[] effects(Predictor model, int width) {
        double[] effects = new double[width];
        for (int j = 0; j < terms.length; j++) {
            IndexTerm term = model.terms().get(j);
            for (int k = 0; k < term.support().length; k++) {
                effects[term.support()[k]] += term.weights()[k] * meanSlope(j);
            }
        }
        return effects;
    }

    private record Sums(Predictor model, Likelihood likelihood, double meanWeight) implements Pass<TermStatistics> {
        @Override
        public TermStatistics start() {
            return new TermStatistics(model.terms().size());
        }

        @Override
        public void add(TermStatistics statistics, Block block) {
            for (int from = 0; from < block.rows(); from += Workspace.ROWS) {
                int count = Math.min(Workspace.ROWS, block.rows() - from);
                Workspace chunk = Workspace.of(model, block, from, count);
                for (int i = 0; i < count; i++) {
                    if (block.weight(from + i) > 0) {
                        addRow(
                                statistics,
                                chunk,
                                i,
                                block.y()[from + i],
                                block.weight(from + i),
                                block.count(from + i));
                    }
                }
            }
        }

        private void addRow(TermStatistics statistics, Workspace chunk, int i, double y, double weight, double copies) {
            statistics.tally.add(likelihood, y, chunk.eta[i], weight);
            statistics.weight += weight;
            double mean = likelihood.mean(chunk.eta[i]);
            double residual = (y - mean) / likelihood.spread(mean);
            statistics.pearson += weight / meanWeight * residual * residual;
            statistics.logNormaliser += copies * likelihood.logNormaliser(y, weight / copies / meanWeight);
            double gain = likelihood.inverseLink().slope(mean);
            for (int j = 0; j < statistics.terms.length; j++) {
                TermSums sums = statistics.terms[j];
                double value = chunk.value(j)[i];
                double change = value - sums.mean;
                sums.mean += change * weight / statistics.weight;
                sums.squares += weight * change * (value - sums.mean);
                sums.effect += weight * gain * chunk.slope(j)[i];
                sums.lowest = Math.min(sums.lowest, chunk.index(j)[i]);
                sums.highest = Math.max(sums.highest, chunk.index(j)[i]);
            }
        }

        @Override
        public void merge(TermStatistics statistics, TermStatistics later) {
            statistics.tally.merge(later.tally);
            double share = later.weight > 0 ? later.weight / (statistics.weight + later.weight) : 0;
            for (int j = 0; j < statistics.terms.length; j++) {
                TermSums sums = statistics.terms[j];
                TermSums other = later.terms[j];
                double change = other.mean - sums.mean;
                sums.squares += other.squares + change * change * statistics.weight * share;
                sums.mean += change * share;
                sums.effect += other.effect;
                sums.lowest = Math.min(sums.lowest, other.lowest);
                sums.highest = Math.max(sums.highest, other.highest);
            }
            statistics.weight += later.weight;
            statistics.pearson += later.pearson;
            statistics.logNormaliser += later.logNormaliser;
        }
    }
}
