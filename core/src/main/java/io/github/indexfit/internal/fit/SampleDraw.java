package io.github.indexfit.internal.fit;

import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.Workers;
import io.github.indexfit.internal.sample.ColumnStatistics;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.sample.Sampler;
import io.github.indexfit.internal.search.DesignEffect;
import io.github.indexfit.internal.search.Problem;
import io.github.indexfit.internal.spec.FitOptions;

/** How a fit's options and rows shape its sample. */
final class SampleDraw {
    private SampleDraw() {}

    static Sample of(Rows rows, ColumnStatistics survey, Sampler.Size size, FitOptions options) {
        return Sampler.draw(rows, survey.rows(), size, options.seed(), Workers.of(options.threads()));
    }

    /** The problem with the design effect of its rows. */
    static Problem withDesignEffect(Problem problem, ColumnStatistics survey) {
        if (!survey.weighted() && !survey.grouped()) {
            return problem;
        }
        double effect = DesignEffect.of(problem.outer().fitting(), problem.indexFeatures(), problem.loss());
        return new Problem(
                problem.all(),
                problem.indexFeatures(),
                problem.linearFeatures(),
                problem.loss().withDesignEffect(effect),
                problem.options());
    }
}
