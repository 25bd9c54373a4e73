package io.github.indexfit.internal.fit;

import io.github.indexfit.Family;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.inference.Collinearity;
import io.github.indexfit.internal.inference.Conformal;
import io.github.indexfit.internal.inference.Covariance;
import io.github.indexfit.internal.inference.Profile;
import io.github.indexfit.internal.inference.Tally;
import io.github.indexfit.internal.model.Estimate;
import io.github.indexfit.internal.model.RidgeSum;
import io.github.indexfit.internal.model.Summary;
import io.github.indexfit.internal.multi.MultiIndexSearch;
import io.github.indexfit.internal.network.NetworkSearch;
import io.github.indexfit.internal.optimize.Fit;
import io.github.indexfit.internal.optimize.Freedom;
import io.github.indexfit.internal.optimize.Layout;
import io.github.indexfit.internal.options.FitOptions;
import io.github.indexfit.internal.options.ModelKind;
import io.github.indexfit.internal.options.Option;
import io.github.indexfit.internal.sample.Survey;
import io.github.indexfit.internal.sample.Units;
import io.github.indexfit.internal.search.Outcome;
import io.github.indexfit.internal.search.Problem;
import io.github.indexfit.internal.search.RowSpace;
import io.github.indexfit.internal.single.SingleIndexSearch;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The course of every default estimator: search on a sample, finish on all rows, then measure the result. */
final class DefaultFit {
    /** Above this many parameters, standard errors would cost far more than the fit. */
    private static final int MOST_PARAMETERS_WITH_ERRORS = 2500;

    private final Rows rows;
    private final FitOptions options;
    private final Preparation prepared;
    private final Problem problem;
    private final Units units;
    private final Warnings warnings;

    DefaultFit(Rows rows, Survey survey, Schema schema, FitOptions options) {
        this.rows = rows;
        this.options = options;
        options.progress().report("drawing a sample", 0.05);
        prepared = Preparation.of(rows, survey, schema, options);
        problem = prepared.problem();
        units = prepared.units();
        warnings = new Warnings(prepared, schema, survey.rows());
    }

    Draft run() {
        boolean wide = problem.indexFeatures().length > problem.all().size()
                && options.kind() != ModelKind.NETWORK
                && !options.is(Option.SPARSE);
        Outcome outcome = wide ? RowSpace.solve(problem, DefaultFit::search) : search(problem);
        Fit fit = outcome.fit();
        Fit trained = outcome.trained();
        if (prepared.subsampled()) {
            problem.report("finishing on all rows", 0.75);
            Finish finish = new Finish(prepared, outcome.solver());
            fit = finish.of(fit);
            Fit rival = outcome.rival() == null ? null : finish.ifBetter(outcome.rival(), fit);
            if (rival != null) {
                fit = rival;
                trained = java.util.Objects.requireNonNull(outcome.rival());
            }
        }
        problem.report("measuring the fit", 0.9);
        return measure(Orientation.fixed(fit, problem.all()), trained, outcome);
    }

    private static Outcome search(Problem problem) {
        return switch (problem.options().kind()) {
            case SINGLE -> SingleIndexSearch.run(problem);
            case MULTI -> MultiIndexSearch.run(problem);
            case NETWORK -> NetworkSearch.run(problem);
        };
    }

    private Draft measure(Fit fit, Fit trained, Outcome outcome) {
        RidgeSum model = units.restore(fit.model());
        Profile profile = Profile.of(rows, model, options.family());
        boolean separated =
                options.family() == Family.BINOMIAL && profile.tally().separates();
        Draft.HeldOut heldOut = heldOut(trained, outcome.line());
        boolean[] collinear = Collinearity.among(problem.all(), Warnings.usedFeatures(fit));
        warnings.aboutColumns(collinear);
        warnings.aboutFit(fit, separated, heldOut);
        warnings.addAll(outcome.warnings());
        List<double[]> errors = new ArrayList<>();
        List<double[]> bands = new ArrayList<>();
        Covariance covariance =
                separated ? null : covariance(fit, outcome.solver().freedom(), collinear);
        for (int j = 0; covariance != null && j < fit.terms().size(); j++) {
            errors.add(covariance.weightErrors(j, units, collinear));
            double[] band = covariance.band(
                    j, units.index(fit.term(j), profile.lowest(j)), units.index(fit.term(j), profile.highest(j)));
            bands.add(io.github.indexfit.internal.linalg.Dense.scaled(band, units.labelSpread()));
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
        return new Draft(estimate, profile, errors, bands, heldOut);
    }

    private @Nullable Covariance covariance(Fit fit, Freedom freedom, boolean[] collinear) {
        int size = new Layout(fit.model(), freedom).size();
        boolean enoughRows = prepared.survey().rows() > Math.max(fit.weightCount(), fit.freedom()) + 2;
        if (freedom == Freedom.CURVES || fit.weightCount() == 0 || !enoughRows) {
            return null;
        }
        if (size > MOST_PARAMETERS_WITH_ERRORS) {
            warnings.addAll(List.of("Standard errors are not computed for a model with over "
                    + MOST_PARAMETERS_WITH_ERRORS + " parameters. Try --sparse."));
            return null;
        }
        boolean identified = java.util.Arrays.equals(collinear, new boolean[collinear.length]);
        return new Covariance(prepared.standardised(), fit, freedom, identified);
    }

    private Draft.@Nullable HeldOut heldOut(Fit trained, Fit line) {
        if (!problem.holdsOut()) {
            return null;
        }
        Family family = options.family();
        return new Draft.HeldOut(
                Tally.of(problem.held(), trained.model(), family).scores(units.labelSpread()),
                Tally.of(problem.held(), line.model(), family).scores(units.labelSpread()),
                Conformal.calibrate(problem.held(), trained.model(), family, units.labelSpread()));
    }
}
