package io.github.indexfit.internal.hermite;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.expression.Expression;
import java.util.Locale;

/**
 * The Hermite expansion of a link g, standardised to f = (g − E g) / sd(g) under z ~ N(0, 1). Integrals use the
 * midpoint rule on [−12, 12] with step 0.001, which copes with kinks and jumps.
 */
public final class LinkAnalysis {
    /** Coefficients are known up to this degree. */
    public static final int HIGHEST_COEFFICIENT = 12;

    /** The highest information exponent that tensor PCA handles. */
    public static final int HIGHEST_EXPONENT = 6;

    static final int POINTS = 24_000;
    private static final double STEP = 0.001;
    private static final double NEGLIGIBLE_COEFFICIENT = 1e-3;

    /** A smaller coefficient may be no more than the error of the integral. */
    private static final double ROUNDING = 1e-6;

    private static final double[] MASS = masses();

    private final Expression link;
    private final double[] standardised = new double[POINTS];
    private final double[] slopes = new double[POINTS];
    private final double[] coefficients = new double[HIGHEST_COEFFICIENT + 1];
    private final double mean;
    private final double standardDeviation;

    /** The degree that stands in for the exponent, or 0. */
    private final int degree;

    private LinkAnalysis(Expression link, int degree) {
        this.link = link;
        this.degree = degree;
        double[] g = standardised;
        for (int i = 0; i < POINTS; i++) {
            g[i] = point(i);
        }
        link.evaluate(g, POINTS, g, slopes);
        double sum = 0;
        for (int i = 0; i < POINTS; i++) {
            if (!Double.isFinite(g[i])) {
                throw refusal(
                        link,
                        "is not a finite number at z = " + nearestFault(g)
                                + ". Give one that is defined for every z, as sqrt(abs(z)) is and sqrt(z) is not.");
            }
            sum += MASS[i] * g[i];
        }
        mean = sum;
        standardDeviation = spread(link, g, mean);
        for (int i = 0; i < POINTS; i++) {
            g[i] = (g[i] - mean) / standardDeviation;
            Hermite.addAll(MASS[i] * g[i], point(i), coefficients);
        }
    }

    /** Analyses a link, or refuses one that is constant, is not finite or has no variance under N(0, 1). */
    public static LinkAnalysis of(Expression link) {
        return new LinkAnalysis(link, 0);
    }

    /** The analysis for an algorithm that works at this degree, as if it were the information exponent. */
    public LinkAnalysis atDegree(int chosen) {
        if (Math.abs(coefficients[chosen]) < ROUNDING) {
            throw refusal(
                    link,
                    "has no Hermite coefficient at --degree " + chosen + ". Its largest is at degree "
                            + strongestDegree() + ", and indexfit link lists all.");
        }
        return new LinkAnalysis(link, chosen);
    }

    /** Of the degrees that tensor PCA handles, the one whose coefficient is largest in magnitude. */
    public int strongestDegree() {
        int strongest = 1;
        for (int j = 2; j <= HIGHEST_EXPONENT; j++) {
            strongest = Math.abs(coefficients[j]) > Math.abs(coefficients[strongest]) ? j : strongest;
        }
        return strongest;
    }

    static double point(int i) {
        return (i - (POINTS - 1) / 2.0) * STEP;
    }

    static double mass(int i) {
        return MASS[i];
    }

    private static double[] masses() {
        double[] masses = new double[POINTS];
        for (int i = 0; i < POINTS / 2; i++) {
            masses[i] = STEP * Math.exp(-point(i) * point(i) / 2) / Math.sqrt(2 * Math.PI);
            masses[POINTS - 1 - i] = masses[i];
        }
        return masses;
    }

    private static double spread(Expression link, double[] g, double mean) {
        double variance = 0;
        double heaviest = 0;
        int heaviestAt = 0;
        for (int i = 0; i < POINTS; i++) {
            double share = MASS[i] * (g[i] - mean) * (g[i] - mean);
            variance += share;
            if (share > heaviest) {
                heaviest = share;
                heaviestAt = i;
            }
        }
        double deviation = Math.sqrt(variance);
        if (deviation <= 1e-12 * Math.abs(mean) || deviation < 1e-150) {
            throw refusal(link, "is constant for z from -12 to 12. Give one that varies with z.");
        }
        double edge = Math.max(Math.abs(g[0] - mean), Math.abs(g[POINTS - 1] - mean)) * Math.sqrt(MASS[0]);
        if (!Double.isFinite(variance) || edge > 1e-4 * deviation) {
            throw refusal(link, "grows too fast to have a variance when z is standard Gaussian. Scale z down in it.");
        }
        if (heaviest > 0.2 * variance) {
            throw refusal(
                    link,
                    "has a pole or a spike near z = " + rounded(point(heaviestAt))
                            + ". Give one that stays bounded there.");
        }
        return deviation;
    }

