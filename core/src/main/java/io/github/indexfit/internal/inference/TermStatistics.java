package io.github.indexfit.internal.inference;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Pass;
import io.github.indexfit.internal.data.RowHash;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.feature.Features;
import io.github.indexfit.internal.likelihood.Likelihood;
import io.github.indexfit.internal.likelihood.Output;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.model.Scores;
import io.github.indexfit.internal.solve.Workspace;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.kernels.Kernels;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A model's scores on some rows, with each term's range, variance and mean effect, from one pass. */
public final class TermStatistics implements Serializable {
    private static final long serialVersionUID = 1L;

    /** The gradients of a model that is not plain come from a seeded share of a long table, which these operations pay for. */
    private static final double SLOPE_OPERATIONS = 1e9;

    private static final double LEAST_SLOPE_ROWS = 20_000;

    private final MetricSums tally = new MetricSums();
    private final TermSums[] terms;
    /** For each output, Σ weight · ∂μ/∂x for each feature; empty for a plain model, where the terms' own slopes give that. */
    private final double[][] slopes;

    private double weight;
    private double slopeWeight;
    private double pearson;
    private double logNormaliser;

    private static final class TermSums implements Serializable {
        private static final long serialVersionUID = 1L;

        final double[] lowest;
        final double[] highest;
        double mean;
        double squares;

        /** For each output, Σ weight · ∂μ/∂z. */
        final double[] effects;

        TermSums(int indices, int outputs) {
            effects = new double[outputs];
            lowest = Dense.filled(indices, Double.POSITIVE_INFINITY);
            highest = Dense.filled(indices, Double.NEGATIVE_INFINITY);
        }

        void reach(int index, double low, double high) {
            lowest[index] = Math.min(lowest[index], low);
            highest[index] = Math.max(highest[index], high);
        }
    }

    private TermStatistics(Predictor model, int outputs) {
        slopes = new double[outputs][0];
        terms = model.terms().stream()
                .map(term -> new TermSums(term.curve().indices(), outputs))
                .toArray(TermSums[]::new);
    }

    public static TermStatistics of(Rows rows, Predictor model, Likelihood likelihood) {
        return of(rows, model, likelihood, 1);
    }

