package io.github.indexfit.lab.internal.simulate;

import java.util.SplittableRandom;

/**
 * What happens to a clean label f of mean 0 and variance 1, at a size s. Here z is the first index, g its standardised
 * link, u a second index uncorrelated with z, and N a standard Gaussian.
 */
public enum Noise {
    /** f + s N. */
    GAUSSIAN(0.1),
    /** f + s t / √5, with t Student's on 2.5 degrees of freedom. */
    STUDENT(0.5),
    /** f, replaced with probability s by 20 + 5 N; and then 0.1 N more on every label. */
    GROSS(0.1),
    /** f + s g(u): a weaker copy of the signal in another direction. */
    DECOY(0.5),
    /** f + s u g′(z) / rms(g′), which moves the best direction away from the planted one. */
    TILT(0.3),
    /** −f where u &gt; s. */
    SLAB(1.645),
    /** 0 where |z| &gt; s. */
    TAIL(2.5),
    /** f + s [R u² − (d + 4) u² − R + d + 2] / √(4 (d + 5)) with R = |x|², which has energy s². */
    TRACE(0.5);

    private static final double STUDENT_FREEDOM = 2.5;

    private final double usualSize;

    /** What an adversary sees of one row; {@code radius} is R. */
    public record Row(double clean, double z, double u, double radius, int d) {}

    Noise(double usualSize) {
        this.usualSize = usualSize;
    }

    public double usualSize() {
        return usualSize;
    }

    boolean needsSecondIndex() {
        return this == DECOY || this == TILT || this == SLAB || this == TRACE;
    }

    /** The corrupted label. */
    public double label(Row row, double s, StandardLink link, SplittableRandom random) {
        double f = row.clean();
        return switch (this) {
            case GAUSSIAN -> f + s * random.nextGaussian();
            case STUDENT -> f + s * student(random) / Math.sqrt(STUDENT_FREEDOM / (STUDENT_FREEDOM - 2));
            case GROSS -> (random.nextDouble() < s ? 20 + 5 * random.nextGaussian() : f) + 0.1 * random.nextGaussian();
            case DECOY -> f + s * link.value(row.u());
            case TILT -> f + s * row.u() * link.unitSlope(row.z());
            case SLAB -> row.u() > s ? -f : f;
            case TAIL -> Math.abs(row.z()) > s ? 0 : f;
            case TRACE -> f + s * tracePolynomial(row) / Math.sqrt(4.0 * (row.d() + 5));
        };
    }

    /** √24 ⟨H₄(x), I ⊗ v ⊗ v⟩, where u = v·x. */
    public static double tracePolynomial(Row row) {
        return (row.radius() - row.d() - 4) * row.u() * row.u() - row.radius() + row.d() + 2;
    }

    /** Bailey's polar method. */
    private static double student(SplittableRandom random) {
        double squaredRadius = 1 - random.nextDouble();
        return Math.cos(2 * Math.PI * random.nextDouble())
                * Math.sqrt(STUDENT_FREEDOM * (Math.pow(squaredRadius, -2 / STUDENT_FREEDOM) - 1));
    }
}
