package io.github.indexfit.internal.fit;

import io.github.indexfit.internal.diagnostic.BentEnd;
import io.github.indexfit.internal.diagnostic.ResponseOutliers;
import io.github.indexfit.internal.diagnostic.SerialDependence;
import io.github.indexfit.internal.diagnostic.Subsets;
import io.github.indexfit.internal.sample.FeatureOutliers;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.sample.Units;
import io.github.indexfit.internal.search.Criterion;
import io.github.indexfit.internal.search.Problem;
import io.github.indexfit.internal.search.Threshold;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.FreeParameters;
import io.github.indexfit.internal.solve.GaussNewton;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** What a fit's residuals say about its rows, in plain words. */
final class ResidualWarnings {
    private static final int ENOUGH_ROWS = 4000;
    private static final int MOST_FEATURES = 1000;

    /** Far rows are looked into if they hold this share of the features' spread. */
    private static final double FAR_SHARE = 0.6;

    /** A squared distance this many times the fence's is no tail, but a slip or a code such as 999. */
    private static final double GROSS = 100;

    /** Nearer ones do harm if the other rows' loss falls below this share of itself without them. */
    private static final double HARM = 0.95;

    private final Preparation prepared;
    private final Problem problem;
    private final Fit fit;

    private ResidualWarnings(Preparation prepared, Fit fit) {
        this.prepared = prepared;
        this.fit = fit.afterTransforms();
        problem = prepared.problem().on(prepared.problem().all().through(fit.model()));
    }

    static List<String> about(Preparation prepared, Fit fit) {
        List<String> warnings = new ArrayList<>();
        if (prepared.problem().holdsOut()) {
            ResidualWarnings found = new ResidualWarnings(prepared, fit);
            found.outliers().ifPresent(warnings::add);
            if (fit.loss().predictors() == 1) {
                found.bentEnd().ifPresent(warnings::add);
            }
            found.serialDependence(fit).ifPresent(warnings::add);
        }
        return warnings;
    }

    private Optional<String> outliers() {
        if (fit.loss().robust()) {
            return Optional.empty();
        }
        Sample sample = problem.all().first(ENOUGH_ROWS);
        boolean additive = fit.loss().likelihood().additive();
        if (additive && ResponseOutliers.dominate(sample, fit)) {
            return Optional.of("A few rows with outlying responses make up most of the loss, and may drive the fit. "
                    + "Try --robust.");
        }
        return problem.indexFeatures().length <= MOST_FEATURES
                        && fit.model().members().isEmpty()
                        && farRowsMatter(sample)
                ? Optional.of("A few rows have features far from the others', and may drive the fit. "
                        + (additive ? "Try --robust." : "Check those rows."))
                : Optional.empty();
    }

    /** The tail of a skewed feature is far too, but the other rows gain no more than chance when it is left out. */
    private boolean farRowsMatter(Sample sample) {
        FeatureOutliers fence = FeatureOutliers.of(sample);
        double[] distances = fence.distances(sample);
        double beyond = Arrays.stream(distances).filter(d -> d > fence.limit()).sum();
        if (!(beyond > FAR_SHARE * Arrays.stream(distances).sum())) {
            return false;
        }
        if (Arrays.stream(distances).anyMatch(d -> d > GROSS * fence.limit())) {
            return true;
        }
        Sample rest = Subsets.of(sample, i -> distances[i] <= fence.limit());
        GaussNewton solver = GaussNewton.over(FreeParameters.ALL)
                .withMonotone(problem.options().monotone())
                .until(Threshold.FIRST_STEPS.count(), 1);
        return improves(rest, solver.solve(rest, fit.unshrunken())) || improves(rest, prepared.line(rest));
    }

    private boolean improves(Sample rows, Fit other) {
        double chance = Threshold.PARAMETER_PRICE.get() * other.effectiveParameters() + Threshold.CLOSE.get();
        return Criterion.ratio(rows, other, fit) < HARM && Criterion.fall(rows, fit, other) > chance;
    }

    private Optional<String> bentEnd() {
        Units units = prepared.units();
        return BentEnd.find(problem.all(), fit, problem.options().monotone())
                .map(end -> "A single row, whose target is "
                        + plain(units.labelCentre() + units.labelSpread() * end.label(), units.labelSpread())
                        + ", bends the " + (end.upper() ? "upper" : "lower") + " end of "
                        + (problem.size(fit) > 1 ? "a" : "the")
                        + " link, so predictions near that end and beyond it rest on that row. Check it"
                        + (fit.loss().likelihood().additive() && !fit.loss().robust() ? ", or try --robust." : "."));
    }

    /** Six digits, without the rounding error that a trip through the solver's units leaves on a 0. */
    private static String plain(double value, double spread) {
        return Math.abs(value) < 1e-12 * spread
                ? "0"
                : BigDecimal.valueOf(value)
                        .round(new MathContext(6))
                        .stripTrailingZeros()
                        .toPlainString();
    }

    private Optional<String> serialDependence(Fit whole) {
        if (prepared.survey().grouped()) {
            return Optional.empty();
        }
        return SerialDependence.correlation(prepared.standardised(), whole).stream()
                .mapToObj(correlation -> String.format(
                        Locale.ROOT,
                        "The residuals of nearby rows are correlated (%.2f), so the held-out scores flatter the model "
                                + "and the standard errors are too small. If the rows are a series, use --contiguous; "
                                + "if they come in clusters, use --group.",
                        correlation))
                .findFirst();
    }
}
