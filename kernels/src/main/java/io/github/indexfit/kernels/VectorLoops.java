package io.github.indexfit.kernels;

import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The loops on the Vector API. A vector that crosses a call which is not inlined is allocated on the heap, so each
 * method is small and passes no vector to a helper.
 */
final class VectorLoops implements Loops {
    private static final VectorSpecies<Double> SPECIES =
            DoubleVector.SPECIES_PREFERRED.length() > WIDTH ? DoubleVector.SPECIES_512 : DoubleVector.SPECIES_PREFERRED;
    private static final int LANES = SPECIES.length();

    @Override
    public int lanes() {
        return LANES;
    }

    @Override
    public void pack(double[] x, int at, int stride, int depth, double[] panel) {
        for (int k = 0; k < depth; k++) {
            for (int j = 0; j < WIDTH; j += LANES) {
                fromArray(SPECIES, x, at + k * stride + j).intoArray(panel, k * WIDTH + j);
            }
        }
    }

    @Override
    public void weigh(double[] panel, int depth, double[] weights, int weightsAt, double[] out) {
        for (int k = 0; k < depth; k++) {
            for (int j = 0; j < WIDTH; j += LANES) {
                fromArray(SPECIES, panel, k * WIDTH + j)
                        .mul(broadcast(SPECIES, weights[weightsAt + k]))
                        .intoArray(out, k * WIDTH + j);
            }
        }
    }

    @Override
    public void tile(double[] left, double[] right, int column, int depth, double[] c, int cAt, int cStride) {
        DoubleVector c0 = fromArray(SPECIES, c, cAt);
        DoubleVector c1 = fromArray(SPECIES, c, cAt + cStride);
        DoubleVector c2 = fromArray(SPECIES, c, cAt + 2 * cStride);
        DoubleVector c3 = fromArray(SPECIES, c, cAt + 3 * cStride);
        DoubleVector c4 = fromArray(SPECIES, c, cAt + 4 * cStride);
        DoubleVector c5 = fromArray(SPECIES, c, cAt + 5 * cStride);
        DoubleVector c6 = fromArray(SPECIES, c, cAt + 6 * cStride);
        DoubleVector c7 = fromArray(SPECIES, c, cAt + 7 * cStride);
        int offset = LANES == WIDTH ? 0 : column;
        for (int k = 0; k < depth * WIDTH; k += WIDTH) {
            DoubleVector factor = fromArray(SPECIES, right, k + offset);
            c0 = broadcast(SPECIES, left[k]).fma(factor, c0);
            c1 = broadcast(SPECIES, left[k + 1]).fma(factor, c1);
            c2 = broadcast(SPECIES, left[k + 2]).fma(factor, c2);
            c3 = broadcast(SPECIES, left[k + 3]).fma(factor, c3);
            c4 = broadcast(SPECIES, left[k + 4]).fma(factor, c4);
            c5 = broadcast(SPECIES, left[k + 5]).fma(factor, c5);
            c6 = broadcast(SPECIES, left[k + 6]).fma(factor, c6);
            c7 = broadcast(SPECIES, left[k + 7]).fma(factor, c7);
        }
        c0.intoArray(c, cAt);
        c1.intoArray(c, cAt + cStride);
        c2.intoArray(c, cAt + 2 * cStride);
        c3.intoArray(c, cAt + 3 * cStride);
        c4.intoArray(c, cAt + 4 * cStride);
        c5.intoArray(c, cAt + 5 * cStride);
        c6.intoArray(c, cAt + 6 * cStride);
        c7.intoArray(c, cAt + 7 * cStride);
    }

