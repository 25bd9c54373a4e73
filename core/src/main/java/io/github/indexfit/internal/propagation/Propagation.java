package io.github.indexfit.internal.propagation;

import io.github.indexfit.internal.data.Cancellation;
import io.github.indexfit.internal.linalg.Dense;

/**
 * Expectation propagation for z = A x, where x has independent Gaussian entries that give z a mean square of 1. Each
 * row's z is predicted from the other rows alone (its cavity), and then corrected by its own label. No row can confirm
 * its own mistake, as it does in least squares, so x is found from far fewer rows. All rows share one variance, so a
 * step costs a product with A, one with A*, and a ridge regression on a Gram matrix that never changes.
 */
public final class Propagation {
    /** The least ridge, over the mean eigenvalue, that rounding in a Gram matrix leaves meaningful. */
    public static final double LEAST_RIDGE = 1e-13;

    /** A label may leave between these shares of its cavity's variance, which keeps its message's precision in bounds. */
    private static final double LEAST_LEFT = 1e-2;

    private static final double MOST_LEFT = 1 - 1e-6;

    /** A run has settled once a step moves z by this share of its variance, and that variance by its root. */
    private static final double SETTLED = 1e-6;

    /** Below this variance, a step is almost linear in the error. */
    private static final double NEAR = 0.1;

    private static final double LEAST_VARIANCE = 1e-20;

    private final LinearMap map;
    private final Gram gram;
    private final Channel channel;
    private final Tactic tactic;
    private final double priorPrecision;
    private final double[] cavity;
    private final double[] means;

    /** With {@link #precision}, the natural parameters of the labels' message about z. */
    private final double[] pulls;

    private double precision;
    private double leverage;
    private double variance;
    private double[] weights;
    private double[] index;
    private double record = 1;
    private int idle;

    /** Starts from a guess of z with mean square 1. */
    public Propagation(LinearMap map, Gram gram, Channel channel, double[] guess, Tactic tactic) {
        this.tactic = tactic;
        this.map = map;
        this.gram = gram;
        this.channel = channel;
        priorPrecision = gram.scale() * map.columns() / map.rows();
        cavity = Dense.scaled(guess, Math.sqrt(tactic.trust()));
        variance = 1 - tactic.trust();
        means = new double[cavity.length];
        pulls = new double[cavity.length];
        weights = new double[map.columns() * map.parts()];
        index = new double[cavity.length];
    }

    /** Takes a step. Returns false once the run has settled, has stalled, or has no variance left. */
    public boolean step() {
        Cancellation.check();
        double[] before = index;
        double earlier = variance;
        variance *= tactic.doubt();
        hearLabels();
        regress();
        double moved = 0;
        for (int i = 0; i < index.length; i++) {
            moved += (index[i] - before[i]) * (index[i] - before[i]);
        }
        idle = variance < 0.9 * record ? 0 : idle + 1;
        record = idle == 0 ? variance : record;
        boolean settled = moved < SETTLED * map.rows() * variance * (1 - variance)
                && Math.abs(variance / earlier - 1) < Math.sqrt(SETTLED);
        return !settled && idle < tactic.patience() && variance > LEAST_VARIANCE;
    }

    /** The labels' message is the posterior divided by the cavity. */
    private void hearLabels() {
        double left = channel.posterior(cavity, variance, means) / variance;
        double inverse = 1 / (variance * Math.max(LEAST_LEFT, Math.min(MOST_LEFT, left)));
        double known = 1 / variance;
        double taken = precision == 0 ? 1 : damping();
        for (int i = 0; i < pulls.length; i++) {
            pulls[i] += taken * (means[i] * inverse - cavity[i] * known - pulls[i]);
        }
        precision += taken * (inverse - known - precision);
    }

    /**
     * Near an exact complex fit, each whole step shrinks the error by r = √(h / (1 − h)) for the leverage h, but turns
     * the error of the scale round. The share 2 / (3 − r) then shrinks both alike. The scale starts furthest off, so a little less ends sooner.
     */
    private double damping() {
        boolean near = map.parts() == 2 && variance < NEAR && leverage < 0.5;
        return near ? 1.8 / (3 - Math.sqrt(leverage / (1 - leverage))) : tactic.damping();
    }

    /** The posterior of x under that message is a ridge regression, whose leave-one-out predictions are the cavity. */
    private void regress() {
        double ridge = Math.max(priorPrecision / precision, LEAST_RIDGE * gram.scale());
        weights = gram.solve(ridge, Dense.scaled(map.adjointTimes(pulls), 1 / precision), weights);
        index = map.times(weights);
        leverage = Math.min(MOST_LEFT, (map.columns() - ridge * gram.inverseTrace(ridge)) / map.rows());

        variance = leverage / (precision * (1 - leverage));
        double gain = 1 / (1 - leverage);
        for (int i = 0; i < cavity.length; i++) {
            cavity[i] = gain * index[i] - variance * pulls[i];
        }
    }

    /** The posterior mean of x. Not a copy, and never written again. */
    public double[] weights() {
        return weights;
    }

    /** The posterior mean of z. Not a copy, and never written again. */
    public double[] index() {
        return index;
    }

    /** The share of a row's variance that the other rows leave unknown. */
    public double variance() {
        return variance;
    }
}
