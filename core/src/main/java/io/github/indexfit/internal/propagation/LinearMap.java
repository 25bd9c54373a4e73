package io.github.indexfit.internal.propagation;

/**
 * A matrix A, known by its products. A complex vector holds each real part before its imaginary part. Products return
 * new arrays, and may be taken from many threads.
 */
public interface LinearMap {
    int rows();

    int columns();

    /** The doubles in one number: 1 if real, 2 if complex. */
    int parts();

    /** A x. */
    double[] times(double[] x);

    /** A* z, with the conjugate transpose. */
    double[] adjointTimes(double[] z);
}
