package io.github.indexfit.internal.phase;

import io.github.indexfit.internal.propagation.Channel;
import io.github.indexfit.internal.propagation.Interleaved;
import java.util.stream.IntStream;

/**
 * y = |z + noise|, for real or complex z and Gaussian noise whose variance is learned. Given y and a prior mean p,
 * z + noise has the mean y · r(κ) · p/|p|, where κ = parts · y|p| over the prior's variance with the noise's, and r is
 * tanh or I₁/I₀.
 */
final class MagnitudeChannel implements Channel {
    /** The share of the noise's misfit that one step corrects. */
    private static final double LEARNING_RATE = 0.3;

    /** I₁/I₀ is interpolated from a table below this argument, and follows its asymptotic series above. */
    private static final int TABLE_END = 32;

    private static final int TABLE_DENSITY = 128;
    private static final double[] BESSEL_RATIOS = IntStream.rangeClosed(0, TABLE_END * TABLE_DENSITY)
            .mapToDouble(k -> besselRatio((double) k / TABLE_DENSITY))
            .toArray();

    private final double[] magnitudes;
    private final int parts;
    private final double rate;
    private double noise;

    MagnitudeChannel(double[] magnitudes, int parts, boolean learns) {
        rate = learns ? LEARNING_RATE : 0;
        this.magnitudes = magnitudes;
        this.parts = parts;
    }

    @Override
    public double posterior(double[] prior, double variance, double[] means) {
        double total = variance + noise;
        double share = variance / total;
        double sharpness = parts / total;
        double spread = 0;
        double misfit = 0;
        for (int i = 0; i < magnitudes.length; i++) {
            double y = magnitudes[i];
            double length = Math.sqrt(Interleaved.square(prior, i, parts));
            double doubt = doubt(sharpness * y * length, parts);
            double factor = length > 0 ? 1 - share + share * y * (1 - doubt) / length : 0;
            for (int at = i * parts; at < (i + 1) * parts; at++) {
                means[at] = factor * prior[at];
            }
            spread += y * y * doubt * (2 - doubt);
            misfit += (y - length) * (y - length) + 2 * y * length * doubt;
        }
        double left = share * noise + share * share * spread / magnitudes.length;
        // The misfit is E|z + noise − p|², which is the total variance once the noise is right.
        noise = Math.max(0, noise + rate * (misfit / magnitudes.length - total));
        return left;
    }

    /** 1 − r(κ), which keeps its digits as r nears 1. */
    static double doubt(double kappa, int parts) {
        if (parts == 1) {
            return 2 / (1 + Math.exp(2 * kappa));
        }
        if (kappa < TABLE_END) {
            int k = (int) (kappa * TABLE_DENSITY);
            return 1 - BESSEL_RATIOS[k] - (kappa * TABLE_DENSITY - k) * (BESSEL_RATIOS[k + 1] - BESSEL_RATIOS[k]);
        }
        double inverse = 1 / kappa;
        return inverse * (0.5 + inverse * (0.125 + inverse * 0.125));
    }

    /** The continued fraction Iₙ/Iₙ₋₁ = κ / (2n + κ Iₙ₊₁/Iₙ). */
    private static double besselRatio(double kappa) {
        double ratio = 0;
        for (int n = 2 * TABLE_END; n > 0; n--) {
            ratio = kappa / (2 * n + kappa * ratio);
        }
        return ratio;
    }
}
