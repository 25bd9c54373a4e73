package io.github.indexfit.internal.fit;

import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.inference.MetricSums;
import io.github.indexfit.internal.sample.ColumnStatistics;
import io.github.indexfit.internal.sample.Sampler;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.FreeParameters;
import io.github.indexfit.internal.solve.GaussNewton;
import io.github.indexfit.internal.spec.FitOptions;

/** The linear model that a cross-validation compares a fit with. */
final class LinearModel {
    private LinearModel() {}

    /** Fits on some rows and scores on others. */
    static MetricSums score(Rows train, Rows test, Schema schema, FitOptions options) {
        ColumnStatistics survey = ColumnStatistics.of(train, options.family());
        Preparation prepared = Preparation.of(train, survey, schema, options, Sampler.Size.SMALL);
        Fit line = prepared.line(prepared.problem().all());
        if (prepared.subsampled()) {
            line = new FullSolve(prepared, GaussNewton.over(FreeParameters.ALL))
                    .of(line)
                    .fit();
        }
        return MetricSums.of(
                prepared.coding().view(test),
                prepared.units().restore(line.model()),
                line.loss().likelihood().nominal());
    }
}
