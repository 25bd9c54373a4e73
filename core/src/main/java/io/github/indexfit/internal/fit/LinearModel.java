package io.github.indexfit.internal.fit;

import io.github.indexfit.internal.data.Gaps;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.inference.MetricSums;
import io.github.indexfit.internal.sample.ColumnStatistics;
import io.github.indexfit.internal.sample.Sampler;
import io.github.indexfit.internal.search.Problem;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.FreeParameters;
import io.github.indexfit.internal.solve.GaussNewton;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.term.Predictor;

/** The linear model that a cross-validation compares a fit with. */
final class LinearModel {
    private LinearModel() {}

    /** Fits on some rows and scores on others. */
    static MetricSums score(Rows train, Rows test, Schema schema, FitOptions options) {
        ColumnStatistics survey = ColumnStatistics.of(train, options.family());
        return MetricSums.of(
                Gaps.fill(test, survey.featureMeans()),
                line(Gaps.fill(train, survey.featureMeans()), survey, schema, options),
                options.family());
    }

    private static Predictor line(Rows rows, ColumnStatistics survey, Schema schema, FitOptions options) {
        Preparation prepared = Preparation.of(rows, survey, schema, options, Sampler.Size.SMALL);
        Problem problem = prepared.problem();
        Fit line = prepared.line(problem.all());
        if (prepared.subsampled()) {
            line = new FullSolve(prepared, GaussNewton.over(FreeParameters.ALL))
                    .of(line)
                    .fit();
        }
        return prepared.units().restore(line.model());
    }
}
