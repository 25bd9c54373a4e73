package io.github.indexfit.internal.fit;

import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.likelihood.Likelihoods;
import io.github.indexfit.internal.model.Calibration;
import io.github.indexfit.internal.model.Estimate;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.model.Summary;
import io.github.indexfit.internal.spec.FitOptions;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that a fit has found, before the count of its passes is known. */
record MeasuredFit(
        Estimate estimate,
        Measurement.Description saved,
        @Nullable HeldOutScores heldOut,
        Calibration calibration) {
    /** The notes go before the estimator's warnings. */
    FittedModel complete(Schema schema, FitOptions options, int passes, List<String> notes) {
        Summary summary = new Summary(
                saved.scores(),
                heldOut == null ? null : heldOut.model(),
                heldOut == null ? null : heldOut.line(),
                saved.terms(),
                saved.averageEffects(),
                estimate.converged(),
                passes,
                Stream.concat(notes.stream(), estimate.warnings().stream()).toList(),
                List.copyOf(estimate.starts()),
                List.copyOf(estimate.path()),
                estimate.candidates(),
                saved.inference());
        return new FittedModel(
                options.kind(),
                Likelihoods.restored(
                        options.family(), schema, saved.likelihood().parameters()),
                schema,
                saved.imputation(),
                saved.predictor(),
                calibration,
                summary,
                options.describe());
    }
}
