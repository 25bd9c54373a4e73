package io.github.indexfit.internal.propagation;

/**
 * One way to run propagation.
 *
 * @param trust the share of z's variance that the first guess is taken to know
 * @param damping the share of each new message that is taken, since whole messages oscillate
 * @param doubt the share of the cavity's variance that the labels are shown
 * @param patience the steps to wait for the variance to fall by a tenth
 */
public record Tactic(double trust, double damping, double doubt, int patience) {
    /** From a faint guess, the first steps are a power iteration on the best spectral estimator's matrix. */
    public static final Tactic QUICK = new Tactic(0.01, 0.75, 1, 150);

    /** For a guess that is worth keeping, and for so few unknowns that a faint guess may fade to 0. */
    public static final Tactic STEADY = new Tactic(0.4, 0.5, 1, 150);

    /** Near the limit, chance makes fixed points that hold the others. Overconfidence wanders on until it passes them. */
    public static final Tactic RESTLESS = new Tactic(0.01, 0.7, 0.88, 400);

    /** For the end of an overconfident run, whose variance means nothing and which has fitted the noise. */
    public static final Tactic FINISHING = new Tactic(0.98, 0.6, 1, 150);

    /** Whether a channel may learn its noise, which would otherwise grow to cancel the overconfidence. */
    public boolean isCalibrated() {
        return doubt == 1;
    }
}
