package io.github.indexfit.internal.term;

import java.io.Serializable;
import java.util.Arrays;

/**
 * The clamped cubic B-splines on increasing knots t₀ … tₘ, each continued as a straight line outside. There are m + 3
 * of them and m + 2 pieces: piece 0 lies below t₀, piece p covers [tₚ₋₁, tₚ), and piece m + 1 starts at tₘ. On each
 * piece four of the functions are not zero, and are held as cubics in z − origin(piece).
 */
public final class SplineBasis implements Serializable {
    private static final long serialVersionUID = 1L;

    /** A table over this many equal cells finds a piece in about one step. */
    private static final int CELLS = 255;

    private final double[] knots;
    /** Each piece's upper end: the knots, and then NaN, which no z reaches. */
    private final double[] ends;

    private final double cellsPerUnit;
    private final int[] knotsBeforeCell = new int[CELLS + 2];
    /** Entry 16·piece + 4·function + power. */
    private final double[] cubics;

    /** Needs at least two finite, strictly increasing knots. */
    public SplineBasis(double[] knots) {
        this.knots = knots.clone();
        ends = Arrays.copyOf(knots, knots.length + 1);
        ends[knots.length] = Double.NaN;
        int intervals = knots.length - 1;
        cellsPerUnit = CELLS / (knots[intervals] - knots[0]);
        for (double knot : knots) {
            knotsBeforeCell[cell(knot) + 1]++;
        }
        for (int c = 1; c <= CELLS; c++) {
            knotsBeforeCell[c] += knotsBeforeCell[c - 1];
        }
        cubics = new double[16 * (intervals + 2)];
        for (int k = 0; k < intervals; k++) {
            coxDeBoor(k);
        }
        double left = 3 / (knots[1] - knots[0]);
        cubics[0] = 1;
        cubics[1] = -left;
        cubics[5] = left;
        double right = 3 / (knots[intervals] - knots[intervals - 1]);
        int last = 16 * (intervals + 1);
        cubics[last + 9] = -right;
        cubics[last + 12] = 1;
        cubics[last + 13] = right;
    }

    /** The Cox-de Boor recurrence on interval k, carried out on polynomials in z − t_k. */
    private void coxDeBoor(int k) {
        double[] lower = new double[16];
        lower[0] = 1;
        for (int degree = 1; degree <= 3; degree++) {
            double[] higher = new double[16];
            for (int f = 0; f < degree; f++) {
                double from = knot(k - degree + 1 + f) - knots[k];
                double to = knot(k + 1 + f) - knots[k];
                for (int power = 0; power < degree; power++) {
                    double share = lower[4 * f + power] / (to - from);
                    higher[4 * f + power] += to * share;
                    higher[4 * f + power + 1] -= share;
                    higher[4 * f + 4 + power] -= from * share;
                    higher[4 * f + 4 + power + 1] += share;
                }
            }
            lower = higher;
        }
        System.arraycopy(lower, 0, cubics, 16 * (k + 1), 16);
    }

    private double knot(int k) {
        return knots[Math.max(0, Math.min(knots.length - 1, k))];
    }

    public double[] knots() {
        return knots.clone();
    }

    /** The number of functions. */
    public int size() {
        return knots.length + 2;
    }

    public int pieces() {
        return knots.length + 1;
    }

    /** The number of knots at or below z. */
    public int piece(double z) {
        int below = knotsBeforeCell[cell(z)];
        // Most cells hold one knot at most, and a step that is taken without a branch is never mispredicted.
        below += ends[below] <= z ? 1 : 0;
        return ends[below] <= z ? pieceFrom(below, z) : below;
    }

    private int pieceFrom(int first, double z) {
        int below = first;
        while (ends[below] <= z) {
            below++;
        }
        return below;
    }

    /** Never falls as z grows, so a knot in an earlier cell than z's lies below z. */
    private int cell(double z) {
        return Math.max(0, Math.min(CELLS, (int) ((z - knots[0]) * cellsPerUnit)));
    }

    public double origin(int piece) {
        return knots[Math.max(0, piece - 1)];
    }

    /** The first of the four functions that are not zero on a piece. */
    public int firstFunction(int piece) {
        return Math.max(0, Math.min(piece - 1, knots.length - 2));
    }

    /** Writes factor · B_f(z) to {@code out[at + f]} for the four functions that are not zero at z. */
    public void write(double z, double factor, double[] out, int at) {
        int piece = piece(z);
        write(piece, z, factor, out, at + firstFunction(piece));
    }

    /** Writes those four values side by side from {@code at}, and returns the number of the first function. */
    int nonZeros(double z, double[] out, int at) {
        int piece = piece(z);
        write(piece, z, 1, out, at);
        return firstFunction(piece);
    }

    private void write(int piece, double z, double factor, double[] out, int to) {
        double u = z - origin(piece);
        for (int f = 0, c = 16 * piece; f < 4; f++, c += 4) {
            out[to + f] = factor * (cubics[c] + u * (cubics[c + 1] + u * (cubics[c + 2] + u * cubics[c + 3])));
        }
    }

    /** Greville's abscissa of function f. A straight line has its values there as coefficients. */
    public double site(int f) {
        return (knot(f - 2) + knot(f - 1) + knot(f)) / 3;
    }

    /** Entry 4·piece + power of the spline with these coefficients. */
    double[] combine(double[] coefficients) {
        double[] combined = new double[4 * pieces()];
        for (int piece = 0; piece < pieces(); piece++) {
            int first = firstFunction(piece);
            // The functions sum to 1, so the level can be set aside, which keeps a flat stretch exactly flat.
            double level = coefficients[piece == pieces() - 1 ? first + 3 : first];
            for (int f = 0; f < 4; f++) {
                for (int power = 0; power < 4; power++) {
                    combined[4 * piece + power] +=
                            (coefficients[first + f] - level) * cubics[16 * piece + 4 * f + power];
                }
            }
            combined[4 * piece] += level;
        }
        return combined;
    }
}
