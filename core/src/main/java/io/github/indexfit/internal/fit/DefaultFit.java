package io.github.indexfit.internal.fit;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.coding.CodedModel;
import io.github.indexfit.internal.coding.References;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.ensemble.Ensemble;
import io.github.indexfit.internal.grid.GridSearch;
import io.github.indexfit.internal.inference.ActiveSubspace;
import io.github.indexfit.internal.likelihood.Likelihood;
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
import io.github.indexfit.internal.search.Threshold;
import io.github.indexfit.internal.search.estimator.IndexClasses;
import io.github.indexfit.internal.search.estimator.NetworkClasses;
import io.github.indexfit.internal.search.transform.TransformSearch;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.GaussNewton;
import io.github.indexfit.internal.solve.GaussNewton.Solution;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.ModelKind;
import io.github.indexfit.internal.spec.Option;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The course of every default estimator: search on a sample, finish on all rows, then measure the result. */
final class DefaultFit {

    /** Below this χ² for each parameter, the sample leaves a direction too rough to finish from. */
    private static final double FAINT_GAIN = 15;

    private final Rows rows;
    private final Schema schema;
    private final FitOptions options;
    private final Preparation prepared;
    private final Problem problem;
    private final Units units;
    private final ColumnStatistics survey;
    private final References references;

    private DefaultFit(Rows rows, ColumnStatistics survey, Schema schema, FitOptions options, Sampler.Size size) {
        this.rows = rows;
        this.schema = schema;
        this.options = options;
        options.progress().report("drawing a sample", 0.05);
        prepared = Preparation.of(rows, survey, schema, options, size);
        problem = prepared.problem();
        units = prepared.units();
        this.survey = survey;
        references = References.of(prepared.coding(), units.centre(), options.columns(Option.REFERENCE));
        int features = problem.indexFeatures().length + problem.linearFeatures().length;
        if (!problem.shrinks()
                && !options.is(Option.SPARSE)
                && features >= prepared.survey().rows()) {
            throw new InvalidInputException("--shrink none needs more rows than features and levels, but there are "
                    + prepared.survey().rows() + " rows and " + features + " of those. Leave it out, or add --sparse.");
        }
    }

    /** A single index is sought on a small sample first. A sample grows once if it shows only a faint signal. */
    static MeasuredFit run(Rows rows, ColumnStatistics survey, Schema schema, FitOptions options) {
        boolean small = options.kind() == ModelKind.SINGLE && !options.is(Option.SPARSE);
        Sampler.Size size =
                options.kind() == ModelKind.AUTO ? Sampler.Size.LARGE : small ? Sampler.Size.SMALL : Sampler.Size.USUAL;
        MeasuredFit draft = new DefaultFit(rows, survey, schema, options, size).run(true);
        return draft != null
                ? draft
                : Objects.requireNonNull(new DefaultFit(rows, survey, schema, options, Sampler.Size.LARGE).run(false));
    }

    /** Returns null, if it {@code mayGrow}, to ask for a larger sample. */
    private @Nullable MeasuredFit run(boolean mayGrow) {
        GridSearch grid = options.has(Option.SHAPE)
                ? GridSearch.run(problem, GridColumns.grid(schema, prepared), DefaultFit::search)
                : null;
        Ensemble found = options.kind() == ModelKind.AUTO
                ? Ensemble.of(problem, units, prepared.survey().rows())
                : Ensemble.ofOne(grid == null ? search(problem) : grid.outcome());
        Preparation searched = grid == null ? prepared : prepared.inBasisOf(grid);
        Outcome outcome = found.outcome();
        if (found.isMixed() || !(prepared.subsampled() || found.leftRowsOut(problem))) {
            return measure(
                    oriented(grid == null ? outcome.fit() : grid.onCells().fit()), found, grid);
        }
        long larger =
                Math.min(prepared.survey().rows(), Sampler.Size.LARGE.capacity(rows.width(), survey.valuesPerRow()));
        if (mayGrow && larger > 1.5 * problem.all().size() && isFaint(searched.problem(), outcome.trained())) {
            return null;
        }
        options.progress().report("finishing on all rows", 0.75);
        FullSolve finish = new FullSolve(searched, outcome.solver());
        Solution finished = finish.of(outcome.fit());
        Fit richer = outcome.richer();
        Solution better = richer == null ? null : finish.ifBetter(richer, finished.fit());
        Solution best = better == null ? finished : better;
        return measure(grid == null ? best : oriented(grid.basis().onCells(best.fit())), found, grid);
    }

