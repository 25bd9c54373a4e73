package io.github.indexfit.benchmarks;

import io.github.indexfit.Family;
import java.util.Locale;
import java.util.Random;

/** Kinds of table with a known mean. Each has six Gaussian features, a category of six levels, an offset and a weight. */
enum NoisyTable {
    /** Even Gaussian noise. */
    GAUSSIAN(Family.GAUSSIAN),
    /** A price: noise of 25% on a mean that grows exponentially. */
    LOGNORMAL(Family.GAUSSIAN),
    /** Exponential noise, whose skew turns over as the mean rises. */
    TURNING_SKEW(Family.GAUSSIAN),
    /** The noise grows with a feature that does not move the mean. */
    NOISY_COLUMN(Family.GAUSSIAN),
    /** The category moves the mean, and one level has three times the noise. */
    CATEGORIES(Family.GAUSSIAN),
    /** Two indices, and noise that grows with one. */
    TWO_INDICES(Family.GAUSSIAN),
    /** One response in 25 is wild. Fitted with the robust loss. */
    OUTLIERS(Family.GAUSSIAN),
    /** Row weights that are the inverse of the noise's variance. */
    WEIGHTED(Family.GAUSSIAN),
    /** Whole numbers from 1 to 5. */
    RATINGS(Family.GAUSSIAN),
    /** Poisson counts around 3. */
    COUNTS(Family.POISSON),
    /** Rare events, over exposures that vary a hundredfold. */
    EXPOSURE(Family.POISSON),
    /** Negative binomial counts around 30, with variance μ + μ²/2. */
    OVERDISPERSED(Family.POISSON),
    YES_NO(Family.BINOMIAL),
    /** About 3% are yes. */
    RARE_YES(Family.BINOMIAL);

    static final String HEADER = "x1,x2,x3,x4,x5,x6,site,offset,weight,y";

    private static final double[] LEVEL_EFFECTS = {-1, -0.5, 0, 0.2, 0.6, 1.2};

    final Family family;

    NoisyTable(Family family) {
        this.family = family;
    }

    /** A line of CSV, and its true mean; NaN where the fit does not aim at a mean that is known. */
    record Row(String line, double mean) {}

    private record Response(double mean, double value) {}

    String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    Row draw(Random random) {
        double[] x = new double[6];
        StringBuilder line = new StringBuilder();
        for (int k = 0; k < x.length; k++) {
            x[k] = random.nextGaussian();
            line.append(x[k]).append(',');
        }
        int site = random.nextInt(LEVEL_EFFECTS.length);
        double offset = Math.log(10) * random.nextDouble(-1, 1);
        double weight = Math.exp(random.nextGaussian());
        Response y = respond(random, x, site, offset, weight);
        return new Row(line + "s" + site + "," + offset + "," + weight + "," + y.value(), y.mean());
    }

    private Response respond(Random random, double[] x, int site, double offset, double weight) {
        double z = 0.8 * x[0] + 0.5 * x[1] - 0.33 * x[2];
        double curve = 2 * Math.tanh(z) + 0.5 * z;
        double noise = random.nextGaussian();
        return switch (this) {
            case GAUSSIAN -> added(curve, 0.5 * noise);
            case LOGNORMAL -> {
                double mean = 100 * Math.exp(0.75 * z);
                yield new Response(mean, mean * Math.exp(0.25 * noise - 0.25 * 0.25 / 2));
            }
            case TURNING_SKEW -> {
                double share = 1 / (1 + Math.exp(-2 * z));
                yield added(
                        curve, share * (random.nextExponential() - 1) - (1 - share) * (random.nextExponential() - 1));
            }
            case NOISY_COLUMN -> added(curve, 0.4 * Math.exp(0.6 * x[4]) * noise);
            case CATEGORIES -> added(z + LEVEL_EFFECTS[site], (site == 0 ? 1.2 : 0.4) * noise);
            case TWO_INDICES -> added(curve + Math.abs(x[3] + x[4]), 0.3 * Math.exp(0.5 * z) * noise);
            case OUTLIERS -> added(curve, (random.nextInt(25) == 0 ? 20 : 0.5) * noise);
            case WEIGHTED -> added(curve, 0.5 * noise / Math.sqrt(weight));
            case RATINGS -> new Response(Double.NaN, Math.max(1, Math.min(5, Math.rint(3.5 + z + 0.7 * noise))));
            case COUNTS -> count(random, Math.exp(1 + 0.3 * curve), 1);
            case EXPOSURE -> count(random, Math.exp(offset - 1.5 + 0.6 * z), 1);
            case OVERDISPERSED ->
                count(random, Math.exp(3.2 + 0.7 * z), (random.nextExponential() + random.nextExponential()) / 2);
            case YES_NO -> outcome(random, 1.5 * curve);
            case RARE_YES -> outcome(random, z - 4);
        };
    }

    private static Response added(double mean, double noise) {
        return new Response(mean, mean + noise);
    }

    private static Response count(Random random, double mean, double frailty) {
        return new Response(mean, PoissonDraws.of(random, mean * frailty));
    }

    private static Response outcome(Random random, double logOdds) {
        double probability = 1 / (1 + Math.exp(-logOdds));
        return new Response(probability, random.nextDouble() < probability ? 1 : 0);
    }
}
