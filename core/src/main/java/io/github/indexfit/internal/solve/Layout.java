package io.github.indexfit.internal.solve;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.term.Curve;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Line;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.internal.term.ScaledLink;
import io.github.indexfit.internal.term.Spline;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A model's free parameters as one vector: the intercept, then each term's weights and curve. A spline gives its
 * coefficients, and a given link the first one, two or three of shift, amplitude and scale.
 */
public final class Layout implements Serializable {
    private static final long serialVersionUID = 1L;

    private final Predictor model;
    private final FreeParameters freedom;
    /** Entry 2j starts term j's weights, and entry 2j + 1 its curve. */
    private final int[] starts;

    public Layout(Predictor model, FreeParameters freedom) {
        this.model = model;
        this.freedom = freedom;
        starts = new int[2 * terms() + 1];
        starts[0] = 1;
        for (int j = 0; j < terms(); j++) {
            IndexTerm term = term(j);
            boolean moves = freedom != FreeParameters.CURVES || term.curve() instanceof Line;
            starts[2 * j + 1] = starts[2 * j] + (moves ? term.support().length : 0);
            starts[2 * j + 2] = starts[2 * j + 1] + freeIn(term.curve());
        }
    }

    private int freeIn(Curve curve) {
        if (freedom == FreeParameters.DIRECTIONS || curve instanceof Line) {
            return 0;
        }
        if (curve instanceof ScaledLink given) {
            return freedom != FreeParameters.NEURONS ? 3 : given.link().isRelu() ? 1 : 2;
        }
        return ((Spline) curve).basis().size();
    }

    public Predictor model() {
        return model;
    }

    public FreeParameters freedom() {
        return freedom;
    }

    public int terms() {
        return model.terms().size();
    }

    public IndexTerm term(int j) {
        return model.terms().get(j);
    }

    public int size() {
        return starts[starts.length - 1];
    }

    public int weightsAt(int j) {
        return starts[2 * j];
    }

    public int weightCount(int j) {
        return starts[2 * j + 1] - starts[2 * j];
    }

    public int curveAt(int j) {
        return starts[2 * j + 1];
    }

    public int curveCount(int j) {
        return starts[2 * j + 2] - starts[2 * j + 1];
    }

    /** Whether some spline's coefficients are free. */
    boolean hasSplines() {
        for (int j = 0; j < terms(); j++) {
            if (curveCount(j) > 0 && term(j).curve() instanceof Spline) {
                return true;
            }
        }
        return false;
    }

    /** Whether a step must leave the scale of term j's index as it is. */
    public boolean pinned(int j) {
        return freedom != FreeParameters.NEURONS && weightCount(j) > 0 && !(term(j).curve() instanceof Line);
    }

    /** The model's own parameters. */
    public double[] parameters() {
        double[] theta = new double[size()];
        theta[0] = model.intercept();
        for (int j = 0; j < terms(); j++) {
            System.arraycopy(term(j).weights(), 0, theta, weightsAt(j), weightCount(j));
            if (term(j).curve() instanceof Spline spline) {
                System.arraycopy(spline.coefficients(), 0, theta, curveAt(j), curveCount(j));
            } else if (term(j).curve() instanceof ScaledLink given) {
                System.arraycopy(parameters(given), 0, theta, curveAt(j), curveCount(j));
            }
        }
        return theta;
    }

    private static double[] parameters(ScaledLink given) {
        return new double[] {given.shift(), given.amplitude(), given.scale()};
    }

    /** The model of the same shape with other parameters. */
    public Predictor modelAt(double[] theta) {
        List<IndexTerm> terms = new ArrayList<>(terms());
        for (int j = 0; j < terms(); j++) {
            IndexTerm term = term(j);
            if (weightCount(j) > 0) {
                double[] weights = Arrays.copyOfRange(theta, weightsAt(j), curveAt(j));
                boolean onSphere = freedom == FreeParameters.DIRECTIONS && pinned(j);
                term = term.withWeights(onSphere ? Dense.unit(weights) : weights);
            }
            if (curveCount(j) > 0 && term.curve() instanceof Spline spline) {
                double[] coefficients = Arrays.copyOfRange(theta, curveAt(j), curveAt(j) + curveCount(j));
                term = term.withCurve(new Spline(spline.basis(), coefficients));
            } else if (term.curve() instanceof ScaledLink given) {
                double[] moved = parameters(given);
                System.arraycopy(theta, curveAt(j), moved, 0, curveCount(j));
                term = term.withCurve(new ScaledLink(given.link(), moved[1], moved[2], moved[0]));
            }
            terms.add(term);
        }
        return new Predictor(theta[0], List.copyOf(terms));
    }

    /**
     * Writes factor · ∂g/∂(curve parameters) of term j at z, where g has this value and slope, into a Jacobian row that
     * starts at {@code row} and holds zeros.
     */
    public void writeCurve(int j, double z, double value, double slope, double factor, double[] out, int row) {
        int at = row + curveAt(j);
        int count = curveCount(j);
        Curve curve = term(j).curve();
        if (count > 0 && curve instanceof Spline spline) {
            spline.basis().write(z, factor, out, at);
        } else if (count > 0 && curve instanceof ScaledLink given) {
            out[at] = factor * slope / given.scale();
            if (count > 1) {
                out[at + 1] = given.amplitude() == 0 ? 0 : factor * value / given.amplitude();
            }
            if (count > 2) {
                out[at + 2] = out[at] * z;
            }
        }
    }
}
