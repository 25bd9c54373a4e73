package io.github.indexfit.io.internal.cells;

/** The kinds of binary number that Java lacks. */
public final class BinaryNumbers {
    private BinaryNumbers() {}

    /** The value of a 16-bit IEEE float: a sign, 5 bits of exponent and 10 of fraction. */
    public static double fromHalf(short bits) {
        int exponent = bits >> 10 & 31;
        int fraction = bits & 1023;
        double size;
        if (exponent == 31) {
            size = fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
        } else {
            size = Math.scalb(exponent == 0 ? 2.0 * fraction : 1024.0 + fraction, exponent - 25);
        }
        return bits < 0 ? -size : size;
    }

    /** The value of 64 bits without a sign. The lowest bit is kept, so that halving cannot make a tie. */
    public static double fromUnsigned(long bits) {
        return bits >= 0 ? (double) bits : 2 * (double) (bits >>> 1 | (bits & 1));
    }
}
