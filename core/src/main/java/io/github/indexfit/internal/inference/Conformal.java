package io.github.indexfit.internal.inference;

import io.github.indexfit.Family;
import io.github.indexfit.internal.model.Calibration;
import io.github.indexfit.internal.model.Families;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.term.Predictor;
import java.util.Arrays;

/** Split conformal calibration: the errors of a model on rows that it was not solved on. */
public final class Conformal {
    private static final int MOST_SCORES = 400;

    private Conformal() {}

    /** Labels in the sample were divided by {@code unit}. */
    public static Calibration calibrate(Sample held, Predictor trained, Family family, double unit) {
        double[] scores = held.labels();
        double[] eta = held.predictor(trained);
        for (int i = 0; i < scores.length; i++) {
            double mean = Families.mean(family, eta[i]);
            double score = unit * Math.abs(scores[i] - mean) / Calibration.spread(family, mean);
            scores[i] = Double.isFinite(score) ? score : Double.MAX_VALUE;
        }
        Arrays.sort(scores);
        double[] kept = new double[Math.min(scores.length, MOST_SCORES)];
        Arrays.setAll(kept, k -> scores[(int) (((k + 1L) * scores.length + kept.length - 1) / kept.length) - 1]);
        return new Calibration(scores.length, kept);
    }
}
