package io.github.indexfit.internal.fit;

import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.inference.Collinearity;
import io.github.indexfit.internal.inference.Covariance;
import io.github.indexfit.internal.inference.TermStatistics;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.model.Calibration;
import io.github.indexfit.internal.model.Estimate;
import io.github.indexfit.internal.model.Summary;
import io.github.indexfit.internal.sample.ColumnStatistics;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.sample.Sampler;
import io.github.indexfit.internal.sample.Units;
import io.github.indexfit.internal.search.Baselines;
import io.github.indexfit.internal.search.Criterion;
import io.github.indexfit.internal.search.Outcome;
import io.github.indexfit.internal.search.Problem;
import io.github.indexfit.internal.search.Search;
import io.github.indexfit.internal.search.Supports;
import io.github.indexfit.internal.search.estimator.IndexClasses;
import io.github.indexfit.internal.search.estimator.NetworkClasses;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.FreeParameters;
import io.github.indexfit.internal.solve.GaussNewton.Solution;
import io.github.indexfit.internal.solve.Layout;
import io.github.indexfit.internal.solve.NormalEquations;
import io.github.indexfit.internal.solve.Quadratic;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.ModelKind;
import io.github.indexfit.internal.spec.Option;
import io.github.indexfit.internal.term.Predictor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The course of every default estimator: search on a sample, finish on all rows, then measure the result. */
final class DefaultFit {
    /** Above this many parameters, standard errors would cost far more than the fit. */
    private static final int MOST_PARAMETERS_WITH_ERRORS = 2500;

    /** Below this χ² for each parameter, the sample leaves a direction too rough to finish from. */
    private static final double FAINT_GAIN = 15;

    private final Rows rows;
    private final FitOptions options;
    private final Preparation prepared;
    private final Problem problem;
    private final Units units;
    private final ColumnWarnings warnings;
    private final long surveyed;

    private DefaultFit(Rows rows, ColumnStatistics survey, Schema schema, FitOptions options, Sampler.Size size) {
        this.rows = rows;
        this.options = options;
        options.progress().report("drawing a sample", 0.05);
        prepared = Preparation.of(rows, survey, schema, options, size);
        problem = prepared.problem();
        units = prepared.units();
        warnings = new ColumnWarnings(prepared, schema);
        surveyed = survey.rows();
    }

    /** A single index is sought on a small sample first. A sample grows once if it shows only a faint signal. */
    static MeasuredFit run(Rows rows, ColumnStatistics survey, Schema schema, FitOptions options) {
        boolean small = options.kind() == ModelKind.SINGLE && !options.is(Option.SPARSE);
        MeasuredFit draft = new DefaultFit(
                        rows, survey, schema, options, small ? Sampler.Size.SMALL : Sampler.Size.USUAL)
                .run(true);
        return draft != null
                ? draft
                : Objects.requireNonNull(new DefaultFit(rows, survey, schema, options, Sampler.Size.LARGE).run(false));
    }

    /** Returns null, if it {@code mayGrow}, to ask for a larger sample. */
    private @Nullable MeasuredFit run(boolean mayGrow) {
        boolean network = options.kind() == ModelKind.NETWORK;
        if (!network && !options.is(Option.SPARSE) && prepared.subsampled()) {
            NormalEquations.requireMemory(problem.indexFeatures().length);
        }
        Outcome outcome = Search.run(problem, network ? NetworkClasses.of(problem) : IndexClasses.of(problem));
        if (!prepared.subsampled()) {
            Fit fit = Orientation.fixed(outcome.fit(), problem.all(), options.monotone());
            return measure(new Solution(fit, null), outcome);
        }
        long larger = Math.min(prepared.survey().rows(), Sampler.Size.LARGE.capacity(rows.width()));
        if (mayGrow && larger > 1.5 * problem.all().size() && isFaint(outcome.trained())) {
            return null;
        }
        options.progress().report("finishing on all rows", 0.75);
        FullSolve finish = new FullSolve(prepared, outcome.solver());
        Solution finished = finish.of(outcome.fit());
        Fit richer = outcome.richer();
        Solution better = richer == null ? null : finish.ifBetter(richer, finished.fit());
        return measure(better == null ? finished : better, outcome);
    }

