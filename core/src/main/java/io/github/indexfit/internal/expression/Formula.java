package io.github.indexfit.internal.expression;

/**
 * The operations in which curves and inverse links write themselves for export. An exporter implements each once.
 *
 * @param <T> the exporter's handle on a value that has one entry for each row, or one for each index of a joint curve
 */
public interface Formula<T> {

    /** scale · x + shift. */
    T affine(T x, double scale, double shift);

    T times(T x, double factor);

    /** x + y, where y may have one entry for each row and x several. */
    T plus(T x, T y);

    /** x · matrix + biases, where x has several entries for each row. The matrix is row-major, with a column for each bias. */
    T linear(T x, double[] matrix, double[] biases);

    /** The lesser of x and the limit. NaN stays NaN. */
    T atMost(T x, double limit);

    T apply(Elementary function, T x);

    T apply(Expression function, T x);

    /** Σ coefficients[power][p] · (x − origins[p])^power, where p is the number of knots at or below x. */
    T piecewisePolynomial(T x, double[] knots, double[] origins, double[][] coefficients);

    /** exp(x) over its sum, along each row. */
    T softmax(T x);
}
