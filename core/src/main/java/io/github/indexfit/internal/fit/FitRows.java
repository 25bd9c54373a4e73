package io.github.indexfit.internal.fit;

import io.github.indexfit.internal.data.Renumbered;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.sample.ColumnStatistics;
import io.github.indexfit.internal.sample.Copies;
import io.github.indexfit.internal.sample.Runs;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.Option;
import io.github.indexfit.internal.spec.ResponseRoles;
import java.util.List;

/**
 * The rows as a fit should see them, with their survey. Rows of weight 0 are gone, and the runs of a series or the
 * sets of copies are groups.
 *
 * @param notes what was found about the rows, in words for the user
 */
record FitRows(Rows rows, ColumnStatistics survey, List<String> notes) {

    static FitRows of(Rows source, Schema schema, FitOptions options) {
        ColumnStatistics survey = ColumnStatistics.of(source, options.family());
        Preconditions.check(
                survey, ResponseRoles.withClasses(schema, options.family(), survey.greatestLabel()), options);
        Rows rows = present(source, survey);
        FitRows given = options.is(Option.CONTIGUOUS)
                ? new FitRows(Runs.asGroups(rows), survey.withGroups(), List.of())
                : new FitRows(rows, survey, List.of());
        // The user vouches for counted copies, so they are grouped in the sample alone: see SampleDraw.
        return options.paper() || survey.counted() ? given : given.withCopiesGrouped(options);
    }

    /** Takes a pass only if some row has weight 0. */
    static Rows present(Rows source, ColumnStatistics survey) {
        return survey.storedRows() < source.count() ? Renumbered.present(source) : source;
    }

    /** Takes a pass only if there are copies. Groups that the rows already have take precedence. */
    FitRows withCopiesGrouped(FitOptions options) {
        if (!survey.hasCopies()) {
            return this;
        }
        Copies copies = Copies.of(rows, survey);
        String about = copies.isExact() ? "" : "About ";
        if (!survey.grouped()) {
            String note =
                    about + copies.count() + " of the " + survey.rows() + " rows are copies of other rows, in every "
                            + "feature and the response. Copies share a fold and count as one observation. "
                            + "If they are separate observations, give each row once with --counts.";
            return new FitRows(copies.asGroups(rows), survey.withGroups(), survey.counted() ? notes : List.of(note));
        }
        String note = about + copies.scattered() + " of the " + survey.rows() + " rows are copies of rows in other "
                + (options.is(Option.CONTIGUOUS) ? "runs of the series" : "groups")
                + ", which flatters the scores and the standard errors. Remove the copies.";
        return copies.scattered() == 0 ? this : new FitRows(rows, survey, List.of(note));
    }
}
