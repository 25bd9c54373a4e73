package io.github.indexfit.internal.inference;

import io.github.indexfit.Family;
import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Pass;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.model.Families;
import io.github.indexfit.internal.model.RidgeSum;
import io.github.indexfit.internal.model.Scores;
import java.io.Serializable;

/** The running sums behind {@link Scores}. Rows of weight 0 do not count. */
public final class Tally implements Serializable {
    private static final long serialVersionUID = 1L;

    private long rows;
    private double weight;
    private double labelMean;
    private double labelSquares;
    private double squaredError;
    private double absoluteError;
    private double deviance;
    private long misclassified;

    /** One pass. */
    public static Tally of(Rows rows, RidgeSum model, Family family) {
        return rows.run(new Sums(model, family));
    }

    void add(Family family, double y, double eta, double rowWeight) {
        double error = y - Families.mean(family, eta);
        rows++;
        weight += rowWeight;
        double change = y - labelMean;
        labelMean += change * rowWeight / weight;
        labelSquares += rowWeight * change * (y - labelMean);
        squaredError += rowWeight * error * error;
        absoluteError += rowWeight * Math.abs(error);
        deviance += rowWeight * Families.deviance(family, y, eta);
        misclassified += Math.abs(error) >= 0.5 ? 1 : 0;
    }

    /** Adds other rows' sums into these. */
    public void merge(Tally other) {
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
        misclassified += other.misclassified;
    }

    /** Whether every yes/no outcome lies on its own side of a probability of one half. */
    public boolean separates() {
        return misclassified == 0;
    }

    /** The scores, for labels that were divided by {@code unit}. */
    public Scores scores(double unit) {
        double r2 = labelSquares > 0 ? 1 - squaredError / labelSquares : Double.NaN;
        return new Scores(
                rows,
                r2,
                unit * Math.sqrt(squaredError / weight),
                unit * absoluteError / weight,
                unit * unit * deviance / weight);
    }

    private record Sums(RidgeSum model, Family family) implements Pass<Tally> {
        @Override
        public Tally start() {
            return new Tally();
        }

        @Override
        public void add(Tally tally, Block block) {
            double[] eta = new double[block.rows()];
            model.evaluate(block.x(), block.rows(), block.width(), eta);
            for (int i = 0; i < eta.length; i++) {
                if (block.weight(i) > 0) {
                    tally.add(family, block.y()[i], eta[i] + block.offset(i), block.weight(i));
                }
            }
        }

        @Override
        public void merge(Tally tally, Tally later) {
            tally.merge(later);
        }
    }
}