    private static Outcome search(Problem problem) {
        return TransformSearch.run(
                problem,
                some -> Search.run(some, problem.isNetwork() ? NetworkClasses.of(some) : IndexClasses.of(some)));
    }

    private Solution oriented(Fit fit) {
        return new Solution(Orientation.fixed(fit, problem.all(), options.monotone()), null);
    }

    private static boolean isFaint(Problem problem, @Nullable Fit trained) {
        Sample train = problem.outer().fitting();
        return trained == null
                || Criterion.fall(train, Baselines.base(train, problem), trained)
                        < FAINT_GAIN * Math.max(10, trained.effectiveParameters());
    }

    /** A plain line should match other tools, so it goes on from a smoothed loss to the exact one. */
    private Solution sharpened(Solution solution) {
        Fit fit = solution.fit();
        List<Likelihood> sharper = fit.loss().likelihood().sharpened();
        if (sharper.isEmpty() || problem.shrinks() || Search.bends(fit) > 0) {
            return solution;
        }
        GaussNewton solver = Baselines.SOLVER.until(Threshold.FINAL_STEPS.count(), Threshold.EXACT_TOLERANCE.get());
        for (Likelihood likelihood : sharper) {
            fit = solver.solve(prepared.standardised(), fit.withLoss(fit.loss().withLikelihood(likelihood)));
        }
        // Standard errors need the smooth loss's curvature.
        return new Solution(fit.under(solution.fit().loss()), null);
    }

    private MeasuredFit measure(Solution solved, Ensemble found, @Nullable GridSearch grid) {
        Solution solution = sharpened(solved);
        Outcome outcome = grid == null ? found.outcome() : grid.onCells();
        options.progress().report("measuring the fit", 0.9);
        Fit fit = solution.fit();
        CodedModel model = new CodedModel(prepared.coding(), units, fit.model());
        Measurement measurement = new Measurement(
                model,
                fit.loss().likelihood().nominal(),
                rows,
                prepared.coded(),
                problem.all(),
                prepared.survey(),
                options);
        boolean separated = measurement.separates();
        FitErrors errors = FitErrors.of(prepared, measurement, solution, schema.outputNames());
        Fit trained = outcome.trained();
        Measurement.Description saved = measurement.describe(
                schema.outputNames(),
                errors,
                references,
                survey.featureMeans(),
                LinkTest.pValue(prepared, outcome),
                j -> GridColumns.filter(schema, options, fit, j),
                trained == null
                        ? null
                        : new ActiveSubspace.Refit(
                                trained.model(),
                                problem.outer().fitting().size(),
                                found.isMixed()
                                        ? problem.all().size()
                                        : prepared.survey().storedRows()));

        HeldOutScores heldOut = trained == null ? null : HeldOutScores.of(prepared, trained);
        Calibration calibration =
                trained == null ? Calibration.NONE : Calibrator.of(prepared, trained, fit, found.validated());
        List<String> warnings = new ArrayList<>(ColumnWarnings.about(prepared, fit, errors, saved, separated));
        warnings.addAll(Warnings.about(
                prepared,
                survey.rows(),
                schema.trials() != null,
                grid == null ? problem : grid.problem(),
                found.outcome(),
                fit,
                separated,
                heldOut));
        Warnings.overdispersion(prepared, saved).ifPresent(warnings::add);
        if (found.isMixed() && prepared.subsampled()) {
            warnings.add(
                    "The candidates were fitted on a sample of " + problem.all().size() + " of the "
                            + prepared.survey().rows() + " rows. The other models use every row.");
        }
        List<Summary.PathPoint> path = new ArrayList<>();
        for (Summary.PathPoint point : outcome.path()) {
            double loss = point.loss() * fit.loss().likelihood().lossUnit(units.labelSpread());
            path.add(new Summary.PathPoint(point.terms(), point.weights(), loss));
        }
        Estimate estimate = new Estimate(
                fit.model(),
                fit.converged() && !separated,
                warnings,
                outcome.starts(),
                path,
                found.candidates().stream()
                        .map(candidate -> new Summary.Candidate(
                                candidate.name(),
                                candidate.weight(),
                                HeldOutScores.of(prepared, candidate.trained(), fit.loss())))
                        .toList());
        return new MeasuredFit(estimate, saved, heldOut, calibration);
    }
}
