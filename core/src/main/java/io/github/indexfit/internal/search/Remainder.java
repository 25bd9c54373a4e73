package io.github.indexfit.internal.search;

import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.term.Predictor;
import java.util.List;

/**
 * What a model leaves to explain along one {@link PredictorAxis} of its linear predictors, as a problem with a single one.
 *
 * @param rows with the model as their offsets
 */
public record Remainder(Sample rows, Loss loss, double[] loadings) {
    /** One for each axis, the most promising first. */
    public static List<Remainder> of(Sample rows, Predictor model, Loss loss) {
        return of(rows, model, loss, Integer.MAX_VALUE);
    }

    /** For at most this many axes. */
    public static List<Remainder> of(Sample rows, Predictor model, Loss loss, int most) {
        return loss.likelihood().axes(rows.responses(), rows.predictor(model)).stream()
                .limit(most)
                .map(axis -> new Remainder(rows.along(axis), loss.withLikelihood(axis.likelihood()), axis.loadings()))
                .toList();
    }

    /** A model of these rows, as a part of the whole model. */
    public Fit lifted(Fit part) {
        return loadings.length == 0 ? part : part.withModel(part.model().along(loadings));
    }
}
