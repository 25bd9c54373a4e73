package io.github.indexfit.internal.fit;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Counts;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.likelihood.Likelihood;
import io.github.indexfit.internal.sample.ColumnStatistics;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.Option;
import io.github.indexfit.internal.spec.ResponseRoles;
import java.util.List;
import java.util.Optional;

/** Refuses data that no fit can use, before any work is spent on it. */
final class Preconditions {
    private Preconditions() {}

    static void check(ColumnStatistics survey, Schema schema, FitOptions options) {
        ResponseRoles.check(schema, options);
        if (survey.rows() < 2) {
            throw new InvalidInputException("A fit needs at least 2 usable rows, but there "
                    + (survey.rows() == 1 ? "is 1" : "are none")
                    + (survey.weighted() ? " with a weight above 0" : "") + ". Give more rows.");
        }
        if ((double) survey.rows() > Counts.MOST) {
            throw new InvalidInputException("The counts add up to more than 1e15 rows, which is the limit. "
                    + "Check the column, or give it to --weights instead.");
        }
        if (survey.width() == 0) {
            throw new InvalidInputException("There are no features beside the target. Give at least one.");
        }
        List<String> names = schema.featureNames();
        for (int k = 0; k <= survey.width(); k++) {
            if (!Double.isFinite(survey.deviation(k) + survey.mean(k))) {
                throw overflow(
                        k < survey.width() ? names.get(k) : schema.target().name());
            }
        }
        for (int k = 1; k < schema.targets().size(); k++) {
            if (!Double.isFinite(survey.deviation(survey.width() + k))) {
                throw overflow(schema.targets().get(k).name());
            }
        }
        checkLabels(survey, "The target \"" + schema.target().name() + "\"", options.likelihood(schema));
        checkMask(survey.width(), options);
        GridColumns.of(schema, options);
        if (options.paper() && survey.grouped()) {
            throw new InvalidInputException("--group does not apply to --method paper, which holds out no rows and "
                    + "gives no standard errors. Leave one of them out.");
        }
        if (options.paper() && survey.counted()) {
            throw new InvalidInputException("--counts does not apply to --method paper, which runs the published "
                    + "algorithm alone. Give the column to --weights, or repeat the rows.");
        }
        checkRuns(survey, options.is(Option.CONTIGUOUS));
    }

    private static InvalidInputException overflow(String column) {
        return new InvalidInputException(
                "Column \"" + column
                        + "\" holds values so large that their squares overflow. Rescale the column, or remove the rows that hold them.");
    }

    static void checkRuns(ColumnStatistics survey, boolean contiguous) {
        if (contiguous && survey.grouped()) {
            throw new InvalidInputException(
                    "--contiguous cuts rows into runs, which could split a group of --group. Leave one of them out.");
        }
    }

    private static void checkLabels(ColumnStatistics survey, String target, Likelihood likelihood) {
        Optional<String> refusal =
                likelihood.refusal(survey.leastLabel(), survey.greatestLabel(), survey.hasFractionalLabels());
        if (refusal.isPresent()) {
            throw new InvalidInputException(target + " " + refusal.get());
        }
    }

    private static void checkMask(int width, FitOptions options) {
        boolean[][] mask = options.mask();
        for (int j = 0; mask != null && j < mask.length; j++) {
            if (mask[j].length != width) {
                throw new InvalidInputException("--mask: row " + (j + 1) + " has " + mask[j].length
                        + " entries, but the data has " + width + " features. Give one 0 or 1 for each feature.");
            }
        }
    }
}
