package io.github.indexfit.lab.internal.baseline;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.fit.Estimators;
import io.github.indexfit.internal.hermite.LinkAnalysis;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.model.SubspaceSummary;
import io.github.indexfit.internal.moment.ChowPca;
import io.github.indexfit.internal.moment.Moments;
import io.github.indexfit.internal.moment.PartialTrace;
import io.github.indexfit.internal.paper.LabelMoments;
import io.github.indexfit.internal.paper.PublishedSingleIndex;
import io.github.indexfit.internal.paper.SphereDescent;
import io.github.indexfit.internal.search.start.ExpectationPropagation;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.FreeParameters;
import io.github.indexfit.internal.solve.GaussNewton;
import io.github.indexfit.internal.solve.Prior;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.ModelKind;
import io.github.indexfit.internal.spec.Names;
import io.github.indexfit.internal.spec.Option;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.lab.internal.simulate.StandardLink;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** Every way to estimate a single index that the experiments compare. */
public enum Method {
    /** Tensor PCA and descent on all rows. */
    PAPER,
    /** The printed schedule: half the rows for the start, and a fresh batch for each step. */
    PAPER_FRESH,
    /** The descent on residuals in place of labels: the same mean step, with no variance at a perfect fit. */
    PAPER_RESIDUAL,
    /** The start alone. */
    TENSOR_PCA,
    /** The partial trace as the start at degrees 3 and 4, and then the published descent. */
    PARTIAL_TRACE,
    SGD,
    SMOOTHED_SGD,
    /** The best of 10 random starts, each with up to 40 Gauss-Newton steps on the squared loss. */
    RANDOM_START,
    SIR,
    SAVE,
    PHD,
    /** Expectation propagation alone, with no solver after it. */
    PROPAGATION,
    /** What {@code fit --link} runs. */
    AUTO,
    /** The same with {@code --robust}. */
    AUTO_ROBUST,
    /** The default estimator, not told the link. */
    AUTO_LEARNED,
    /** The leading direction of the gradients of {@code --model auto}, which is not told the link either. */
    ENSEMBLE;

    private static final int RANDOM_STARTS = 10;
    private static final int LEAST_SQUARES_STEPS = 40;

    public String word() {
        return Names.word(this);
    }

    /** Whether each of many steps costs O(nd²), so that an experiment stops it at fewer rows. */
    public boolean isCostly() {
        return this == RANDOM_START || this == PROPAGATION || compareTo(AUTO) >= 0;
    }

    /** Refuses a link that this method is not defined for. */
    public void check(StandardLink link) {
        if (link.analysis().tractableExponent() > 4 && this == PARTIAL_TRACE) {
            throw new InvalidInputException(
                    "The method partial-trace takes a link of information exponent 1 to 4, and \"" + link.name()
                            + "\" has " + link.analysis().exponent() + ". Choose others with --methods.");
        }
    }

    /** A unit direction with the better sign under the link, or zeros if the method found none. */
    public double[] direction(BaselineProblem trial) {
        Rows rows = trial.rows();
        LinkAnalysis link = trial.link().analysis();
        FitOptions given = FitOptions.defaults().with(Option.LINK, trial.link().name());
        double[] w = switch (this) {
            case PAPER, PAPER_FRESH -> PublishedSingleIndex.direction(rows, link, this == PAPER_FRESH, trial.seed());
            case PAPER_RESIDUAL -> onResiduals(trial);
            case TENSOR_PCA -> tensorPca(trial);
            case PARTIAL_TRACE -> PublishedSingleIndex.descend(rows, link, partialTrace(trial));
            case SGD -> new OnlineSgd(trial).plain();
            case SMOOTHED_SGD -> new OnlineSgd(trial).smoothed();
            case RANDOM_START -> leastSquares(trial);
            case SIR -> new InverseRegression(trial).sir();
            case SAVE -> new InverseRegression(trial).save();
            case PHD -> new InverseRegression(trial).phd();
            case PROPAGATION -> ExpectationPropagation.direction(rows, link.link(), trial.seed());
            case ENSEMBLE -> leadingGradient(trial);
            case AUTO -> fit(trial, given);
            case AUTO_ROBUST -> fit(trial, given.with(Option.ROBUST, true));
            case AUTO_LEARNED -> fit(trial, FitOptions.defaults());
        };
        return PublishedSingleIndex.betterSign(rows, link, w);
    }

    private static double[] tensorPca(BaselineProblem trial) {
        int degree = trial.link().analysis().tractableExponent();
        return ChowPca.direction(
                trial.rows(), degree, LabelMoments.of(trial.rows()).mean(), trial.seed());
    }

    /** The partial-trace start. Below degree 3 there is no pair of indices to trace out, and it equals tensor PCA. */
    private static double[] partialTrace(BaselineProblem trial) {
        LinkAnalysis link = trial.link().analysis();
        if (link.exponent() < 3) {
            return tensorPca(trial);
        }
        List<double[]> ends = PartialTrace.directions(
                trial.rows(), link.exponent(), LabelMoments.of(trial.rows()).mean());
        return ends.get(link.leadingCoefficient() > 0 ? 0 : ends.size() - 1);
    }

    private static double[] onResiduals(BaselineProblem trial) {
        LinkAnalysis link = trial.link().analysis();
        SphereDescent descent = PublishedSingleIndex.descent(link, 0, SphereDescent.RATE);
        double[] w = PublishedSingleIndex.betterSign(trial.rows(), link, tensorPca(trial));
        for (int step = 0; step < SphereDescent.STEPS; step++) {
            w = descent.step(LabelMoments.residuals(trial.rows(), PublishedSingleIndex.model(link.link(), w)), w);
        }
        return w;
    }

    private static double[] leastSquares(BaselineProblem trial) {
        int d = trial.store().width();
        SplittableRandom random = trial.random();
        GaussNewton solver = GaussNewton.over(FreeParameters.DIRECTIONS).until(LEAST_SQUARES_STEPS, 0.01);
        List<double[]> ends = new ArrayList<>();
        for (int start = 0; start < RANDOM_STARTS; start++) {
            Predictor model =
                    PublishedSingleIndex.model(trial.link().expression(), Dense.unit(Dense.gaussian(d, random)));
            Fit end = solver.solve(trial.rows(), Fit.start(model, Prior.NONE, Loss.squared()));
            ends.add(Dense.unit(end.term(0).dense(d)));
        }
        return trial.best(ends);
    }

    private static double[] fit(BaselineProblem trial, FitOptions options) {
        return fitted(trial, options)
                .predictor()
                .terms()
                .get(0)
                .dense(trial.store().width());
    }

    private static double[] leadingGradient(BaselineProblem trial) {
        SubspaceSummary subspace = fitted(trial, FitOptions.defaults().with(Option.MODEL, ModelKind.AUTO))
                .summary()
                .inference()
                .subspace();
        int d = trial.store().width();
        if (subspace == null || subspace.vectors().isEmpty()) {
            return new double[d];
        }
        // The vector is for standardised features.
        double[] moments = Moments.ofFeatures(trial.rows());
        double[] w = subspace.vectors().get(0).clone();
        Arrays.setAll(w, k -> w[k] / Math.sqrt(moments[k * d + k]));
        return Dense.unit(w);
    }

    private static FittedModel fitted(BaselineProblem trial, FitOptions options) {
        FitOptions alone = options.with(Option.SEED, trial.seed()).with(Option.THREADS, 1);
        return Estimators.fit(trial.rows(), Schema.numbered(trial.store().width()), alone);
    }
}
