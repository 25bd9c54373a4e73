package io.github.indexfit.internal.solve;

/** Why a solve stopped. */
public enum StopReason {
    /** A step gained, or promised, less than the tolerance. */
    SMALL_GAIN(true, "The fit converged."),

    /**
     * Long steps fail and short ones gain nothing, though the derivatives are right. That is a minimum on a kink, as of
     * a ReLU, or against a bound.
     */
    KINK_OR_BOUND(true, "The fit converged."),

    /** Training ended where validation rows said that it should. */
    VALIDATION(true, "The fit converged."),

    STEP_LIMIT(
            false,
            "The fit did not converge: it was still improving when its steps ran out. Try another --seed, or fewer terms."),

    /** Steps fail that the quadratic model says should gain, and its slope disagrees with the loss's own. */
    WRONG_DERIVATIVES(
            false,
            "The fit did not converge: the loss does not change as its derivatives say. Check that the link is smooth, or use --link learn."),

    /** The loss or its derivatives are infinite or undefined. */
    NOT_FINITE(
            false,
            "The fit did not converge: the loss or its slope is not finite. Check that the link and its slope are defined for every z, or use --link learn."),

    /** The model is a start, or has been changed since it was solved. */
    UNSOLVED(false, "The fit did not converge: the model was changed after its last step. Try another --seed.");

    private final boolean converged;
    private final String advice;

    StopReason(boolean converged, String advice) {
        this.converged = converged;
        this.advice = advice;
    }

    /** Whether the fit ended as it should: for a solve, at a local minimum. */
    public boolean converged() {
        return converged;
    }

    /** What happened and what to try, in whole sentences for a warning. */
    public String advice() {
        return advice;
    }
}