    @Override
    public void tilePair(double[] left, double[] first, double[] second, int depth, double[] c, int cAt, int cStride) {
        DoubleVector a0 = fromArray(SPECIES, c, cAt);
        DoubleVector b0 = fromArray(SPECIES, c, cAt + WIDTH);
        DoubleVector a1 = fromArray(SPECIES, c, cAt + cStride);
        DoubleVector b1 = fromArray(SPECIES, c, cAt + cStride + WIDTH);
        DoubleVector a2 = fromArray(SPECIES, c, cAt + 2 * cStride);
        DoubleVector b2 = fromArray(SPECIES, c, cAt + 2 * cStride + WIDTH);
        DoubleVector a3 = fromArray(SPECIES, c, cAt + 3 * cStride);
        DoubleVector b3 = fromArray(SPECIES, c, cAt + 3 * cStride + WIDTH);
        DoubleVector a4 = fromArray(SPECIES, c, cAt + 4 * cStride);
        DoubleVector b4 = fromArray(SPECIES, c, cAt + 4 * cStride + WIDTH);
        DoubleVector a5 = fromArray(SPECIES, c, cAt + 5 * cStride);
        DoubleVector b5 = fromArray(SPECIES, c, cAt + 5 * cStride + WIDTH);
        DoubleVector a6 = fromArray(SPECIES, c, cAt + 6 * cStride);
        DoubleVector b6 = fromArray(SPECIES, c, cAt + 6 * cStride + WIDTH);
        DoubleVector a7 = fromArray(SPECIES, c, cAt + 7 * cStride);
        DoubleVector b7 = fromArray(SPECIES, c, cAt + 7 * cStride + WIDTH);
        for (int k = 0; k < depth * WIDTH; k += WIDTH) {
            DoubleVector a = fromArray(SPECIES, first, k);
            DoubleVector b = fromArray(SPECIES, second, k);
            DoubleVector factor = broadcast(SPECIES, left[k]);
            a0 = factor.fma(a, a0);
            b0 = factor.fma(b, b0);
            factor = broadcast(SPECIES, left[k + 1]);
            a1 = factor.fma(a, a1);
            b1 = factor.fma(b, b1);
            factor = broadcast(SPECIES, left[k + 2]);
            a2 = factor.fma(a, a2);
            b2 = factor.fma(b, b2);
            factor = broadcast(SPECIES, left[k + 3]);
            a3 = factor.fma(a, a3);
            b3 = factor.fma(b, b3);
            factor = broadcast(SPECIES, left[k + 4]);
            a4 = factor.fma(a, a4);
            b4 = factor.fma(b, b4);
            factor = broadcast(SPECIES, left[k + 5]);
            a5 = factor.fma(a, a5);
            b5 = factor.fma(b, b5);
            factor = broadcast(SPECIES, left[k + 6]);
            a6 = factor.fma(a, a6);
            b6 = factor.fma(b, b6);
            factor = broadcast(SPECIES, left[k + 7]);
            a7 = factor.fma(a, a7);
            b7 = factor.fma(b, b7);
        }
        a0.intoArray(c, cAt);
        b0.intoArray(c, cAt + WIDTH);
        a1.intoArray(c, cAt + cStride);
        b1.intoArray(c, cAt + cStride + WIDTH);
        a2.intoArray(c, cAt + 2 * cStride);
        b2.intoArray(c, cAt + 2 * cStride + WIDTH);
        a3.intoArray(c, cAt + 3 * cStride);
        b3.intoArray(c, cAt + 3 * cStride + WIDTH);
        a4.intoArray(c, cAt + 4 * cStride);
        b4.intoArray(c, cAt + 4 * cStride + WIDTH);
        a5.intoArray(c, cAt + 5 * cStride);
        b5.intoArray(c, cAt + 5 * cStride + WIDTH);
        a6.intoArray(c, cAt + 6 * cStride);
        b6.intoArray(c, cAt + 6 * cStride + WIDTH);
        a7.intoArray(c, cAt + 7 * cStride);
        b7.intoArray(c, cAt + 7 * cStride + WIDTH);
    }

    @Override
    public void partialDots(double[] a, int aAt, double[] b, int bAt, int length, double[] sums, int sumsAt) {
        for (int j = 0; j < WIDTH; j += LANES) {
            DoubleVector sum = DoubleVector.zero(SPECIES);
            for (int k = j; k < length; k += WIDTH) {
                sum = fromArray(SPECIES, a, aAt + k).fma(fromArray(SPECIES, b, bAt + k), sum);
            }
            sum.intoArray(sums, sumsAt + j);
        }
    }

    @Override
    public void partialDotsOfFour(double[] x, int at, int gap, double[] w, int length, double[] sums) {
        for (int j = 0; j < WIDTH; j += LANES) {
            DoubleVector s0 = DoubleVector.zero(SPECIES);
            DoubleVector s1 = s0;
            DoubleVector s2 = s0;
            DoubleVector s3 = s0;
            for (int k = j; k < length; k += WIDTH) {
                DoubleVector right = fromArray(SPECIES, w, k);
                s0 = fromArray(SPECIES, x, at + k).fma(right, s0);
                s1 = fromArray(SPECIES, x, at + gap + k).fma(right, s1);
                s2 = fromArray(SPECIES, x, at + 2 * gap + k).fma(right, s2);
                s3 = fromArray(SPECIES, x, at + 3 * gap + k).fma(right, s3);
            }
            s0.intoArray(sums, j);
            s1.intoArray(sums, j + WIDTH);
            s2.intoArray(sums, j + 2 * WIDTH);
            s3.intoArray(sums, j + 3 * WIDTH);
        }
    }

    @Override
    public void addFour(double[] x, int at, int gap, int length, double[] r, int rAt, int rGap, double[] g, int gAt) {
        DoubleVector r0 = broadcast(SPECIES, r[rAt]);
        DoubleVector r1 = broadcast(SPECIES, r[rAt + rGap]);
        DoubleVector r2 = broadcast(SPECIES, r[rAt + 2 * rGap]);
        DoubleVector r3 = broadcast(SPECIES, r[rAt + 3 * rGap]);
        int whole = length & -LANES;
        for (int k = 0; k < whole; k += LANES) {
            DoubleVector sum = r0.fma(fromArray(SPECIES, x, at + k), fromArray(SPECIES, g, gAt + k));
            sum = r1.fma(fromArray(SPECIES, x, at + gap + k), sum);
            sum = r2.fma(fromArray(SPECIES, x, at + 2 * gap + k), sum);
            r3.fma(fromArray(SPECIES, x, at + 3 * gap + k), sum).intoArray(g, gAt + k);
        }
        if (whole < length) {
            ScalarLoops.INSTANCE.addFour(x, at + whole, gap, length - whole, r, rAt, rGap, g, gAt + whole);
        }
    }