    /** With weights that count relative to this mean. */
    public static TermStatistics of(Rows rows, Predictor model, Likelihood likelihood, double meanWeight) {
        double rate = Math.max(LEAST_SLOPE_ROWS, SLOPE_OPERATIONS / model.cost()) / (double) rows.count();
        return rows.run(new Sums(model, likelihood, meanWeight, rate));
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

    /** The mean slope of an output along a term's index. */
    double meanSlope(int term, int output) {
        return terms[term].effects[output] / weight;
    }

    public MetricSums tally() {
        return tally;
    }

    /** The least value of one of a term's indices. */
    public double lowest(int term, int index) {
        return terms[term].lowest[index];
    }

    public double highest(int term, int index) {
        return terms[term].highest[index];
    }

    /** The term's variance over the sum of all terms' variances; 0 if none varies. */
    public double share(int term) {
        double sum = 0;
        for (TermSums sums : terms) {
            sum += sums.squares;
        }
        return sum > 0 ? terms[term].squares / sum : 0;
    }

    /** For each feature, the mean slope of an output along it. */
    public double[] effects(Predictor model, int width, int output) {
        if (!model.isPlain()) {
            return Dense.scaled(Arrays.copyOf(slopes[output], width), slopeWeight > 0 ? 1 / slopeWeight : 0);
        }
        double[] effects = new double[width];
        for (int j = 0; j < terms.length; j++) {
            IndexTerm term = model.terms().get(j);
            for (int k = 0; k < term.support().length; k++) {
                effects[term.support()[k]] += term.weights()[k] * meanSlope(j, output);
            }
        }
        return effects;
    }

    private record Sums(Predictor model, Likelihood likelihood, double meanWeight, double slopeRate)
            implements Pass<TermStatistics> {
        @Override
        public TermStatistics start() {
            return new TermStatistics(model, likelihood.outputs().size());
        }

        @Override
        public void add(TermStatistics statistics, Block block) {
            for (int from = 0; from < block.rows(); from += Workspace.ROWS) {
                int count = Math.min(Workspace.ROWS, block.rows() - from);
                Workspace chunk = Workspace.of(model, block, from, count);
                addRanges(statistics, chunk, block, from, count);
                double[] eta = Arrays.copyOf(chunk.eta, count * model.predictors());
                statistics.tally.add(likelihood, block, from, count, eta);
                List<Output> outputs = likelihood.outputs();
                for (int o = 0; o < outputs.size(); o++) {
                    addSlopes(statistics, chunk, o, outputs.get(o).meanSlopes(eta), block, from);
                }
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

        private void addRanges(TermStatistics statistics, Workspace chunk, Block block, int from, int count) {
            for (int j = 0; j < statistics.terms.length; j++) {
                for (int m = 0; m < statistics.terms[j].lowest.length; m++) {
                    for (int i = 0; i < count; i++) {
                        if (block.weight(from + i) > 0) {
                            double index = chunk.index(j)[m * count + i];
                            statistics.terms[j].reach(m, index, index);
                        }
                    }
                }
            }
        }

        private void addSlopes(
                TermStatistics statistics, Workspace chunk, int output, double[] gains, Block block, int from) {
            int count = gains.length / model.predictors();
            for (int j = 0; j < statistics.terms.length; j++) {
                double[] loaded = model.terms().get(j).loaded(gains, count);
                for (int i = 0; i < count; i++) {
                    double weight = block.weight(from + i);
                    statistics.terms[j].effects[output] += weight > 0 ? weight * loaded[i] * chunk.slope(j)[i] : 0;
                }
            }
            if (!model.isPlain()) {
                addGradients(statistics, output, gains, block, from);
            }
        }

        private void addGradients(TermStatistics statistics, int output, double[] gains, Block block, int from) {
            int count = gains.length / model.predictors();
            int[] chosen = IntStream.range(from, from + count)
                    .filter(i -> block.weight(i) > 0 && RowHash.uniform(0, block.firstRow() + i) < slopeRate)
                    .toArray();
            if (chosen.length == 0) {
                return;
            }
            Block rows = block.select(chosen, chosen.length, 0);
            int width = rows.width();
            double[] own = new double[model.predictors() * chosen.length];
            Arrays.setAll(own, at -> gains[at / chosen.length * count + chosen[at % chosen.length] - from]);
            double[] gradients =
                    model.combined(own, one -> one.gradients(Features.of(rows), rows.rows(), Dense.range(width)));
            statistics.slopes[output] = Arrays.copyOf(statistics.slopes[output], width);
            for (int i = 0; i < chosen.length; i++) {
                Kernels.get().axpy(rows.weight(i), gradients, i * width, statistics.slopes[output], 0, width);
                statistics.slopeWeight += output == 0 ? rows.weight(i) : 0;
            }
        }

        private void addRow(TermStatistics statistics, Workspace chunk, int i, double y, double weight, double copies) {

            statistics.weight += weight;
            if (model.predictors() == 1) {
                double mean = likelihood.mean(chunk.eta[i]);
                double residual = (y - mean) / likelihood.spread(mean);
                statistics.pearson += weight / meanWeight * residual * residual;
            }
            statistics.logNormaliser += copies * likelihood.logNormaliser(y, weight / copies / meanWeight);
            for (int j = 0; j < statistics.terms.length; j++) {
                TermSums sums = statistics.terms[j];
                double value = chunk.value(j)[i];
                double change = value - sums.mean;
                sums.mean += change * weight / statistics.weight;
                sums.squares += weight * change * (value - sums.mean);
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
                Kernels.get().axpy(1, other.effects, 0, sums.effects, 0, sums.effects.length);
                for (int m = 0; m < other.lowest.length; m++) {
                    sums.reach(m, other.lowest[m], other.highest[m]);
                }
            }
            for (int o = 0; o < later.slopes.length; o++) {
                statistics.slopes[o] = Arrays.copyOf(
                        statistics.slopes[o], Math.max(statistics.slopes[o].length, later.slopes[o].length));
                Kernels.get().axpy(1, later.slopes[o], 0, statistics.slopes[o], 0, later.slopes[o].length);
            }
            statistics.weight += later.weight;
            statistics.slopeWeight += later.slopeWeight;
            statistics.pearson += later.pearson;
            statistics.logNormaliser += later.logNormaliser;
        }
    }
}
