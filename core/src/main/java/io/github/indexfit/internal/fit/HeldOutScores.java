package io.github.indexfit.internal.fit;

import io.github.indexfit.internal.inference.MetricSums;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.model.Scores;
import io.github.indexfit.internal.search.Problem;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.term.Predictor;

/** The scores, on rows that were left out of the search, of the model that never saw them and of a line. */
record HeldOutScores(Scores model, Scores line) {
    static HeldOutScores of(Preparation prepared, Fit trained) {
        Fit line = prepared.line(prepared.problem().outer().fitting());
        return new HeldOutScores(
                of(prepared, trained.model(), trained.loss()), of(prepared, line.model(), line.loss()));
    }

    static Scores of(Preparation prepared, Predictor trained, Loss loss) {
        Problem problem = prepared.problem();
        return MetricSums.of(problem.all().scored(), trained, loss.likelihood().nominal())
                .scores(prepared.units().labelSpread());
    }
}
