package io.github.indexfit.internal.term;

import io.github.indexfit.internal.expression.Formula;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.penalty.Penalty;
import io.github.indexfit.internal.penalty.PrecisionKey;
import io.github.indexfit.internal.penalty.RootRow;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A learned link: a cubic spline that continues along its end tangents outside its knots. */
public final class Spline implements Curve {
    private static final long serialVersionUID = 1L;

    static final String TYPE = "spline";

    /** Holds the curvature at both ends near 0, as in a natural spline, which steadies the tangents beyond. */
    private static final double END_STIFFNESS = 30;

    private final SplineBasis basis;
    private final double[] coefficients;

    /** On a piece of the basis, g(z) = Σ cubics[4 · piece + power] · (z − origin(piece))^power. */
    private final double[] cubics;

    /** Needs one coefficient for each function of the basis. */
    public Spline(SplineBasis basis, double[] coefficients) {
        this.basis = basis;
        this.coefficients = coefficients.clone();
        this.cubics = basis.combine(coefficients);
    }

    /** The straight spline slope · z + level. */
    public static Spline straight(SplineBasis basis, double slope, double level) {
        double[] coefficients = new double[basis.size()];
        for (int f = 0; f < coefficients.length; f++) {
            coefficients[f] = slope * basis.site(f) + level;
        }
        return new Spline(basis, coefficients);
    }

    static Spline read(CurveFields fields) {
        double[] knots = fields.numbers("knots");
        boolean increasing = knots.length >= 2;
        for (int k = 1; k < knots.length; k++) {
            increasing &= knots[k] > knots[k - 1];
        }
        if (!increasing) {
            throw fields.fault("knots", "two or more increasing numbers");
        }
        return new Spline(new SplineBasis(knots), fields.numbers("coefficients", knots.length + 2));
    }

    public SplineBasis basis() {
        return basis;
    }

    public double[] coefficients() {
        return coefficients.clone();
    }

    @Override
    public String name() {
        return "spline";
    }

    @Override
    public void evaluate(double[] z, int count, double[] value, double[] slope) {
        for (int i = 0; i < count; i++) {
            int piece = basis.piece(z[i]);
            double u = z[i] - basis.origin(piece);
            int c = 4 * piece;
            value[i] = cubics[c] + u * (cubics[c + 1] + u * (cubics[c + 2] + u * cubics[c + 3]));
            slope[i] = cubics[c + 1] + u * (2 * cubics[c + 2] + 3 * u * cubics[c + 3]);
        }
    }

    @Override
    public Spline rescaled(double factor, double scale, double shift) {
        double[] knots = basis.knots();
        for (int k = 0; k < knots.length; k++) {
            knots[k] = (knots[k] - shift) / scale;
        }
        double[] scaled = coefficients();
        for (int f = 0; f < scaled.length; f++) {
            scaled[f] *= factor;
        }
        return new Spline(new SplineBasis(knots), scaled);
    }

    @Override
    public Spline mirrored() {
        double[] knots = basis.knots();
        double[] mirroredKnots = new double[knots.length];
        for (int k = 0; k < knots.length; k++) {
            mirroredKnots[k] = -knots[knots.length - 1 - k];
        }
        double[] reversed = new double[coefficients.length];
        for (int f = 0; f < reversed.length; f++) {
            reversed[f] = coefficients[reversed.length - 1 - f];
        }
        return new Spline(new SplineBasis(mirroredKnots), reversed);
    }

    @Override
    public double[] parameters() {
        return coefficients();
    }

    @Override
    public Spline withParameters(double[] parameters) {
        return new Spline(basis, parameters);
    }

    @Override
    public void jacobian(
            double[] z, int count, double[] value, double[] slope, double[] factors, double[] out, int stride, int at) {
        for (int i = 0; i < count; i++) {
            if (factors[i] != 0) {
                basis.write(z[i], factors[i], out, i * stride + at);
            }
        }
    }

    /**
     * Adds two penalties on the slopes (c[f + 1] − c[f]) / gap of the control polygon. One is the mean squared gradient
     * again, as a function of the coefficients. The other is Σ (change of slope)², which pulls g toward a line.
     */
    @Override
    public List<Penalty> penalties(double[] weights, ParameterBlock block, TermMoments moments) {
        List<Penalty> penalties = new ArrayList<>(Curve.super.penalties(weights, block, moments));
        int count = block.curveCount();
        if (count == 0) {
            return penalties;
        }
        double squaredLength = Dense.dot(weights, weights);
        double[] noise = noiseRatios(moments, count);
        List<RootRow> slopes = new ArrayList<>();
        List<RootRow> changes = new ArrayList<>();
        double previous = 0;
        for (int f = 0; f + 1 < count; f++) {
            int at = block.curveAt() + f;
            double perGap = 1 / (basis.site(f + 1) - basis.site(f));
            double share = (moments.shares()[f] + moments.shares()[f + 1]) / 2;
            slopes.add(RootRow.consecutive(at, share * squaredLength, -perGap, perGap));
            if (f > 0) {
                double stiffness = f == 1 || f == count - 2 ? END_STIFFNESS : 1;
                changes.add(RootRow.consecutive(at - 1, stiffness, previous, -previous - perGap, perGap)
                        .withNoise(noise[f]));
            }
            previous = perGap;
        }
        penalties.add(
                new Penalty(slopes, new PrecisionKey(PrecisionKey.Part.WEIGHTS, block.term()), Penalty.Kind.COUPLING));
        penalties.add(
                new Penalty(changes, new PrecisionKey(PrecisionKey.Part.CURVE, block.term()), Penalty.Kind.ROUGHNESS));
        return penalties;
    }

    /**
     * How much noisier than average the rows near each coefficient are; the curve is smoothed more there. It overfits the
     * few rows of a tail, whose residuals then understate the noise, so the ratio may not fall toward either end.
     */
    private static double[] noiseRatios(TermMoments moments, int count) {
        double[] ratios = new double[count];
        for (int f = 1; f + 1 < count; f++) {
            ratios[f] = Math.max(1, moments.noiseRatio(f - 1, f + 2));
        }
        for (int step = 1; step < count / 2; step++) {
            ratios[count / 2 + step] = Math.max(ratios[count / 2 + step], ratios[count / 2 + step - 1]);
            ratios[count / 2 - step] = Math.max(ratios[count / 2 - step], ratios[count / 2 - step + 1]);
        }
        return ratios;
    }

    @Override
    public Damping damping() {
        return new Damping(1, Damping.LINEAR, false);
    }

    @Override
    public boolean absorbsScale() {
        return true;
    }

    @Override
    public boolean absorbsLevel() {
        return true;
    }

    @Override
    public boolean isMonotoneWhenSorted() {
        return true;
    }

    @Override
    public int intervals() {
        return basis.pieces() - 2;
    }

    @Override
    public List<Map.Entry<String, Object>> fields() {
        return List.of(
                Map.entry("type", TYPE), Map.entry("knots", basis.knots()), Map.entry("coefficients", coefficients()));
    }

    @Override
    public <T> T formula(Formula<T> formula, T z) {
        double[] origins = new double[basis.pieces()];
        double[][] byPower = new double[4][origins.length];
        for (int piece = 0; piece < origins.length; piece++) {
            origins[piece] = basis.origin(piece);
            for (int power = 0; power < 4; power++) {
                byPower[power][piece] = cubics[4 * piece + power];
            }
        }
        return formula.piecewisePolynomial(z, basis.knots(), origins, byPower);
    }

    @Override
    public String title() {
        return "learned spline";
    }

    @Override
    public String text(Notation notation, double constant) {
        return "a " + title();
    }
}
