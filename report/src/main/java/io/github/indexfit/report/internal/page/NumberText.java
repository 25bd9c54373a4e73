package io.github.indexfit.report.internal.page;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;

/** Numbers as text, the same in every locale. */
public final class NumberText {
    /** Stands for a figure that is undefined. */
    public static final String UNDEFINED = "–";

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
            return "under 0.1%";
        }
        return Double.isFinite(share) ? fixed(100 * share, 1) + "%" : UNDEFINED;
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
