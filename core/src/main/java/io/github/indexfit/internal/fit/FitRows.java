package io.github.indexfit.internal.fit;

import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.sample.ColumnStatistics;
import io.github.indexfit.internal.spec.FitOptions;
import java.util.List;

/**
 * The rows as a fit should see them, with their survey.
 *
 * @param notes what was found about the rows, in words for the user
 */
record FitRows(Rows rows, ColumnStatistics survey, List<String> notes) {
    static FitRows of(Rows source, Schema schema, FitOptions options) {
        ColumnStatistics survey = ColumnStatistics.of(source, options.family());
        Preconditions.check(survey, schema, options);
        return new FitRows(source, survey, List.of());
    }
}
