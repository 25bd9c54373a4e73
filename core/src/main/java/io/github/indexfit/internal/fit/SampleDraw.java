package io.github.indexfit.internal.fit;

import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.Workers;
import io.github.indexfit.internal.sample.ColumnStatistics;
import io.github.indexfit.internal.sample.Copies;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.sample.Sampler;
import io.github.indexfit.internal.search.DesignEffect;
import io.github.indexfit.internal.search.Problem;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.Option;

/** How a fit's options and rows shape its sample. */
final class SampleDraw {
    private SampleDraw() {}

    /** Counted rows that are copies become groups in the sample alone, so that the search cannot memorise them. */
    static Sample of(Rows rows, ColumnStatistics survey, Sampler.Size size, FitOptions options) {
        boolean copies = survey.counted() && !survey.grouped() && survey.hasCopies();
        return Sampler.draw(
                copies ? Copies.of(rows, survey).asGroups(rows) : rows,
                survey.rows(),
                survey.valuesPerRow(),
                size,
                options.seed(),
                options.is(Option.CONTIGUOUS),
                Workers.of(options.threads()));
    }

    /** The problem with the design effect of its rows. */
    static Problem withDesignEffect(Problem problem, ColumnStatistics survey) {
        if (!survey.weighted() && !problem.all().grouped()) {
            return problem;
        }
        Sample rows = problem.outer().fitting();
        double effect = problem.options().is(Option.CONTIGUOUS)
                ? DesignEffect.ofSeries(rows, problem.indexFeatures(), problem.loss())
                : DesignEffect.of(rows, problem.indexFeatures(), problem.loss());
        return problem.withLoss(problem.loss().withDesignEffect(effect));
    }
}
