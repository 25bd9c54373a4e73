package io.github.indexfit.internal.likelihood;

import io.github.indexfit.Family;
import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.expression.Formula;
import io.github.indexfit.internal.linalg.Dense;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * One of K + 1 classes, where η_k is the log odds of class k + 1 against class 0. The loss is twice the log loss, 2 (log(1
 * + Σ exp η_k) − η_y).
 */
record MultinomialLikelihood(int predictors) implements VectorLikelihood {
    private static final FamilyDescription DESCRIPTION = new FamilyDescription(
            "log odds of %s",
            "the log odds of the classes of %s",
            "probability",
            "odds ratio",
            "Mean deviance",
            FamilyDescription.Score.LOG_LOSS,
            new FamilyDescription.Score("Accuracy", "accuracy", "accuracy", 1));

    /** The largest log odds after Gumbel noise. */
    @Override
    public double[] draw(double[] eta, double dispersion, SplittableRandom random) {
        double[] raced = new double[predictors + 1];
        Arrays.setAll(raced, c -> logOdds(eta, 0, 1, c) - Math.log(random.nextExponential()));
        return new double[] {Dense.largest(raced, 1)[0]};
    }

    @Override
    public Family family() {
        return Family.MULTINOMIAL;
    }

    @Override
    public InverseLink inverseLink() {
        return InverseLink.LOGISTIC;
    }

    @Override
    public ResponseRange range() {
        return new ResponseRange(
                0,
                predictors,
                predictors + 1,
                "a class from 0 to " + predictors + ". Recode it, or remove the row.",
                "found %s, but the classes are numbered from 0 to " + predictors + ". Correct it, or leave it empty.");
    }

    @Override
    public FamilyDescription description() {
        return DESCRIPTION;
    }

    /** The first class gets a column of zeros. */
    @Override
    public <T> T formula(Formula<T> formula, T eta) {
        double[] placed = new double[predictors * (predictors + 1)];
        IntStream.range(0, predictors).forEach(k -> placed[k * (predictors + 2) + 1] = 1);
        return formula.softmax(formula.linear(eta, placed, new double[predictors + 1]));
    }

    /** log Σ exp η over all classes but one; −1 leaves none out. */
    private double logSum(double[] eta, int at, int stride, int leftOut) {
        double largest = Double.NEGATIVE_INFINITY;
        for (int c = 0; c <= predictors; c++) {
            largest = c == leftOut ? largest : Math.max(largest, logOdds(eta, at, stride, c));
        }
        double sum = 0;
        for (int c = 0; c <= predictors; c++) {
            double gap = logOdds(eta, at, stride, c) - largest;
            sum += c == leftOut ? 0 : gap == 0 ? 1 : Math.exp(gap);
        }
        return largest + Math.log(sum);
    }

    /** Of every class but the first. */
    private void probabilities(double[] eta, int at, int stride, double[] p) {
        double largest = 0;
        for (int k = 0; k < predictors; k++) {
            largest = Math.max(largest, eta[at + k * stride]);
        }
        double sum = Math.exp(-largest);
        for (int k = 0; k < predictors; k++) {
            p[k] = Math.exp(eta[at + k * stride] - largest);
            sum += p[k];
        }
        for (int k = 0; k < predictors; k++) {
            p[k] /= sum;
        }
    }

    private static double logOdds(double[] eta, int at, int stride, int c) {
        return c == 0 ? 0 : eta[at + (c - 1) * stride];
    }

    @Override
    public double loss(Block block, int row, double[] eta, int at, int stride) {
        return 2 * (logSum(eta, at, stride, -1) - logOdds(eta, at, stride, (int) block.y()[row]));
    }

    /** The score is the indicator of the class less p, and the curvature diag(p) − p pᵀ. */
    @Override
    public void differentiate(Block block, int from, int count, double[] eta, double[] score, double[] curvature) {
        double[] p = new double[predictors];
        for (int i = 0; i < count; i++) {
            double weight = block.weight(from + i);
            probabilities(eta, i, count, p);
            for (int k = 0; k < predictors; k++) {
                score[k * count + i] = weight * ((block.y()[from + i] == k + 1 ? 1 : 0) - p[k]);
                for (int a = 0; a < k; a++) {
                    curvature[(k * predictors + a) * count + i] = -weight * p[k] * p[a];
                }
                curvature[(k * predictors + k) * count + i] = weight * (p[k] * (1 - p[k]) + LEAST_VARIANCE);
            }
        }
    }

    @Override
    public double dispersion(double meanLoss) {
        return 1;
    }

    @Override
    public boolean countsEvents() {
        return true;
    }

    @Override
    public List<Output> outputs() {
        return IntStream.rangeClosed(0, predictors)
                .<Output>mapToObj(c -> new Probability(this, c))
                .toList();
    }

    /** Each class against the rest, from the one with the most left to explain. */
    @Override
    public List<PredictorAxis> axes(Block rows, double[] eta) {
        List<PredictorAxis> axes = new ArrayList<>();
        double[] totals = new double[predictors + 1];
        for (Output output : outputs()) {
            int c = axes.size();
            double[] loadings = new double[predictors];
            Arrays.setAll(loadings, k -> c == 0 ? -1 : k == c - 1 ? 1 : 0);
            Block labelled = output.labelled(rows);
            axes.add(new PredictorAxis(loadings, output.likelihood(), labelled.y(), output.predictor(eta)));
            totals[c] = output.likelihood()
                    .total(labelled, 0, rows.rows(), axes.get(c).offsets());
        }
        return Arrays.stream(Dense.largest(totals, totals.length))
                .mapToObj(axes::get)
                .toList();
    }

    @Override
    public Optional<String> refusal(double least, double greatest, boolean fractional) {
        if (least < 0 || greatest > predictors || fractional) {
            return Optional.of("runs from " + least + " to " + greatest
                    + ", but --family multinomial needs classes that are numbered 0, 1, 2 and so on, and at most "
                    + Likelihoods.MOST_OUTPUTS + " of them. Recode it, or choose another family.");
        }
        return least == greatest ? Optional.of("has one class only. Add rows of the others.") : Optional.empty();
    }

    /** The probability of class c, whose log odds against all the others is u. */
    private record Probability(MultinomialLikelihood classes, int c) implements Output {
        @Override
        public Likelihood likelihood() {
            return new BinomialLikelihood();
        }

        @Override
        public Block labelled(Block block) {
            return block.withLabels(Arrays.stream(block.y(), 0, block.rows())
                    .map(y -> y == c ? 1 : 0)
                    .toArray());
        }

        @Override
        public double[] predictor(double[] eta) {
            double[] u = new double[eta.length / classes.predictors];
            for (int i = 0; i < u.length; i++) {
                u[i] = logOdds(eta, i, u.length, c) - classes.logSum(eta, i, u.length, c);
            }
            return u;
        }

        @Override
        public double[] slopes(double[] eta) {
            int count = eta.length / classes.predictors;
            double[] slopes = new double[eta.length];
            for (int i = 0; i < count; i++) {
                double others = classes.logSum(eta, i, count, c);
                for (int k = 0; k < classes.predictors; k++) {
                    slopes[k * count + i] = k == c - 1 ? 1 : -Math.exp(eta[k * count + i] - others);
                }
            }
            return slopes;
        }
    }
}
