package io.github.indexfit.internal.solve;

import io.github.indexfit.internal.linalg.Cholesky;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.term.Line;
import io.github.indexfit.internal.term.Spline;
import java.util.ArrayList;
import java.util.List;

/**
 * The quadratic penalty θᵀSθ at one point, and the update of its priors from the data.
 *
 * <p>An index term pays φ·α·|w|²·mean g′², the mean squared gradient, which is ridge regression when g is a line. A
 * spline also pays φ·ρ·Σ(change of slope)², which pulls it toward a line. Neurons pay weight decay. The precisions α
 * and ρ follow MacKay's rule for the marginal likelihood: effective parameters over the squared size.
 */
public final class Penalty {
    private static final double LARGEST_PRECISION = 1e12;
    private static final double SMALLEST_PRECISION = 1e-8;
    /** The most that a precision may change in one update, as a factor. */
    private static final double LARGEST_CHANGE = 30;

    /** Holds the curvature at both ends near 0, as in a natural spline, which steadies the tangents beyond. */
    private static final double END_STIFFNESS = 30;

    /** For each parameter. */
    private static final int ROWS_FOR_A_BEND = 20;

    private final Layout layout;
    private final NormalEquations equations;
    private final List<Prior> priors;
    private final double dispersion;
    private final List<Square> squares = new ArrayList<>();

    private enum Part {
        WEIGHTS,
        SLOPES,
        CURVE
    }

    /** The penalty φ · noise · precision · factor · (Σ coefficients[k] · θ[at + k])². */
    private record Square(int term, Part part, double noise, double factor, int at, double... coefficients) {
        double of(double[] theta) {
            double sum = 0;
            for (int k = 0; k < coefficients.length; k++) {
                sum += coefficients[k] * theta[at + k];
            }
            return factor * sum * sum;
        }

        /** factor · cᵀA⁻¹c, for A⁻¹ = U Uᵀ. */
        double variance(double[] root, int size) {
            double sum = 0;
            for (int a = 0; a < coefficients.length; a++) {
                for (int b = a; b < coefficients.length; b++) {
                    double entry = Cholesky.inverseEntry(root, size, at + a, at + b);
                    sum += (a == b ? 1 : 2) * coefficients[a] * coefficients[b] * entry;
                }
            }
            return factor * sum;
        }
    }

    Penalty(Layout layout, NormalEquations equations, List<Prior> priors, double dispersion) {
        this.layout = layout;
        this.equations = equations;
        this.priors = priors;
        this.dispersion = dispersion;
        for (int j = 0; j < layout.terms(); j++) {
            double factor = isNeuron(j) ? 1 : equations.meanSquaredSlope(j);
            for (int k = 0; k < layout.weightCount(j); k++) {
                squares.add(new Square(j, Part.WEIGHTS, 1, factor, layout.weightsAt(j) + k, 1));
            }
            if (layout.curveCount(j) > 0 && layout.term(j).curve() instanceof Spline spline) {
                addSpline(j, spline);
            } else if (isNeuron(j) && layout.curveCount(j) > 1) {
                squares.add(new Square(j, Part.CURVE, 1, 1, layout.curveAt(j) + 1, 1));
            }
        }
    }

    private boolean isNeuron(int j) {
        return layout.freedom() == FreeParameters.NEURONS && !(layout.term(j).curve() instanceof Line);
    }

    /** Slope f of the control polygon is (c[f+1] − c[f]) / gap; row 0 of H gives the share of rows near it. */
    private void addSpline(int j, Spline spline) {
        int at = layout.curveAt(j);
        double[] matrix = equations.matrix();
        double squaredLength =
                Dense.dot(layout.term(j).weights(), layout.term(j).weights());
        int count = layout.curveCount(j);
        double[] noise = noiseRatios(at, count);
        double previous = 0;
        for (int f = 0; f + 1 < count; f++) {
            double perGap = 1 / (spline.basis().site(f + 1) - spline.basis().site(f));
            double share = (matrix[at + f] + matrix[at + f + 1]) / (2 * matrix[0]);
            squares.add(new Square(j, Part.SLOPES, 1, share * squaredLength, at + f, -perGap, perGap));
            if (f > 0) {
                double factor = f == 1 || f == count - 2 ? END_STIFFNESS : 1;
                squares.add(
                        new Square(j, Part.CURVE, noise[f], factor, at + f - 1, previous, -previous - perGap, perGap));
            }
            previous = perGap;
        }
    }