    private static String nearestFault(double[] g) {
        double nearest = Double.POSITIVE_INFINITY;
        for (int i = 0; i < POINTS; i++) {
            if (!Double.isFinite(g[i]) && Math.abs(point(i)) < Math.abs(nearest)) {
                nearest = point(i);
            }
        }
        return rounded(nearest);
    }

    private static String rounded(double z) {
        return String.format(Locale.ROOT, "%.4f", z);
    }

    private static InvalidInputException refusal(Expression link, String problem) {
        return new InvalidInputException("The link \"" + link.text() + "\" " + problem);
    }

    public Expression link() {
        return link;
    }

    /** E g. */
    public double mean() {
        return mean;
    }

    /** sd(g). */
    public double standardDeviation() {
        return standardDeviation;
    }

    /** cⱼ = E f(z) hⱼ(z), with its sign, for j up to {@link #HIGHEST_COEFFICIENT}. The squares of all sum to 1. */
    public double coefficient(int j) {
        return coefficients[j];
    }

    /** The information exponent: the first j with |cⱼ| above 0.001, or {@link #HIGHEST_COEFFICIENT} + 1 if none. */
    public int exponent() {
        if (degree > 0) {
            return degree;
        }
        int j = 1;
        while (j <= HIGHEST_COEFFICIENT && Math.abs(coefficients[j]) <= NEGLIGIBLE_COEFFICIENT) {
            j++;
        }
        return j;
    }

    /** The exponent, or a refusal if tensor PCA cannot reach it. */
    public int tractableExponent() {
        if (exponent() > HIGHEST_EXPONENT) {
            throw refusal(
                    link,
                    "has an information exponent above " + HIGHEST_EXPONENT
                            + ", which is beyond the published algorithm. Fit it with --method auto.");
        }
        return exponent();
    }

    /** The coefficient at the exponent, which must be tractable. */
    public double leadingCoefficient() {
        return coefficients[tractableExponent()];
    }

    /** Whether g(−z) = g(z), so that w and −w give the same model. */
    public boolean isEven() {
        for (int i = 0; i < POINTS / 2; i++) {
            if (Math.abs(standardised[i] - standardised[POINTS - 1 - i]) > 1e-9 * (1 + Math.abs(standardised[i]))) {
                return false;
            }
        }
        return true;
    }

    /** Whether g(z) + g(−z) is constant. */
    public boolean isOdd() {
        for (int i = 0; i <= POINTS / 2; i++) {
            if (Math.abs(standardised[i] + standardised[POINTS - 1 - i]) > 1e-9 * (1 + Math.abs(standardised[i]))) {
                return false;
            }
        }
        return true;
    }

    /** C = E f′(z)², the guarantee's factor in loss ≤ O(C) · OPT + ε. It is infinite for a link with a jump. */
    public double slopeEnergy() {
        double exact = 0;
        double differenced = 0;
        for (int i = 1; i < POINTS; i++) {
            exact += MASS[i] * Math.pow(slopes[i] / standardDeviation, 2);
            differenced += MASS[i] * Math.pow((standardised[i] - standardised[i - 1]) / STEP, 2);
        }
        // Differences see a jump, which the slopes on either side of it do not.
        return differenced > 1.1 * exact ? Double.POSITIVE_INFINITY : exact;
    }

    /** B₄ = E f(z)⁴, which enters the guarantee through its logarithm. */
    public double fourthMoment() {
        double sum = 0;
        for (int i = 0; i < POINTS; i++) {
            sum += MASS[i] * Math.pow(standardised[i], 4);
        }
        return sum;
    }

    /** (c / 64k)²: the OPT, as a share of the link's variance, up to which recovery of the direction is proved. */
    public double provedNoiseLevel() {
        return Math.pow(leadingCoefficient() / (64.0 * exponent()), 2);
    }

    /** The rows needed with that many features. The exponent must be tractable. */
    public RowGuide rowsNeeded(int features) {
        return RowGuide.of(this, features);
    }

    /** f at grid point i. */
    double standardised(int i) {
        return standardised[i];
    }
}
