package io.github.indexfit.io.internal.text;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * The hot loop of reading text: a field such as -1.25e3 becomes the nearest double in the one visit that finds its end.
 * With FastDoubleParser for every cell, which needs a second visit, {@code evaluate} on a 200 MB table takes 18 to 20%
 * more CPU time. So the library gets only the numbers that this loop cannot round with certainty.
 */
final class PlainNumbers {
    /** A decimal mark that no byte equals, for a column in which only whole numbers are certain. */
    static final int NO_MARK = 256;

    static final int SLACK = Long.BYTES;

    private static final long EACH_BYTE = 0x0101010101010101L;
    private static final long[] TENS = {1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000};
    private static final double[] POWERS = {
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
        1e20, 1e21, 1e22
    };
    private static final int EXACT_DIGITS = 15;
    private static final int LONG_DIGITS = 19;
    private static final int MOST_DIGITS = 300;
    private static final double MARGIN = 0x1p-46;

    private final byte[] bytes;
    private final ByteBuffer words;

    /** The array needs {@link #SLACK} bytes beyond its text. */
    PlainNumbers(byte[] bytes) {
        this.bytes = bytes;
        this.words = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    /**
     * Stores the number that starts at {@code from} in {@code values[at]}, and returns where it ends; −1 if none starts
     * there. Some byte that is no part of a number must follow.
     */
    int parse(int from, int mark, double[] values, int at) {
        // Without a branch, since signs come in no order.
        int negative = (((bytes[from] ^ '-') & 0xFF) - 1) >>> 31;
        int first = from + negative;
        int p = first;
        long mantissa = 0;
        int digit = bytes[p] - '0';
        while ((char) digit <= 9) {
            mantissa = 10 * mantissa + digit;
            digit = bytes[++p] - '0';
        }
        int digits = p - first;
        int places = 0;
        if (digit + '0' == mark) {
            p++;
            int count;
            do {
                // Eight bytes at a time. A digit becomes 0 to 9; any other byte has its top bit set, or gains it.
                long word = words.getLong(p) ^ ('0' * EACH_BYTE);
                count = Long.numberOfTrailingZeros((word | (word + 0x76 * EACH_BYTE)) & (0x80 * EACH_BYTE)) >>> 3;
                int shift = 32 - 4 * count;
                mantissa = mantissa * TENS[count] + eightDigits(word << shift << shift);
                places += count;
                p += count;
            } while (count == Long.BYTES);
            digits += places;
        }
        boolean usual = (bytes[p] | 0x20) != 'e' && digits <= LONG_DIGITS && digits > 0;
        double value = usual ? divide(mantissa, digits, places) : Double.NaN;
        if (Double.isNaN(value)) {
            int end = exponentEnd(bytes, p);
            value = unusual(bytes, first, p, end, mantissa, digits, places);
            if (Double.isNaN(value)) {
                value = digits == 0 || end - first > MOST_DIGITS ? Double.NaN : exactly(bytes, first, end, mark);
            }
            p = Double.isNaN(value) ? -1 : end;
        }
        values[at] = value * (1 - 2 * negative);
        return p;
    }

    /** The value of eight digits, the first in the lowest byte: pairs, then fours, then all. */
    private static long eightDigits(long word) {
        long pairs = (word * 10 + (word >>> 8)) & 0x00FF00FF00FF00FFL;
        long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000FFFF0000FFFFL;
        return (fours * 10_000 + (fours >>> 32)) & 0xFFFFFFFFL;
    }

    /**
     * The unsigned mantissa over 10^places, correctly rounded; NaN if it lies too near the middle between two doubles to
     * tell. Up to 15 digits both numbers are exact, so one division does it. Beyond, mantissa = high + low with both
     * exact, q = high / p leaves the exact remainder r = high − q p, and the quotient is q + (r + low) / p.
     */
    private static double divide(long mantissa, int digits, int places) {
        double power = POWERS[places];
        if (digits <= EXACT_DIGITS) {
            return (double) mantissa / power;
        }
        double high = (double) (mantissa >>> 11) * 2048;
        double quotient = high / power;
        double rest = (Math.fma(-quotient, power, high) + (double) (mantissa & 2047)) / power;
        double value = quotient + rest * (1 + MARGIN);
        return value == quotient + rest * (1 - MARGIN) ? value : Double.NaN;
    }

    /** A number with an exponent or with many digits; NaN if it needs more than {@link #divide} can do. */
    private static double unusual(
            byte[] bytes, int first, int digitsEnd, int end, long mantissa, int digits, int places) {
        int significant = digits;
        for (int p = first; p < digitsEnd && bytes[p] <= '0'; p++) {
            significant -= bytes[p] == '0' ? 1 : 0;
        }
        if (digits == 0 || significant > LONG_DIGITS || end - digitsEnd > 6) {
            return Double.NaN;
        }
        int exponent = 0;
        for (int p = digitsEnd + 1; p < end; p++) {
            exponent = bytes[p] >= '0' ? 10 * exponent + bytes[p] - '0' : 0;
        }
        int scale = places + (end > digitsEnd && bytes[digitsEnd + 1] == '-' ? exponent : -exponent);
        if (scale >= 0) {
            return scale < POWERS.length ? divide(mantissa, significant, scale) : Double.NaN;
        }
        return -scale < POWERS.length && significant <= EXACT_DIGITS ? (double) mantissa * POWERS[-scale] : Double.NaN;
    }

    private static int exponentEnd(byte[] bytes, int from) {
        if ((bytes[from] | 0x20) != 'e') {
            return from;
        }
        int first = bytes[from + 1] == '-' || bytes[from + 1] == '+' ? from + 2 : from + 1;
        int p = first;
        while (bytes[p] >= '0' && bytes[p] <= '9') {
            p++;
        }
        return p == first ? from : p;
    }

    /** The library knows only the point as a mark; a number with a comma is left to be read from its text. */
    private static double exactly(byte[] bytes, int from, int to, int mark) {
        return mark == ',' ? Double.NaN : JavaDoubleParser.parseDouble(bytes, from, to - from);
    }
}