    @Override
    public void addOne(double factor, double[] x, int xAt, double[] y, int yAt, int length) {
        DoubleVector factors = broadcast(SPECIES, factor);
        int whole = length & -LANES;
        for (int k = 0; k < whole; k += LANES) {
            factors.fma(fromArray(SPECIES, x, xAt + k), fromArray(SPECIES, y, yAt + k))
                    .intoArray(y, yAt + k);
        }
        ScalarLoops.INSTANCE.addOne(factor, x, xAt + whole, y, yAt + whole, length - whole);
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
        DoubleVector middle = fromArray(SPECIES, centre, column);
        DoubleVector multiplier = fromArray(SPECIES, scale, column);
        for (int i = 0; i < rows; i++) {
            fromArray(SPECIES, x, at + column + i * d)
                    .sub(middle)
                    .mul(broadcast(SPECIES, factors[row + i]))
                    .mul(multiplier)
                    .intoArray(out, outAt + column + i * stride);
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
        DoubleVector middle = fromArray(SPECIES, centre, column);
        DoubleVector multiplier = fromArray(SPECIES, scale, column);
        DoubleVector sum = fromArray(SPECIES, out, column);
        DoubleVector squares = fromArray(SPECIES, out, d + column);
        DoubleVector fourths = fromArray(SPECIES, out, 2 * d + column);
        DoubleVector low = fromArray(SPECIES, out, 3 * d + column);
        DoubleVector high = fromArray(SPECIES, out, 4 * d + column);
        for (int i = 0; i < rows; i++) {
            DoubleVector value = fromArray(SPECIES, x, at + column + i * d);
            DoubleVector z = value.sub(middle).mul(multiplier);
            DoubleVector weighted = z.mul(broadcast(SPECIES, weights[row + i]));
            DoubleVector square = weighted.mul(z);
            sum = sum.add(weighted);
            squares = squares.add(square);
            fourths = fourths.add(square.mul(square));
            low = low.blend(value, value.lt(low));
            high = high.blend(value, high.lt(value));
        }
        sum.intoArray(out, column);
        squares.intoArray(out, d + column);
        fourths.intoArray(out, 2 * d + column);
        low.intoArray(out, 3 * d + column);
        high.intoArray(out, 4 * d + column);
    }

    @Override
    public void smoothRelu(double[] t, double[] slopes, int at, int length) {
        DoubleVector quarter = broadcast(SPECIES, 0.25);
        DoubleVector half = broadcast(SPECIES, 0.5);
        int whole = length & -LANES;
        for (int k = at; k < at + whole; k += LANES) {
            DoubleVector argument = fromArray(SPECIES, t, k).add(fromArray(SPECIES, slopes, k));
            DoubleVector root = argument.mul(argument).add(quarter).sqrt();
            DoubleVector value = argument.add(root).mul(half);
            value.intoArray(t, k);
            value.div(root).intoArray(slopes, k);
        }
        ScalarLoops.INSTANCE.smoothRelu(t, slopes, at + whole, length - whole);
    }

    @Override
    public void roots(double[] x, int at, double[] added, int addedAt, double shift, int length) {
        DoubleVector shifts = broadcast(SPECIES, shift);
        int whole = length & -LANES;
        for (int k = 0; k < whole; k += LANES) {
            fromArray(SPECIES, x, at + k)
                    .add(fromArray(SPECIES, added, addedAt + k))
                    .add(shifts)
                    .abs()
                    .sqrt()
                    .intoArray(x, at + k);
        }
        ScalarLoops.INSTANCE.roots(x, at + whole, added, addedAt + whole, shift, length - whole);
    }

    @Override
    public void reciprocals(double[] x, int at, double shift, int length) {
        DoubleVector shifts = broadcast(SPECIES, shift);
        DoubleVector ones = broadcast(SPECIES, 1.0);
        int whole = length & -LANES;
        for (int k = at; k < at + whole; k += LANES) {
            ones.div(fromArray(SPECIES, x, k).add(shifts)).intoArray(x, k);
        }
        ScalarLoops.INSTANCE.reciprocals(x, at + whole, shift, length - whole);
    }

    @Override
    public void times(double[] x, int xAt, double[] y, int yAt, int length) {
        int whole = length & -LANES;
        for (int k = 0; k < whole; k += LANES) {
            fromArray(SPECIES, y, yAt + k).mul(fromArray(SPECIES, x, xAt + k)).intoArray(y, yAt + k);
        }
        ScalarLoops.INSTANCE.times(x, xAt + whole, y, yAt + whole, length - whole);
    }
}
