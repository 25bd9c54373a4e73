package io.github.indexfit.report.internal.page;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;

/** Numbers as text, the same in every locale. */
public final class NumberText {
    /** Stands for a figure that is undefined. */
    public static final String UNDEFINED = "–";

    private static final int MOST_DIGITS = 7;

    private NumberText() {}

    /** Three significant digits, or more before the point. */
    public static String brief(double value) {
        return significant(value, 3);
    }

    /** Rounded to that many digits, though never before the point; with an exponent if very large or very small. */
    public static String significant(double value, int digits) {
        if (!Double.isFinite(value)) {
            return UNDEFINED;
        }
        double size = Math.abs(value);
        BigDecimal exact = BigDecimal.valueOf(value).stripTrailingZeros();
        if (size >= Math.pow(10, digits) && size < 1e7) {
            return plain(exact.setScale(0, RoundingMode.HALF_EVEN));
        }
        BigDecimal rounded = exact.round(new MathContext(digits, RoundingMode.HALF_EVEN));
        return size == 0 ? "0" : size < 1e-4 || size >= 1e7 ? scientific(rounded) : plain(rounded);
    }

    /** To the place of the error's second digit, which is as far as an estimate is known; but never to 0. */
    public static String asKnown(double value, double error) {
        if (!(error > 0 && Double.isFinite(error + value)) || value == 0) {
            return brief(value);
        }
        int decimals = 1 - (int) Math.floor(Math.log10(error));
        int digits = decimals + 1 + (int) Math.floor(Math.log10(Math.abs(value)));
        return decimals <= 6 && digits >= 1 && digits <= MOST_DIGITS && Math.abs(value) < 1e7
                ? plain(BigDecimal.valueOf(value).setScale(Math.max(0, decimals), RoundingMode.HALF_EVEN))
                : significant(value, Math.max(2, Math.min(MOST_DIGITS, digits)));
    }

    public static String interval(double low, double high, double error) {
        return Double.isFinite(low + high) ? asKnown(low, error) + " to " + asKnown(high, error) : UNDEFINED;
    }

    /** Three decimals, or four below 0.01. An approximate test says little of tails beyond that. */
    public static String pValue(double p) {
        if (!(p >= 1e-4)) {
            return Double.isNaN(p) ? UNDEFINED : "<0.0001";
        }
        return plain(BigDecimal.valueOf(p).setScale(p < 0.01 ? 4 : 3, RoundingMode.HALF_EVEN));
    }

    /** Every digit, with thousands separated. */
    public static String plain(BigDecimal value) {
        return minus(String.format(Locale.ROOT, "%,." + Math.max(0, value.scale()) + "f", value));
    }

    /** Every digit, as in 2.5e−7. */
    public static String scientific(BigDecimal value) {
        int exponent = value.precision() - value.scale() - 1;
        return minus(value.scaleByPowerOfTen(-exponent).stripTrailingZeros().toPlainString()
                + (exponent == 0 ? "" : "e" + exponent));
    }

    public static String count(long value) {
        return plain(BigDecimal.valueOf(value));
    }

    /** As in "1 row" and "1,030 rows". */
    public static String count(long value, String noun) {
        return count(value) + " " + noun + (value == 1 ? "" : "s");
    }

    public static String percent(double share) {
        if (share > 0 && share < 0.0005) {
            return "<0.1%";
        }
        return Double.isFinite(share)
                ? plain(BigDecimal.valueOf(100 * share).setScale(1, RoundingMode.HALF_EVEN)) + "%"
                : UNDEFINED;
    }

    /** A finite number with at most that many decimals, as SVG reads it. */
    public static String fixed(double value, int decimals) {
        return BigDecimal.valueOf(Math.round(value * Math.pow(10, decimals)), decimals)
                .stripTrailingZeros()
                .toPlainString();
    }

    private static String minus(String text) {
        return text.replace('-', '−');
    }
}
