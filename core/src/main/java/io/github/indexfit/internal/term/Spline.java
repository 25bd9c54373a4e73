package io.github.indexfit.internal.term;

/** A learned link: a cubic spline that continues along its end tangents outside its knots. */
public final class Spline implements Curve {
    private static final long serialVersionUID = 1L;

    private final SplineBasis basis;
    private final double[] coefficients;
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

    public SplineBasis basis() {
        return basis;
    }

    public double[] coefficients() {
        return coefficients.clone();
    }

    /** On a piece of the basis, g(z) = Σ cubic(piece, power) · (z − origin(piece))^power. */
    public double cubic(int piece, int power) {
        return cubics[4 * piece + power];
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
}
