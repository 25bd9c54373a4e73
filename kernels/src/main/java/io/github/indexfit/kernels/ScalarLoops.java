package io.github.indexfit.kernels;

import static io.github.indexfit.kernels.Arithmetic.fma;

/** The loops in plain Java. Independent sums are written out by hand, to keep them in registers. */
final class ScalarLoops implements Loops {
    static final Loops INSTANCE = new ScalarLoops();

    private ScalarLoops() {}

    @Override
    public int lanes() {
        return 1;
    }

    @Override
    public void pack(double[] x, int at, int stride, int depth, double[] panel) {
        for (int k = 0; k < depth; k++) {
            System.arraycopy(x, at + k * stride, panel, k * WIDTH, WIDTH);
        }
    }

    @Override
    public void weigh(double[] panel, int depth, double[] weights, int weightsAt, double[] out) {
        for (int k = 0; k < depth; k++) {
            double weight = weights[weightsAt + k];
            for (int j = 0; j < WIDTH; j++) {
                out[k * WIDTH + j] = weight * panel[k * WIDTH + j];
            }
        }
    }

    @Override
    public void tile(double[] left, double[] right, int column, int depth, double[] c, int cAt, int cStride) {
        double c0 = c[cAt];
        double c1 = c[cAt + cStride];
        double c2 = c[cAt + 2 * cStride];
        double c3 = c[cAt + 3 * cStride];
        double c4 = c[cAt + 4 * cStride];
        double c5 = c[cAt + 5 * cStride];
        double c6 = c[cAt + 6 * cStride];
        double c7 = c[cAt + 7 * cStride];
        for (int k = 0; k < depth * WIDTH; k += WIDTH) {
            double factor = right[k + column];
            c0 = fma(left[k], factor, c0);
            c1 = fma(left[k + 1], factor, c1);
            c2 = fma(left[k + 2], factor, c2);
            c3 = fma(left[k + 3], factor, c3);
            c4 = fma(left[k + 4], factor, c4);
            c5 = fma(left[k + 5], factor, c5);
            c6 = fma(left[k + 6], factor, c6);
            c7 = fma(left[k + 7], factor, c7);
        }
        c[cAt] = c0;
        c[cAt + cStride] = c1;
        c[cAt + 2 * cStride] = c2;
        c[cAt + 3 * cStride] = c3;
        c[cAt + 4 * cStride] = c4;
        c[cAt + 5 * cStride] = c5;
        c[cAt + 6 * cStride] = c6;
        c[cAt + 7 * cStride] = c7;
    }

    @Override
    public void partialDots(double[] a, int aAt, double[] b, int bAt, int length, double[] sums, int sumsAt) {
        double s0 = 0;
        double s1 = 0;
        double s2 = 0;
        double s3 = 0;
        double s4 = 0;
        double s5 = 0;
        double s6 = 0;
        double s7 = 0;
        for (int k = 0; k < length; k += WIDTH) {
            s0 = fma(a[aAt + k], b[bAt + k], s0);
            s1 = fma(a[aAt + k + 1], b[bAt + k + 1], s1);
            s2 = fma(a[aAt + k + 2], b[bAt + k + 2], s2);
            s3 = fma(a[aAt + k + 3], b[bAt + k + 3], s3);
            s4 = fma(a[aAt + k + 4], b[bAt + k + 4], s4);
            s5 = fma(a[aAt + k + 5], b[bAt + k + 5], s5);
            s6 = fma(a[aAt + k + 6], b[bAt + k + 6], s6);
            s7 = fma(a[aAt + k + 7], b[bAt + k + 7], s7);
        }
        sums[sumsAt] = s0;
        sums[sumsAt + 1] = s1;
        sums[sumsAt + 2] = s2;
        sums[sumsAt + 3] = s3;
        sums[sumsAt + 4] = s4;
        sums[sumsAt + 5] = s5;
        sums[sumsAt + 6] = s6;
        sums[sumsAt + 7] = s7;
    }

    @Override
    public void partialDotsOfFour(double[] x, int at, int gap, double[] w, int length, double[] sums) {
        for (int q = 0; q < 4; q++) {
            partialDots(x, at + q * gap, w, 0, length, sums, q * WIDTH);
        }
    }

    @Override
    public void addFour(double[] x, int at, int gap, int length, double[] r, int rAt, int rGap, double[] g, int gAt) {
        double r0 = r[rAt];
        double r1 = r[rAt + rGap];
        double r2 = r[rAt + 2 * rGap];
        double r3 = r[rAt + 3 * rGap];
        for (int k = 0; k < length; k++) {
            double sum = fma(r0, x[at + k], g[gAt + k]);
            sum = fma(r1, x[at + gap + k], sum);
            sum = fma(r2, x[at + 2 * gap + k], sum);
            g[gAt + k] = fma(r3, x[at + 3 * gap + k], sum);
        }
    }

    @Override
    public void addOne(double factor, double[] x, int xAt, double[] y, int yAt, int length) {
        for (int k = 0; k < length; k++) {
            y[yAt + k] = fma(factor, x[xAt + k], y[yAt + k]);
        }
    }

    @Override
    public void scale(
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
            int stride) {
        double middle = centre[column];
        double multiplier = scale[column];
        for (int i = 0; i < rows; i++) {
            out[outAt + column + i * stride] = factors[row + i] * (x[at + column + i * d] - middle) * multiplier;
        }
    }

    @Override
    public void columnSums(
            double[] x,
            int at,
            int d,
            int row,
            int rows,
            int column,
            double[] centre,
            double[] scale,
            double[] weights,
            double[] out) {
        double sum = out[column];
        double squares = out[d + column];
        double fourths = out[2 * d + column];
        double low = out[3 * d + column];
        double high = out[4 * d + column];
        for (int i = 0; i < rows; i++) {
            double value = x[at + column + i * d];
            double z = (value - centre[column]) * scale[column];
            double weighted = z * weights[row + i];
            double square = weighted * z;
            sum += weighted;
            squares += square;
            fourths += square * square;
            low = value < low ? value : low;
            high = value > high ? value : high;
        }
        out[column] = sum;
        out[d + column] = squares;
        out[2 * d + column] = fourths;
        out[3 * d + column] = low;
        out[4 * d + column] = high;
    }

    @Override
    public void smoothRelu(double[] t, double[] slopes, int at, int length) {
        for (int k = at; k < at + length; k++) {
            double argument = t[k] + slopes[k];
            double root = Math.sqrt(argument * argument + 0.25);
            double value = (argument + root) * 0.5;
            t[k] = value;
            slopes[k] = value / root;
        }
    }

    @Override
    public void roots(double[] x, int at, double[] added, int addedAt, double shift, int length) {
        for (int k = 0; k < length; k++) {
            x[at + k] = Math.sqrt(Math.abs(x[at + k] + added[addedAt + k] + shift));
        }
    }

    @Override
    public void reciprocals(double[] x, int at, double shift, int length) {
        for (int k = at; k < at + length; k++) {
            x[k] = 1 / (x[k] + shift);
        }
    }

    @Override
    public void times(double[] x, int xAt, double[] y, int yAt, int length) {
        for (int k = 0; k < length; k++) {
            y[yAt + k] *= x[xAt + k];
        }
    }
}
