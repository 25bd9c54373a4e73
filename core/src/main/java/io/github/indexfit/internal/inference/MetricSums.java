package io.github.indexfit.internal.inference;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Pass;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.likelihood.Likelihood;
import io.github.indexfit.internal.likelihood.Output;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.model.Scores;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.kernels.Kernels;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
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
    private double hits;
    private final SpikeInformation information = new SpikeInformation();
    private long misclassified;

    /** For several outputs, the sums of each, and for classes the weight of each pair of an actual and a predicted one. */
    private final List<MetricSums> outputs = new ArrayList<>();

    private double[] confusion = {};

    /** Null until there is a row. */
    private @Nullable Likelihood likelihood;

    /** One pass. */
    public static MetricSums of(Rows rows, Predictor model, Likelihood likelihood) {
        return rows.run(new Sums(model, likelihood));
    }

    /** Adds the {@code count} rows of a block from row {@code from}, whose η starts at index 0 and ends with the array. */
    void add(Likelihood likelihood, Block block, int from, int count, double[] eta) {
        if (likelihood.predictors() > 1) {
            addSeveral(likelihood, count == block.rows() ? block : block.slice(from, count), eta);
            return;
        }
        for (int i = 0; i < count; i++) {
            if (block.weight(from + i) > 0) {
                add(
                        likelihood,
                        block.y()[from + i],
                        eta[i],
                        block.offset(from + i),
                        block.weight(from + i),
                        block.count(from + i));
            }
        }
    }

    private void addSeveral(Likelihood likelihood, Block block, double[] eta) {
        this.likelihood = likelihood;
        List<double[]> predictors = new ArrayList<>();
        for (Output output : likelihood.outputs()) {
            double[] own = output.predictor(eta);
            output(predictors.size()).add(output.likelihood(), output.labelled(block), 0, block.rows(), own);
            predictors.add(own);
        }
        int classes = likelihood.range().classes();
        confusion = Arrays.copyOf(confusion, classes * classes);
        for (int i = 0; i < block.rows(); i++) {
            double rowWeight = block.weight(i);
            if (rowWeight > 0) {
                rows += block.count(i);
                weight += rowWeight;
                deviance += rowWeight * likelihood.loss(block, i, eta, i, block.rows());
                if (classes > 0) {
                    addClass((int) block.y()[i], Output.likeliest(predictors, i), classes, rowWeight);
                }
            }
        }
    }

    private void addClass(int actual, int predicted, int classes, double rowWeight) {
        confusion[actual * classes + predicted] += rowWeight;
        hits += actual == predicted ? rowWeight : 0;
        misclassified += actual == predicted ? 0 : 1;
    }

    private MetricSums output(int o) {
        if (o == outputs.size()) {
            outputs.add(new MetricSums());
        }
        return outputs.get(o);
    }

    /** Adds {@code count} equal rows, whose weights sum to {@code rowWeight}. η includes the offset. */
    void add(Likelihood likelihood, double y, double eta, double offset, double rowWeight, double count) {
        if (likelihood.scoresInBits()) {
            information.add(y, eta, likelihood.mean(eta), offset, rowWeight);
        }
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
        hits += error <= 0 ? rowWeight : 0;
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
        hits += other.hits;
        for (int o = 0; o < other.outputs.size(); o++) {
            output(o).merge(other.output(o));
        }
        confusion = Arrays.copyOf(confusion, other.confusion.length);
        Kernels.get().axpy(1, other.confusion, 0, confusion, 0, confusion.length);
        information.merge(other.information);
        likelihood = other.likelihood;
        misclassified += other.misclassified;
    }

    /** Whether every outcome is the likeliest one. */
    public boolean separates() {
        return misclassified == 0;
    }

    /** Of three or more classes, those that occur and are told from all the others without error. */
    public IntStream separatedClasses() {
        return IntStream.range(0, confusion.length > 0 ? outputs.size() : 0)
                .filter(c -> outputs.get(c).labelMean > 0 && outputs.get(c).separates());
    }

    /** The scores, for labels that were divided by {@code unit}. */
    public Scores scores(double unit) {
        double mean = (likelihood == null ? 1 : likelihood.lossUnit(unit)) * deviance / weight;
        if (likelihood != null && !likelihood.predictsMean()) {
            return new Scores(
                    (long) rows,
                    Double.NaN,
                    Double.NaN,
                    Double.NaN,
                    mean,
                    hits / weight,
                    Double.NaN,
                    List.of(),
                    Scores.NO_CLASSES);
        }
        if (!outputs.isEmpty()) {
            List<Scores> each = outputs.stream().map(sums -> sums.scores(1)).toList();
            boolean classes = confusion.length > 0;
            double r2 = each.stream()
                    .mapToDouble(Scores::r2)
                    .filter(Double::isFinite)
                    .average()
                    .orElse(Double.NaN);
            return new Scores(
                    (long) rows,
                    r2,
                    Double.NaN,
                    Double.NaN,
                    mean,
                    classes ? hits / weight : Double.NaN,
                    Double.NaN,
                    each,
                    classes ? Dense.scaled(confusion, rows / weight) : Scores.NO_CLASSES);
        }
        double r2 = labelSquares > 0 ? 1 - squaredError / labelSquares : Double.NaN;
        return new Scores(
                (long) rows,
                r2,
                unit * Math.sqrt(squaredError / weight),
                unit * absoluteError / weight,
                mean,
                Double.NaN,
                information.bitsPerSpike(),
                List.of(),
                Scores.NO_CLASSES);
    }

    private record Sums(Predictor model, Likelihood likelihood) implements Pass<MetricSums> {
        @Override
        public MetricSums start() {
            return new MetricSums();
        }

        @Override
        public void add(MetricSums tally, Block block) {
            tally.add(likelihood, block, 0, block.rows(), model.evaluate(block));
        }

        @Override
        public void merge(MetricSums tally, MetricSums later) {
            tally.merge(later);
        }
    }
}
