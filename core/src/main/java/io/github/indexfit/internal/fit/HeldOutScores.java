package io.github.indexfit.internal.fit;

import io.github.indexfit.Family;
import io.github.indexfit.internal.inference.MetricSums;
import io.github.indexfit.internal.model.Scores;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Problem;
import io.github.indexfit.internal.solve.Fit;

/** The scores, on rows that were left out of the search, of the model that never saw them and of a line. */
record HeldOutScores(Scores model, Scores line) {
    static HeldOutScores of(Preparation prepared, Fit trained) {
        Problem problem = prepared.problem();
        Sample held = problem.all().scored();
        Fit line = prepared.line(problem.outer().fitting());
        Family family = problem.options().family();
        double unit = prepared.units().labelSpread();
        return new HeldOutScores(
                MetricSums.of(held, trained.model(), family).scores(unit),
                MetricSums.of(held, line.model(), family).scores(unit));
    }
}
