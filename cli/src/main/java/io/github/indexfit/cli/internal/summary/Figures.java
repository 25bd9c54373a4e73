package io.github.indexfit.cli.internal.summary;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;

/** Numbers for a person to read, the same in every locale. A figure that is undefined is a dash. */
public final class Figures {
    private static final int MOST_DECIMALS = 6;
    private static final int MOST_DIGITS = 7;

    private Figures() {}

    /** Four significant digits, so that a small weight is as legible as a large one. */
    public static String of(double value) {
        return of(value, 4);
    }

    /** That many significant digits, with an exponent below 0.0001 and from 10 million. */
    public static String of(double value, int digits) {
        if (!Double.isFinite(value) || value == 0) {
            return value == 0 ? "0" : "-";
        }
        BigDecimal rounded = new BigDecimal(value).round(new MathContext(digits, RoundingMode.HALF_EVEN));
        int exponent = rounded.precision() - rounded.scale() - 1;
        if (exponent < -4 || exponent > 6) {
            return rounded.scaleByPowerOfTen(-exponent)
                            .setScale(digits - 1, RoundingMode.HALF_EVEN)
                            .toPlainString() + "e" + exponent;
        }
        return fixed(value, Math.max(0, digits - 1 - exponent));
    }

    /** Rounded to two significant digits, as 1234 to 1200, for figures that are only a rule of thumb. */
    static String roughly(double value) {
        return of(
                Double.isFinite(value)
                        ? new BigDecimal(value).round(new MathContext(2)).doubleValue()
                        : value,
                2);
    }

    /** With as many digits as tell the value from one that is {@code gap} away, from 4 to 15. */
    public static String apart(double value, double gap) {
        double extra = Math.ceil(Math.log10(Math.abs(value / gap)));
        return of(value, extra > 2 && Double.isFinite(extra) ? (int) Math.min(15, extra + 2) : 4);
    }

    /** To the place of the error's second digit, which is as far as an estimate is known; but never to 0. */
    static String asKnown(double value, double error) {
        if (!(error > 0 && Double.isFinite(error + value)) || value == 0) {
            return of(value);
        }
        int decimals = 1 - (int) Math.floor(Math.log10(error));
        int digits = decimals + 1 + (int) Math.floor(Math.log10(Math.abs(value)));
        return decimals <= MOST_DECIMALS && digits >= 1 && digits <= MOST_DIGITS && Math.abs(value) < 1e7
                ? fixed(value, Math.max(0, decimals))
                : of(value, Math.max(2, Math.min(MOST_DIGITS, digits)));
    }

    /** Four cells: an estimate, its standard error, and the ends of the interval with that margin. */
    static List<String> withInterval(double estimate, double error, double margin) {
        return new ArrayList<>(List.of(
                asKnown(estimate, error),
                asKnown(error, error),
                asKnown(estimate - margin, error),
                asKnown(estimate + margin, error)));
    }

    /** Three decimals, or four below 0.01. An approximate test says little of tails beyond that. */
    static String pValue(double p) {
        return p < 1e-4 ? "<0.0001" : Double.isNaN(p) ? "-" : fixed(p, p < 0.01 ? 4 : 3);
    }

    public static String fixed(double value, int decimals) {
        if (!(Math.abs(value) < 1e8)) {
            return of(value);
        }
        return new BigDecimal(value).setScale(decimals, RoundingMode.HALF_EVEN).toPlainString();
    }

    /** The value as a further term of a sum: " + 2.500" or " - 2.500"; nothing for 0. */
    public static String added(double value) {
        return value == 0 ? "" : (value < 0 ? " - " : " + ") + of(Math.abs(value));
    }

    public static String percent(double share) {
        return Double.isFinite(share) ? fixed(100 * share, 1) + "%" : "-";
    }
}