    private boolean isFaint(@Nullable Fit trained) {
        Sample train = problem.outer().fitting();
        return trained == null
                || Criterion.fall(train, Baselines.base(train, problem), trained)
                        < FAINT_GAIN * Math.max(10, trained.effectiveParameters());
    }

    private MeasuredFit measure(Solution solution, Outcome outcome) {
        options.progress().report("measuring the fit", 0.9);
        Fit fit = solution.fit();
        Predictor model = units.restore(fit.model());
        TermStatistics profile = TermStatistics.of(rows, model, options.family());
        boolean separated =
                fit.loss().likelihood().range().binary() && profile.tally().separates();
        Fit trained = outcome.trained();
        HeldOutScores heldOut = trained == null ? null : HeldOutScores.of(prepared, trained);
        Calibration calibration = trained == null ? Calibration.NONE : Calibrator.of(prepared, trained, fit);
        boolean[] collinear = Collinearity.among(problem.all(), Supports.union(fit, 0));
        if (prepared.subsampled() && any(collinear)) {
            // Rare levels can coincide on a sample alone.
            collinear = Collinearity.among(prepared.standardised(), Supports.union(fit, 0));
        }
        warnings.aboutColumns(collinear);
        warnings.addAll(Warnings.about(prepared, surveyed, outcome, fit, separated, heldOut));
        List<double[]> errors = new ArrayList<>();
        List<double[]> bands = new ArrayList<>();
        Covariance covariance =
                separated ? null : covariance(solution, outcome.solver().freedom(), collinear);
        for (int j = 0; covariance != null && j < fit.terms().size(); j++) {
            boolean index = !fit.term(j).curve().isLinear()
                    || (options.kind() == ModelKind.SINGLE && j == fit.terms().size() - 1);
            errors.add(
                    index
                            ? covariance.weightErrors(j, units, collinear)
                            : covariance.coefficientErrors(j, units, collinear));
            if (index) {
                warnings.aboutErrors(fit.term(j), errors.get(j));
            }
            double[] band = covariance.band(
                    j, units.index(fit.term(j), profile.lowest(j)), units.index(fit.term(j), profile.highest(j)));
            bands.add(Dense.scaled(band, units.labelSpread()));
        }
        if (covariance != null && prepared.survey().grouped()) {
            warnings.aboutGroups(covariance.clusters());
            if (covariance.clusters() < 2) {
                errors.clear();
                bands.clear();
            }
        }
        List<Summary.PathPoint> path = new ArrayList<>();
        for (Summary.PathPoint point : outcome.path()) {
            double loss = point.loss() * units.labelSpread() * units.labelSpread();
            path.add(new Summary.PathPoint(point.terms(), point.weights(), loss));
        }
        Estimate estimate = new Estimate(model, fit.converged() && !separated, warnings.list(), outcome.starts(), path);
        return new MeasuredFit(estimate, profile, errors, bands, heldOut, calibration);
    }

    private @Nullable Covariance covariance(Solution solution, FreeParameters freedom, boolean[] collinear) {
        Fit fit = solution.fit();
        int size = new Layout(fit.model(), freedom).size();
        boolean enoughRows = prepared.survey().rows() > Math.max(fit.weightCount(), fit.effectiveParameters()) + 2;
        if (fit.weightCount() == 0 || !enoughRows) {
            return null;
        }
        if (size > MOST_PARAMETERS_WITH_ERRORS) {
            warnings.addAll(List.of("Standard errors are not computed for a model with over "
                    + MOST_PARAMETERS_WITH_ERRORS + " parameters. Try --sparse."));
            return null;
        }
        Rows all = prepared.standardised();
        Quadratic quadratic = solution.quadratic();
        return new Covariance(
                all, fit, quadratic != null ? quadratic : Quadratic.around(all, fit, freedom), !any(collinear));
    }

    private static boolean any(boolean[] flags) {
        return !Arrays.equals(flags, new boolean[flags.length]);
    }
}
