package io.github.indexfit.internal.search;

import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.solve.Evaluation;
import io.github.indexfit.internal.solve.Fit;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * The one rule for "better". A model's score, in units of χ², is its loss on the rows that it was solved on, plus its
 * loss on the validation rows, plus a price for its p effective parameters on n rows. That price is about {@code perParameter}
 * · p, and grows as in generalised cross-validation as p nears n.
 */
public record Criterion(Problem.Split split, double perParameter) {
    /** With the usual price. */
    public static Criterion on(Problem.Split split) {
        return new Criterion(split, Threshold.PARAMETER_PRICE.get());
    }

    /** Each model's score; lower is better, and only differences mean anything. */
    public double[] scores(List<Fit> fits) {
        double[] scores = excess(split.fitting(), fits);
        double[] validated = excess(split.scoring(), fits);
        Arrays.setAll(scores, k -> scores[k] + validated[k] + price(fits.get(k)));
        return scores;
    }

    /** The fall in the score. It is negative, whatever the rest, if the validation rows clearly prefer the present. */
    public double gain(Fit present, Fit next) {
        double validated = fall(split.scoring(), present, next);
        double gain = fall(split.fitting(), present, next) + validated + price(present) - price(next);
        return validated < -Threshold.CLOSE.get() ? Math.min(gain, validated) : gain;
    }

    /** −perParameter · n ln(1 − p/n), with n in independent rows. */
    public double price(Fit fit) {
        return price(fit.effectiveParameters(), fit.loss());
    }

    double price(double parameters, Loss loss) {
        double rows = split.fitting().size() / loss.designEffect() * loss.predictors();
        return -perParameter * rows * Math.log(Math.max(1 / (rows + 1), 1 - parameters / rows));
    }

    /** Two standard errors of the χ² between two equally good models on this many rows, whose variance is up to 4n. */
    static double chance(double rows) {
        return Math.sqrt(Threshold.LEAST_GAIN.get() * 4 * rows);
    }

    /** The χ² by which the loss falls on these rows, with no price. */
    public static double fall(Rows rows, Fit present, Fit next) {
        double[] excess = excess(rows, List.of(present, next));
        return excess[0] - excess[1];
    }

    /** Each model's χ² above the least. Robust fits each estimate their scale, and are compared on the smallest. */
    private static double[] excess(Rows rows, List<Fit> fits) {
        double[] excess = new double[fits.size()];
        if (rows.count() > 0 && excess.length > 1) {
            Loss loss = Collections.min(fits.stream().map(Fit::loss).toList(), Comparator.comparingDouble(Loss::scale));
            Arrays.setAll(excess, k -> total(rows, fits.get(k), loss));
            double least = Arrays.stream(excess).min().orElseThrow();
            // Outliers add a share to every robust loss that is no measure of the noise, and would dilute each χ².
            double count = (double) rows.count();
            double noise = loss.robust() ? Math.min(least, count * loss.scale() * loss.scale()) : least;
            Arrays.setAll(excess, k -> excess[k] == least ? 0 : loss.gain(noise + (excess[k] - least), noise, count));
        }
        return excess;
    }

    /** A model's total loss, which is infinite if it is not a number. */
    public static double total(Rows rows, Fit fit, Loss loss) {
        double total = Evaluation.of(rows, fit.model(), loss).total();
        return Double.isNaN(total) ? Double.POSITIVE_INFINITY : total;
    }

    /** The loss of {@code next} over that of {@code present}. */
    public static double ratio(Rows rows, Fit next, Fit present) {
        return total(rows, next, next.loss()) / total(rows, present, next.loss());
    }
}
