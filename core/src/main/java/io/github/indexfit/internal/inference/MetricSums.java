package io.github.indexfit.internal.inference;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Pass;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.feature.Features;
import io.github.indexfit.internal.likelihood.Likelihood;
import io.github.indexfit.internal.model.Scores;
import io.github.indexfit.internal.term.Predictor;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** The running sums behind {@link Scores}. Rows of weight 0 do not count. */
public final class MetricSums implements Serializable {
    private static final long serialVersionUID = 1L;

    private double rows;
    private double weight;
    private double labelMean;
    private double labelSquares;
    private double squaredError;
    private double absoluteError;
    private double deviance;
    private double below;
    private long misclassified;

    /** Null until there is a row. */
    private @Nullable Likelihood likelihood;

    /** One pass. */
    public static MetricSums of(Rows rows, Predictor model, Likelihood likelihood) {
        return rows.run(new Sums(model, likelihood));
    }

    void add(Likelihood likelihood, double y, double eta, double rowWeight) {
        add(likelihood, y, eta, rowWeight, 1);
    }

    /** Adds {@code count} equal rows, whose weights sum to {@code rowWeight}. */
    void add(Likelihood likelihood, double y, double eta, double rowWeight, double count) {
        this.likelihood = likelihood;
        double error = y - likelihood.mean(eta);
        rows += count;
        weight += rowWeight;
        double change = y - labelMean;
        labelMean += change * rowWeight / weight;
        labelSquares += rowWeight * change * (y - labelMean);
        squaredError += rowWeight * error * error;
        absoluteError += rowWeight * Math.abs(error);
        deviance += rowWeight * likelihood.scoredLoss(y, eta);
        below += error <= 0 ? rowWeight : 0;
        misclassified += Math.abs(error) >= 0.5 ? 1 : 0;
    }

    /** Adds other rows' sums into these. */
    public void merge(MetricSums other) {
        if (other.rows == 0) {
            return;
        }
        double share = other.weight / (weight + other.weight);
        double change = other.labelMean - labelMean;
        labelSquares += other.labelSquares + change * change * weight * share;
        labelMean += change * share;
        rows += other.rows;
        weight += other.weight;
        squaredError += other.squaredError;
        absoluteError += other.absoluteError;
        deviance += other.deviance;
        below += other.below;
        likelihood = other.likelihood;
        misclassified += other.misclassified;
    }

    /** Whether every yes/no outcome lies on its own side of a probability of one half. */
    public boolean separates() {
        return misclassified == 0;
    }

    /** The scores, for labels that were divided by {@code unit}. */
    public Scores scores(double unit) {
        double mean = (likelihood == null ? 1 : likelihood.lossUnit(unit)) * deviance / weight;
        if (likelihood != null && !likelihood.predictsMean()) {
            return new Scores((long) rows, Double.NaN, Double.NaN, Double.NaN, mean, below / weight);
        }
        double r2 = labelSquares > 0 ? 1 - squaredError / labelSquares : Double.NaN;
        return new Scores(
                (long) rows, r2, unit * Math.sqrt(squaredError / weight), unit * absoluteError / weight, mean);
    }

    private record Sums(Predictor model, Likelihood likelihood) implements Pass<MetricSums> {
        @Override
        public MetricSums start() {
            return new MetricSums();
        }

        @Override
        public void add(MetricSums tally, Block block) {
            double[] eta = new double[block.rows()];
            model.evaluate(Features.of(block), block.rows(), eta);
            for (int i = 0; i < eta.length; i++) {
                if (block.weight(i) > 0) {
                    tally.add(likelihood, block.y()[i], eta[i] + block.offset(i), block.weight(i), block.count(i));
                }
            }
        }

        @Override
        public void merge(MetricSums tally, MetricSums later) {
            tally.merge(later);
        }
    }
}
