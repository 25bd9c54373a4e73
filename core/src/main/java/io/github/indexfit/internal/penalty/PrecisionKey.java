package io.github.indexfit.internal.penalty;

/**
 * Names a precision λ. Penalties with equal keys pool their evidence when it is learned.
 *
 * @param part which of its term's two precisions a penalty takes
 * @param term the number of the term that has it alone, or −1 if terms share it
 */
public record PrecisionKey(Part part, int term) {

    /** The part of a term that a precision shrinks. */
    public enum Part {
        WEIGHTS,
        CURVE,
        /** A column's transform. The key's number is then that of its feature. */
        TRANSFORM
    }

    public static PrecisionKey shared(Part part) {
        return new PrecisionKey(part, -1);
    }
}
