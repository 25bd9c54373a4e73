package io.github.indexfit.internal.likelihood;

import io.github.indexfit.Family;
import io.github.indexfit.internal.data.Schema;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The registry of families. */
public final class Likelihoods {
    public static final double USUAL_POWER = 1.5;
    public static final double USUAL_LEVEL = 0.5;

    /** The most classes or responses. A row's curvature has the square of their number. */
    public static final int MOST_OUTPUTS = 50;

    /** The options that are families' parameters, by key. */
    private static final Map<String, Family> OPTIONS = Map.of("power", Family.TWEEDIE, "quantile", Family.QUANTILE);

    private Likelihoods() {}

    /** The family whose parameter an option is; null if it is none. */
    public static @Nullable Family familyOf(String option) {
        return OPTIONS.get(option);
    }

    public static boolean takes(Family family, String option) {
        return family == OPTIONS.get(option);
    }

    /** For one column of labels, with the usual parameters. */
    public static Likelihood of(Family family) {
        return of(family, Schema.numbered(0));
    }

    /** For a table's labels, with the usual parameters. */
    public static Likelihood of(Family family, Schema schema) {
        return restored(family, schema, new double[0]);
    }

    /**
     * With these {@link Likelihood#parameters}, or the usual ones if there are none. The switch has no default, so a new
     * family does not compile until it has its entry.
     */
    public static Likelihood restored(Family family, Schema schema, double[] parameters) {
        return switch (family) {
            case GAUSSIAN ->
                schema.otherTargets().isEmpty()
                        ? new GaussianLikelihood()
                        : SeveralResponses.of(schema.targets().size(), parameters);
            case BINOMIAL -> schema.trials() == null ? new BinomialLikelihood() : new TrialsLikelihood(1);
            case MULTINOMIAL ->
                new MultinomialLikelihood(Math.max(2, schema.target().levels().size() - 1));
            case POISSON -> new PoissonLikelihood();
            case GAMMA -> new GammaLikelihood();
            case TWEEDIE -> new TweedieLikelihood(between(1, 2, USUAL_POWER, parameters), 0);
            case NEGBIN -> new NegativeBinomialLikelihood(between(0, Double.POSITIVE_INFINITY, 1, parameters));
            case QUANTILE -> QuantileLikelihood.at(between(0, 1, USUAL_LEVEL, parameters));
        };
    }

    private static double between(double above, double below, double usual, double[] parameters) {
        double value = parameters.length == 0 ? usual : parameters[0];
        if (!(value > above && value < below)) {
            throw new IllegalArgumentException("a number between " + above + " and " + below);
        }
        return value;
    }
}
