package io.github.indexfit.internal.inference;

import io.github.indexfit.Family;
import io.github.indexfit.internal.likelihood.Likelihood;
import io.github.indexfit.internal.likelihood.Likelihoods;
import io.github.indexfit.internal.model.Calibration;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.term.Predictor;
import java.util.Arrays;

/** Split conformal calibration: the errors of a model on rows that it was not solved on. */
public final class Conformal {
    private static final int MOST_SCORES = 400;

    private Conformal() {}

    /** Labels in the sample were divided by {@code unit}. */
    public static Calibration calibrate(Sample held, Predictor trained, Family family, double unit) {
        Likelihood likelihood = Likelihoods.of(family);
        double[] scores = held.labels();
        double[] eta = held.predictor(trained);
        for (int i = 0; i < scores.length; i++) {
            double mean = likelihood.mean(eta[i]);
            double score = unit * Math.abs(scores[i] - mean) / likelihood.spread(mean);
            scores[i] = Double.isFinite(score) ? score : Double.MAX_VALUE;
        }
        Arrays.sort(scores);
        double[] kept = new double[Math.min(scores.length, MOST_SCORES)];
        Arrays.setAll(kept, k -> scores[(int) (((k + 1L) * scores.length + kept.length - 1) / kept.length) - 1]);
        return new Calibration(scores.length, kept);
    }
}