    /**
     * How much noisier than average the rows near each coefficient are, where the loss overstates what they tell. The
     * few rows of a tail hide their noise by pulling the curve to themselves, so the ratio never falls outward.
     */
    private double[] noiseRatios(int at, int count) {
        double[] ratios = new double[count];
        for (int f = 1; f + 1 < count; f++) {
            ratios[f] = Math.max(1, equations.noiseRatio(at + f - 1, at + f + 2));
        }
        for (int step = 1; step < count / 2; step++) {
            ratios[count / 2 + step] = Math.max(ratios[count / 2 + step], ratios[count / 2 + step - 1]);
            ratios[count / 2 - step] = Math.max(ratios[count / 2 - step], ratios[count / 2 - step + 1]);
        }
        return ratios;
    }

    private double strength(Square square) {
        Prior prior = priors.get(square.term());
        return dispersion * square.noise() * (square.part() == Part.CURVE ? prior.curve() : prior.weights());
    }

    /** θᵀSθ. */
    double value(double[] theta) {
        double sum = 0;
        for (Square square : squares) {
            sum += strength(square) * square.of(theta);
        }
        return sum;
    }

    /** Adds S to a matrix; or, without {@code weights}, all of S but the ridge on the weights. */
    public void addTo(double[] matrix, boolean weights) {
        int size = layout.size();
        for (Square square : squares) {
            double strength = weights || square.part() != Part.WEIGHTS ? strength(square) * square.factor() : 0;
            double[] c = square.coefficients();
            for (int a = 0; a < c.length; a++) {
                for (int b = 0; b < c.length; b++) {
                    matrix[(square.at() + a) * size + square.at() + b] += strength * c[a] * c[b];
                }
            }
        }
    }

    /** g − Sθ: minus half the gradient of the penalised loss. */
    double[] descent(double[] theta) {
        double[] descent = equations.gradient().clone();
        for (Square square : squares) {
            double[] c = square.coefficients();
            double sum = 0;
            for (int k = 0; k < c.length; k++) {
                sum += c[k] * theta[square.at() + k];
            }
            for (int k = 0; k < c.length; k++) {
                descent[square.at() + k] -= strength(square) * square.factor() * sum * c[k];
            }
        }
        return descent;
    }

    /** New priors, and the effective number of parameters under the present ones. */
    record Update(List<Prior> priors, double effectiveParameters) {}

    /** One step of MacKay's rule, given the root of the penalised matrix's inverse. Neurons share their priors. */
    Update update(double[] theta, double[] root) {
        int terms = layout.terms();
        // Entry 2j is for term j's weights and 2j + 1 for its curve; the neurons pool theirs as term number `terms`.
        double[] effective = new double[2 * terms + 2];
        double[] size = new double[2 * terms + 2];
        double freedom = layout.size();
        for (Square square : squares) {
            double absorbed = strength(square) * square.variance(root, layout.size());
            freedom -= absorbed;
            if (square.part() != Part.SLOPES) {
                int slot = slot(square.term()) + (square.part() == Part.CURVE ? 1 : 0);
                effective[slot] += 1 - absorbed;
                size[slot] += square.of(theta);
            }
        }
        List<Prior> updated = new ArrayList<>(terms);
        for (int j = 0; j < terms; j++) {
            int slot = slot(j);
            double bends = isNeuron(j) ? effective[slot + 1] : keptFromZero(effective[slot + 1]);
            updated.add(new Prior(
                    next(priors.get(j).weights(), effective[slot], size[slot]),
                    next(priors.get(j).curve(), bends, size[slot + 1])));
            boolean freeSpline = layout.curveCount(j) > 0 && layout.term(j).curve() instanceof Spline;
            freedom -= (layout.pinned(j) ? 1 : 0) + (freeSpline ? 1 : 0);
        }
        return new Update(updated, Math.max(1, freedom));
    }

    /**
     * A spline that the rule has pulled straight can never bend again. A prior density on its scale that rises from 0
     * keeps about one bend alive, by taking 1 from the count. Few rows cannot afford that bend, and lose less.
     */
    private double keptFromZero(double effective) {
        double spared = Math.min(1, (double) equations.rows() / (ROWS_FOR_A_BEND * layout.size()));
        return Math.max(effective - spared, effective / 4);
    }

    private int slot(int j) {
        return 2 * (isNeuron(j) ? layout.terms() : j);
    }

    private static double next(double present, double effective, double size) {
        if (present == 0 || (effective == 0 && size == 0)) {
            return present;
        }
        double wanted = Math.max(effective, 1e-6) / Math.max(size, Double.MIN_NORMAL);
        double limited = Math.max(present / LARGEST_CHANGE, Math.min(Math.max(present, 1) * LARGEST_CHANGE, wanted));
        return Math.max(SMALLEST_PRECISION, Math.min(LARGEST_PRECISION, limited));
    }
}
