package io.github.indexfit.lab.internal.simulate;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.spec.ModelKind;
import io.github.indexfit.internal.spec.Names;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.internal.term.ScaledLink;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * What to plant, and how to corrupt it. A single index is g(w·x), several indices are Σ g(wⱼ·x), and a network is the
 * mean of its neurons. Every index has variance 1.
 *
 * @param inputs the features that each term uses
 * @param biases whether a network also gets biases, signed output weights and an intercept
 * @param size of the noise, against the clean label's standard deviation
 */
public record Scenario(
        ModelKind kind,
        StandardLink link,
        Design design,
        int features,
        int terms,
        int inputs,
        boolean biases,
        Noise noise,
        double size) {
    private static final int TRACE_EXPONENT = 4;
    private static final double LARGEST_SIZE = 1e6;

    /** Refuses settings that cannot be simulated. */
    public Scenario {
        String name = "The noise " + Names.word(noise);
        double most = noise == Noise.GROSS ? 1 : LARGEST_SIZE;
        refuseIf(
                !(size >= 0 && size <= most),
                name + " cannot have the size " + size + ". Give one from 0 to " + (long) most + ".");
        refuseIf(kind == ModelKind.SINGLE && terms > 1, "A single index has one term. Add --model multi or network.");
        refuseIf(biases && kind != ModelKind.NETWORK, "--biases applies only to a network. Add --model network.");
        refuseIf(
                noise.needsSecondIndex() && features < 2,
                name + " needs a second direction. Give at least 2 features.");
        refuseIf(
                noise == Noise.TILT && Double.isInfinite(link.slopeEnergy()),
                name + " follows the link's slope, and \"" + link.name() + "\" has a jump. Choose a continuous link.");
        if (noise == Noise.TRACE) {
            refuseIf(
                    link.analysis().exponent() != TRACE_EXPONENT,
                    "The trace attack is defined for a link of information exponent 4, which \"" + link.name()
                            + "\" does not have. Choose he4, he45, bump or another such link.");
            refuseIf(
                    kind != ModelKind.SINGLE || design != Design.GAUSSIAN,
                    "The trace attack is defined only for --model single with --design gaussian.");
        }
    }

    /** A dense single index on standard Gaussian features. */
    public static Scenario single(StandardLink link, int features, Noise noise, double size) {
        return new Scenario(ModelKind.SINGLE, link, Design.GAUSSIAN, features, 1, features, false, noise, size);
    }

    private static void refuseIf(boolean impossible, String message) {
        if (impossible) {
            throw new InvalidInputException(message);
        }
    }

    /** Draws the weights. */
    public Simulation plant(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        boolean even = kind == ModelKind.NETWORK || inputs < features;
        List<IndexTerm> planted = new ArrayList<>();
        for (double[] w : Teachers.directions(features, terms, inputs, even, random)) {
            double amplitude = kind == ModelKind.NETWORK ? 1.0 / terms : 1;
            double shift = 0;
            if (biases) {
                amplitude = random.nextDouble(0.5, 1.5) * (random.nextBoolean() ? 1 : -1);
                shift = random.nextDouble(-0.5, 0.5);
            }
            double scale = design == Design.GAUSSIAN ? 1 : 1 / Math.sqrt(design.covariance(w, w));
            planted.add(IndexTerm.of(w, new ScaledLink(link.expression(), amplitude, scale, shift)));
        }
        return new Simulation(this, new Predictor(biases ? 1 : 0, planted), random);
    }
}
