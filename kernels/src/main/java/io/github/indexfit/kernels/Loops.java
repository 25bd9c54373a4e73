package io.github.indexfit.kernels;

/**
 * The innermost loops, which are all that differs between the back ends. Each states its order of operations, and
 * every implementation keeps to it, so that all give the same bits at any vector width.
 */
interface Loops {
    /** The columns in a packed panel, the rows in a tile, and the partial sums of a dot product. */
    int WIDTH = 8;

    /** The columns in a tile: a divisor of {@link #WIDTH}. */
    int lanes();

    /** panel[8k + j] = x[at + k·stride + j], for k below depth and j below 8. */
    void pack(double[] x, int at, int stride, int depth, double[] panel);

    /** out[8k + j] = weights[weightsAt + k] · panel[8k + j], for k below depth and j below 8. */
    void weigh(double[] panel, int depth, double[] weights, int weightsAt, double[] out);

    /**
     * c[cAt + i·cStride + j] += left[8k + i] · right[8k + column + j] in order of k, for i below 8 and j below lanes.
     * Panels are arrays of their own because index arithmetic, not the multiplier, limits this loop.
     */
    void tile(double[] left, double[] right, int column, int depth, double[] c, int cAt, int cStride);

    /** Two tiles side by side, each a whole panel wide. Meant for loops with 8 lanes, which have the registers. */
    default void tilePair(double[] left, double[] first, double[] second, int depth, double[] c, int cAt, int cStride) {
        tile(left, first, 0, depth, c, cAt, cStride);
        tile(left, second, 0, depth, c, cAt + WIDTH, cStride);
    }

    /** sums[sumsAt + j] = Σ a[aAt + k] · b[bAt + k] in order of k ≡ j (mod 8), below a length that 8 divides. */
    void partialDots(double[] a, int aAt, double[] b, int bAt, int length, double[] sums, int sumsAt);

    /** {@link #partialDots} of w with the four rows at {@code at + q·gap}, into {@code sums[8q + j]}. */
    void partialDotsOfFour(double[] x, int at, int gap, double[] w, int length, double[] sums);

    /** g[gAt + k] += r[rAt + q·rGap] · x[at + q·gap + k] in order of q, for q below 4 and k below length. */
    void addFour(double[] x, int at, int gap, int length, double[] r, int rAt, int rGap, double[] g, int gAt);

    /** y[yAt + k] += factor · x[xAt + k], for k below length. */
    void addOne(double factor, double[] x, int xAt, double[] y, int yAt, int length);

    /**
     * out[outAt + i·stride + k] = (factors[row + i] · (x[at + i·d + k] − centre[k])) · scale[k], for i below rows and as
     * many k from {@code column} on as there are lanes.
     */
    void scale(
            double[] x,
            int at,
            int d,
            int row,
            int rows,
            int column,
            double[] centre,
            double[] scale,
            double[] factors,
            double[] out,
            int outAt,
            int stride);

    /** {@link Kernels#columnSums} in order of rows, with weights from {@code row}, for as many columns as there are lanes. */
    void columnSums(
            double[] x,
            int at,
            int d,
            int row,
            int rows,
            int column,
            double[] centre,
            double[] scale,
            double[] weights,
            double[] out);

    /** {@link Kernels#smoothRelu} from {@code at} on. This loop and the next three round each operation on its own. */
    void smoothRelu(double[] t, double[] slopes, int at, int length);

    void roots(double[] x, int at, double[] added, int addedAt, double shift, int length);

    void reciprocals(double[] x, int at, double shift, int length);

    void times(double[] x, int xAt, double[] y, int yAt, int length);
}
