package io.github.indexfit.internal.fit;

import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.inference.MetricSums;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.model.Scores;

/** Scores a fitted model on labelled rows. */
public final class Scoring {
    private Scoring() {}

    public static Scores of(FittedModel model, Rows rows) {
        return tally(model, rows).scores(1);
    }

    static MetricSums tally(FittedModel model, Rows rows) {
        return MetricSums.of(model.filled(rows), model.predictor(), model.likelihood());
    }
}
