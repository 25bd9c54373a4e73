package io.github.indexfit.internal.term;

import io.github.indexfit.internal.expression.Expression;
import io.github.indexfit.internal.expression.Formula;
import java.io.Serializable;

/**
 * The covariance of a Gaussian process at a distance r: exp(−r²/2) + rough · (1 + s + s²/3) exp(−s), with s = √5 r. The first
 * part suits an analytic function, and the second, Matérn's of order 5/2, one with kinks in its derivatives.
 */
public record ProcessKernel(double rough) implements Serializable {
    private static final double ROOT_5 = Math.sqrt(5);

    /** Writes k(r), then −k′(r) / r, then ∂k/∂rough. */
    public void at(double r, double[] out) {
        double smooth = Math.exp(-r * r / 2);
        double s = ROOT_5 * r;
        double decay = Math.exp(-s);
        out[2] = (1 + s + s * s / 3) * decay;
        out[0] = smooth + rough * out[2];
        out[1] = smooth + rough * 5 / 3 * (1 + s) * decay;
    }

    /** Overwrites distances with k. */
    double[] apply(double[] distances) {
        double[] out = new double[3];
        for (int at = 0; at < distances.length; at++) {
            at(distances[at], out);
            distances[at] = out[0];
        }
        return distances;
    }

    /** k of squared distances, for export. */
    <T> T formula(Formula<T> formula, T squares) {
        T s = formula.apply(Expression.parse("sqrt(5*abs(z))"), squares);
        return formula.plus(
                formula.apply(Expression.parse("exp(-z/2)"), squares),
                formula.times(formula.apply(Expression.parse("(1+z+z^2/3)*exp(-z)"), s), rough));
    }
}
