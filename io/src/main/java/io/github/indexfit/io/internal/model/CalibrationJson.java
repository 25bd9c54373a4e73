package io.github.indexfit.io.internal.model;

import io.github.indexfit.internal.model.Calibration;
import io.github.indexfit.io.internal.json.JsonMembers;
import io.github.indexfit.io.internal.json.JsonObject;

/** The calibration of prediction intervals in a model file. */
final class CalibrationJson {
    private CalibrationJson() {}

    static JsonObject write(Calibration calibration) {
        return new JsonObject().put("count", calibration.count()).put("scores", calibration.scores());
    }

    static Calibration read(JsonMembers calibration) {
        long count = calibration.count("count");
        double[] scores = calibration.figures("scores");
        calibration.require(
                scores.length <= count && (scores.length > 0 || count == 0) && (double) count * scores.length < 0x1p62,
                "scores",
                "a list of 1 to \"count\" numbers");
        return new Calibration(count, scores);
    }
}
