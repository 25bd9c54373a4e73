package io.github.indexfit.internal.penalty;

import java.util.ArrayList;
import java.util.List;

/** The penalty φ λ |Rθ|², for the dispersion φ, a precision λ and a sparse root R. */
public record Penalty(List<RootRow> root, PrecisionKey precision, Kind kind) {

    /** What a penalty stands for, which decides how its precision is learned. */
    public enum Kind {
        /** A Gaussian prior on the parameters' sizes. */
        RIDGE,
        /** A Gaussian prior on a curve's departure from a line. Learning never pulls the curve quite straight. */
        ROUGHNESS,
        /** Another penalty's dependence on other parameters. It takes that one's precision, and adds no evidence. */
        COUPLING
    }

    public boolean isWeightRidge() {
        return kind == Kind.RIDGE && precision.part() == PrecisionKey.Part.WEIGHTS;
    }

    /** A ridge on {@code count} consecutive parameters: weight · Σ θ[k]². */
    public static Penalty ridge(int at, int count, double weight, PrecisionKey precision) {
        List<RootRow> root = new ArrayList<>(count);
        for (int k = at; k < at + count; k++) {
            root.add(RootRow.consecutive(k, weight, 1));
        }
        return new Penalty(root, precision, Kind.RIDGE);
    }
}
