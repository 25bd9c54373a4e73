package io.github.indexfit.internal.fit;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.likelihood.PredictorAxis;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Baselines;
import io.github.indexfit.internal.search.Criterion;
import io.github.indexfit.internal.search.Threshold;
import io.github.indexfit.internal.solve.Fit;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.Optional;

/** Finds offsets under a log link that are exposures themselves, where their logarithms are due. */
final class Exposures {
    /** No exposure is e to this power, or that many times another. */
    private static final double LARGEST_LOGARITHM = 100;

    private static final String REMEDY = "Under this family's log link, give --offset the logarithm of the exposure.";

    private Exposures() {}

    /** Refuses offsets with which a fit would overflow. */
    static void check(Sample sample, Loss loss) {
        DoubleSummaryStatistics range = Arrays.stream(offsets(sample, loss)).summaryStatistics();
        if (range.getMax() - Math.max(0, range.getMin()) > LARGEST_LOGARITHM) {
            throw new InvalidInputException(
                    "The offsets reach " + range.getMax() + ", which is too large for a logarithm. " + REMEDY);
        }
    }

    /** A warning if the fit's own terms, with a new intercept, do clearly better beside the offsets' logarithms. */
    static Optional<String> doubt(Sample sample, Fit fit) {
        double[] offsets = offsets(sample, fit.loss());
        if (offsets.length == 0 || Arrays.stream(offsets).anyMatch(offset -> offset <= 0)) {
            return Optional.empty();
        }
        double[] eta = sample.predictor(fit.model());
        Arrays.setAll(eta, i -> eta[i] - offsets[i] + Math.log(offsets[i]));
        Loss loss = fit.loss();
        Sample logged = sample.along(new PredictorAxis(new double[0], loss.likelihood(), sample.labels(), eta));
        double other = Criterion.total(logged, Baselines.constant(logged, loss), loss);
        return loss.gain(Criterion.total(sample, fit, loss), other, sample.size()) > Threshold.CLOSE.get()
                ? Optional.of("The logarithms of the offsets fit clearly better than the offsets do. " + REMEDY)
                : Optional.empty();
    }

    /** Empty under any other link. */
    private static double[] offsets(Sample sample, Loss loss) {
        return loss.likelihood().inverseLink().offsetMultiplies()
                ? sample.predictor(Baselines.nothing(loss))
                : new double[0];
    }
}
