package io.github.indexfit.internal.solve;

import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.linalg.Cholesky;
import io.github.indexfit.internal.term.Line;
import io.github.indexfit.internal.term.Spline;
import io.github.indexfit.kernels.Kernels;
import java.util.Arrays;
import java.util.List;

/**
 * The penalised quadratic model around one point, A = H + S, made definite: stiff springs hold the directions in which
 * the model cannot change, which are an index's scale and a spline's level.
 */
public final class Quadratic {
    private static final double STIFF = 1e4;
    /** Damping that is always there, for redundancies that have no spring, such as collinear features. */
    private static final double LEAST_DAMPING = 1e-10;
    /** The model is linear in splines' coefficients, so they need little damping. */
    private static final double LINEAR_DAMPING = 0.03;

    private final Layout layout;
    private final NormalEquations equations;
    private final double dispersion;
    private final Penalty penalty;
    private final double[] theta;
    private final double[] matrix;
    private final double[] descent;
    private final double[] dampingScale;

    Quadratic(Layout layout, NormalEquations equations, List<Prior> priors, double dispersion) {
        this.layout = layout;
        this.equations = equations;
        this.dispersion = dispersion;
        penalty = new Penalty(layout, equations, priors, dispersion);
        theta = layout.parameters();
        matrix = equations.matrix().clone();
        penalty.addTo(matrix, true);
        descent = penalty.descent(theta);
        dampingScale = new double[layout.size()];
        dampingScale[0] = LINEAR_DAMPING * matrix[0];
        for (int j = 0; j < layout.terms(); j++) {
            scaleDamping(j);
            if (layout.pinned(j)) {
                pinScale(j);
            }
            if (layout.curveCount(j) > 0 && layout.term(j).curve() instanceof Spline) {
                int at = layout.curveAt(j);
                spring(at, Arrays.copyOfRange(equations.matrix(), at, at + layout.curveCount(j)), 1 / matrix[0]);
            }
        }
        if (layout.freedom() == FreeParameters.NEURONS) {
            levelNeuronDamping();
        }
    }

    /** A neuron that few rows reach has little curvature, and is damped like the others lest it leap. */
    private void levelNeuronDamping() {
        double sum = 0;
        int neurons = 0;
        for (int j = 0; j < layout.terms(); j++) {
            if (layout.curveCount(j) > 0) {
                sum += dampingScale[layout.curveAt(j)];
                neurons++;
            }
        }
        for (int j = 0; j < layout.terms(); j++) {
            if (layout.curveCount(j) > 0) {
                Arrays.fill(dampingScale, layout.weightsAt(j), layout.curveAt(j) + 1, sum / neurons);
            }
        }
    }

    /** The quadratic model of a solved fit, from one pass. */
    public static Quadratic around(Rows rows, Fit fit, FreeParameters freedom) {
        Layout layout = new Layout(fit.model(), freedom);
        NormalEquations equations = NormalEquations.of(rows, layout, fit.loss());
        double dispersion = fit.loss().dispersion(equations.total(), equations.rows() - fit.effectiveParameters());
        return new Quadratic(layout, equations, fit.priors(), dispersion);
    }

    /** Weights are damped alike within a term, so that a step does not depend on how features are rotated. */
    private void scaleDamping(int j) {
        int size = layout.size();
        int at = layout.weightsAt(j);
        double floor = 1e-12 * matrix[0];
        double mean = 0;
        for (int k = at; k < layout.curveAt(j); k++) {
            mean += matrix[k * size + k] / layout.weightCount(j);
        }
        boolean line = layout.term(j).curve() instanceof Line;
        Arrays.fill(dampingScale, at, layout.curveAt(j), (line ? LINEAR_DAMPING : 1) * mean + floor);
        double share = layout.term(j).curve() instanceof Spline ? LINEAR_DAMPING : 1;
        for (int k = layout.curveAt(j); k < layout.curveAt(j) + layout.curveCount(j); k++) {
            dampingScale[k] = share * equations.matrix()[k * size + k] + floor;
        }
    }

    private void pinScale(int j) {
        int at = layout.weightsAt(j);
        int count = layout.weightCount(j);
        double[] normal =
                layout.freedom() == FreeParameters.DIRECTIONS ? layout.term(j).weights() : scaleNormal(j);
        double along = 0;
        double stiffness = 0;
        for (int k = 0; k < count; k++) {
            along += normal[k] * theta[at + k];
            stiffness += theta[at + k] * Kernels.get().dot(matrix, (at + k) * layout.size() + at, theta, at, count);
        }
        if (along > 0) {
            spring(at, normal, STIFF * (stiffness / along) / along);
        }
    }

    /** H w on term j's weights. A step at right angles to it keeps the index's slope-weighted variance. */
    public double[] scaleNormal(int j) {
        int at = layout.weightsAt(j);
        double[] normal = new double[layout.weightCount(j)];
        for (int k = 0; k < normal.length; k++) {
            normal[k] = Kernels.get().dot(equations.matrix(), (at + k) * layout.size() + at, theta, at, normal.length);
        }
        return normal;
    }

    /** Adds stiffness · (normal · δ)² to the model. */
    private void spring(int at, double[] normal, double stiffness) {
        for (int k = 0; k < normal.length; k++) {
            Kernels.get().axpy(stiffness * normal[k], normal, 0, matrix, (at + k) * layout.size() + at, normal.length);
        }
    }

    public Layout layout() {
        return layout;
    }

    public NormalEquations equations() {
        return equations;
    }

    public Penalty penalty() {
        return penalty;
    }

    public double dispersion() {
        return dispersion;
    }

    /** The point θ. Not a copy. */
    double[] theta() {
        return theta;
    }

    /** g − Sθ. Not a copy. */
    double[] descent() {
        return descent;
    }

    /** A copy of A with Marquardt's damping on its diagonal. */
    double[] damped(double damping) {
        double[] damped = matrix.clone();
        for (int k = 0; k < dampingScale.length; k++) {
            damped[k * dampingScale.length + k] += (damping + LEAST_DAMPING) * dampingScale[k];
        }
        return damped;
    }

    public Cholesky factor(double damping) {
        return new Cholesky(damped(damping), layout.size());
    }

    /** The minimiser of the damped model. */
    double[] step(double damping) {
        double[] moved = factor(damping).solve(descent);
        Kernels.get().axpy(1, theta, 0, moved, 0, moved.length);
        return moved;
    }
}
