package io.github.indexfit.internal.solve;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A Gauss-Newton step under the constraint that each spline's coefficients do not fall, which makes the spline and its
 * end tangents non-decreasing. It is Newton's method on a stiff penalty for each fall.
 */
final class MonotoneStep {
    private static final int MOST_ROUNDS = 20;
    private static final double STIFF = 1e4;

    private MonotoneStep() {}

    static double[] of(Quadratic quadratic, double damping) {
        Layout layout = quadratic.layout();
        int size = layout.size();
        double[] theta = quadratic.theta();
        boolean[] constrained = new boolean[size];
        boolean[] held = new boolean[size];
        for (int j = 0; j < layout.terms(); j++) {
            if (layout.term(j).curve().isMonotoneWhenSorted()) {
                for (int k = layout.block(j).curveAt() + 1; k < layout.block(j).loadingsAt(); k++) {
                    constrained[k] = true;
                    held[k] = theta[k] <= theta[k - 1];
                }
            }
        }
        double[] moved = theta;
        for (int round = 0; round < MOST_ROUNDS; round++) {
            moved = solve(quadratic, damping, held);
            boolean[] falling = new boolean[size];
            for (int k = 1; k < size; k++) {
                falling[k] = constrained[k] && moved[k] < moved[k - 1];
            }
            if (Arrays.equals(falling, held)) {
                break;
            }
            held = falling;
        }
        for (int k = 1; k < size; k++) {
            moved[k] = constrained[k] ? Math.max(moved[k], moved[k - 1]) : moved[k];
        }
        return moved;
    }

    /** The minimiser with θ[k] − θ[k − 1] pulled to 0 wherever {@code held[k]}. */
    private static double[] solve(Quadratic quadratic, double damping, boolean[] held) {
        int size = held.length;
        double[] theta = quadratic.theta();
        double[] descent = quadratic.descent().clone();
        List<Pin> pins = new ArrayList<>();
        for (int k = 1; k < size; k++) {
            if (held[k]) {
                Pin pin = new Pin(
                        k - 1,
                        new double[] {-1, 1},
                        STIFF * quadratic.equations().entry(0, 0));
                pin.addNormal(-pin.stiffness() * pin.dot(theta), descent);
                pins.add(pin);
            }
        }
        double[] moved = quadratic.damped(damping, pins).solve(descent);
        for (int k = 0; k < size; k++) {
            moved[k] += theta[k];
        }
        return moved;
    }
}
