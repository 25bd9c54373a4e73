package io.github.indexfit.internal.fit;

import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.sample.ColumnStatistics;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.ResponseRoles;
import java.util.concurrent.atomic.AtomicInteger;

/** The one way in to every estimator, for any source of rows. */
public final class Estimators {
    private Estimators() {}

    /**
     * Fits a model. Blocks mark gaps in features as NaN.
     *
     * @throws InvalidInputException if the options conflict, or do not suit the data
     */
    public static FittedModel fit(Rows source, Schema named, FitOptions unchecked) {
        FitOptions options = (unchecked.paper() ? unchecked : unchecked.forRowsOf(named)).checked();
        options.progress().report("surveying the columns", 0);
        CountedRows counted = new CountedRows(source, new AtomicInteger());
        FitRows given = FitRows.of(counted, named, options);
        ColumnStatistics survey = given.survey();
        Schema schema = ResponseRoles.withClasses(named, options.family(), survey.greatestLabel());
        MeasuredFit draft = options.paper()
                ? PublishedFit.run(given.rows(), survey, schema, options)
                : DefaultFit.run(given.rows(), survey, schema, options);
        FittedModel model = draft.complete(schema, options, counted.passes().get(), given.notes());
        options.progress().report("done", 1);
        return model;
    }
}
