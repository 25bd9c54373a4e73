package io.github.indexfit.internal.propagation;

/** The matrix G = A* A of a {@link LinearMap}, prepared to be inverted under any ridge μ > 0. */
public interface Gram {
    /** The mean eigenvalue. */
    double scale();

    /** (G + μ)⁻¹ b. An iterative method starts from the guess. */
    double[] solve(double ridge, double[] b, double[] guess);

    /** The trace of (G + μ)⁻¹. */
    double inverseTrace(double ridge);
}
