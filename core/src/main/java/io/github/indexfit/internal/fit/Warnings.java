package io.github.indexfit.internal.fit;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.sample.ColumnStatistics;
import io.github.indexfit.internal.search.Outcome;
import io.github.indexfit.internal.search.Problem;
import io.github.indexfit.internal.solve.Fit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a user should know about a default fit as a whole, in plain words. */
final class Warnings {
    /** Weights with a greater mean may be numbers of trials. */
    private static final double MANY_TRIALS = 2;

    /** A dispersion above this widens intervals by a fifth. It must pass 1 by a few of its standard errors too. */
    private static final double HIGH_DISPERSION = 1.5;

    private static final double DISPERSION_ERRORS = 4;

    private Warnings() {}

    /** For whole counts of equal weight, which alone have a dispersion of 1 to be compared with. */
    static Optional<String> overdispersion(Preparation prepared, Measurement.Description saved) {
        ColumnStatistics survey = prepared.survey();
        double dispersion = saved.inference().dispersion();
        boolean high =
                dispersion > Math.max(HIGH_DISPERSION, 1 + DISPERSION_ERRORS * Math.sqrt(2.0 / (double) survey.rows()));
        return saved.likelihood()
                .overdispersionRemedy()
                .filter(remedy -> high && !survey.weighted() && !survey.hasFractionalLabels())
                .map(remedy -> String.format(
                        Locale.ROOT,
                        "The counts vary %.1f times as much as this family expects. Standard errors allow for that, but the log-likelihood and the AIC do not. %s",
                        dispersion,
                        remedy));
    }

    /**
     * The warnings about a fit, which is in the solver's units.
     *
     * @param rows the count of rows before any were set aside
     * @param trials whether the rows' weights are their trials
     * @param searched the problem that the outcome belongs to
     * @param separated whether the model tells two outcomes apart without error
     */
    static List<String> about(
            Preparation prepared,
            long rows,
            boolean trials,
            Problem searched,
            Outcome outcome,
            Fit fit,
            boolean separated,
            @Nullable HeldOutScores heldOut) {
        List<String> warnings = new ArrayList<>();
        ColumnStatistics survey = prepared.survey();
        long setAside = rows - survey.rows();
        if (setAside > 0) {
            warnings.add(setAside + (setAside == 1 ? " row has" : " rows have")
                    + " features far from the others', and did not count in the robust fit.");
        }
        boolean additive = fit.loss().likelihood().inverseLink().offsetAdds();
        if (fit.loss().likelihood().countsEvents() && !trials && weightsLookLikeCounts(prepared)) {
            warnings.add(
                    "Only the ratios of the weights count, so each row counts as about one observation. If the "
                            + "weights are numbers of trials or of equal rows, give them as --counts; for an exposure, use --offset.");
        }
        if (Dense.length(survey.responses().deviations()) == 0 && (additive || !survey.hasOffsets())) {
            warnings.add("The target is the same in every row, so the model is that constant.");
            return warnings;
        }
        if (separated) {
            warnings.add((fit.loss().predictors() > 1 ? "The classes" : "The two outcomes")
                    + " are perfectly separated, so the data does not say how steep the link is. "
                    + "Only shrinkage holds the probabilities from 0 and 1, and there are no standard errors. "
                    + "Check whether a feature gives the outcome away.");
        } else if (!fit.converged()) {
            warnings.add(fit.stopReason().advice());
        }
        Exposures.doubt(prepared.problem().all(), fit).ifPresent(warnings::add);
        warnings.addAll(SizeWarnings.about(prepared, fit));
        warnings.addAll(BaselineWarnings.about(prepared, fit, heldOut));
        warnings.addAll(ResidualWarnings.about(prepared, fit));
        warnings.addAll(SearchWarnings.about(searched, outcome));
        return warnings;
    }

    /** Survey weights are large too, but they are seldom whole numbers. */
    private static boolean weightsLookLikeCounts(Preparation prepared) {
        double mean = prepared.survey().meanWeight();
        return mean > MANY_TRIALS
                && Arrays.stream(prepared.problem().all().weights())
                        .allMatch(weight -> Math.abs(weight * mean - Math.rint(weight * mean)) < 1e-6);
    }
}
