package io.github.indexfit.internal.fit;

import io.github.indexfit.Samples;
import io.github.indexfit.internal.bridge.Bridge;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.TestRows;
import io.github.indexfit.internal.sample.ColumnStatistics;
import io.github.indexfit.internal.sample.Sampler;
import io.github.indexfit.internal.search.Outcome;
import io.github.indexfit.internal.search.Search;
import io.github.indexfit.internal.search.estimator.IndexClasses;
import io.github.indexfit.internal.spec.FitOptions;

/** An index model's search, before it is finished and measured. */
record Searched(Preparation prepared, Outcome outcome) {
    static Searched of(Samples samples, FitOptions options) {
        Rows rows = TestRows.of(samples);
        Preparation prepared = Preparation.of(
                rows,
                ColumnStatistics.of(rows, options.family()),
                Bridge.unwrap(samples).schema(),
                options.checked(),
                Sampler.Size.SMALL);
        return new Searched(prepared, Search.run(prepared.problem(), IndexClasses.of(prepared.problem())));
    }
}
