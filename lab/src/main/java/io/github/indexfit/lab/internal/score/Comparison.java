package io.github.indexfit.lab.internal.score;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.MappedRows;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.fit.Scoring;
import io.github.indexfit.internal.model.Calibration;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.model.Scores;
import io.github.indexfit.internal.term.Predictor;
import java.util.Map;

/**
 * A model beside the planted one, on the same rows.
 *
 * @param missed the mean squared difference of their predictions, over the variance of the planted model's
 */
public record Comparison(Scores model, Scores planted, double missed, Recovery recovery) {

    /** The rows are in the truth's layout. The model may use fewer features, in any order. */
    public static Comparison of(FittedModel model, FittedModel truth, Rows rows) {
        if (!model.likelihood().additive()
                || !truth.likelihood().additive()
                || model.schema().offset() != null
                || truth.schema().offset() != null) {
            throw new InvalidInputException("--truth compares models of --family gaussian that have no offset."
                    + " Leave it out to score this model alone.");
        }
        if (!model.predictor().isPlain() || !truth.predictor().isPlain()) {
            throw new InvalidInputException(
                    "--truth compares weights, which --model auto, --transform, --smooth and --link joint give another meaning. Leave it out to score this model alone.");
        }
        Predictor found = Recovery.renumbered(
                model.withoutGapIndicators(),
                model.schema().featureNames(),
                truth.schema().featureNames());
        FittedModel aligned = new FittedModel(
                model.kind(),
                model.family(),
                truth.schema(),
                truth.imputation(),
                found,
                Calibration.NONE,
                model.summary(),
                Map.of());
        Rows clean = new MappedRows(rows, rows.count(), rows.width(), block -> block.withLabels(truth.predict(block)));
        Scores againstTruth = Scoring.of(aligned, clean);
        return new Comparison(
                Scoring.of(aligned, rows),
                Scoring.of(truth, rows),
                1 - againstTruth.r2(),
                Recovery.of(found, truth.withoutGapIndicators(), rows.width()));
    }

    /** The model's mean squared error over the planted model's; undefined if that is only rounding. */
    public double lossRatio() {
        return planted.r2() >= 1 ? Double.NaN : model.deviance() / planted.deviance();
    }
}
