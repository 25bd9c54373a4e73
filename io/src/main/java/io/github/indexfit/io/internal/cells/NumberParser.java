package io.github.indexfit.io.internal.cells;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Numbers as people write them: 1,234.5, 1.234,5, 1 234, −3, (3), 3-, $3, 3% and 1.5D+03. */
public final class NumberParser {
    private static final int LONGEST = 400;
    private static final String GROUPING = ".,'’ \u00A0\u202F\u2009";

    private NumberParser() {}

    /** The value, which may be infinite; NaN if the text is no number, or could be either of two. */
    public static double parse(String text, Decimal decimal) {
        if (decimal == Decimal.POINT || decimal == Decimal.COMMA) {
            return parse(text, decimal == Decimal.POINT ? '.' : ',');
        }
        double byPoint = parse(text, '.');
        double byComma = parse(text, ',');
        if (decimal == Decimal.POINT_PRESUMED) {
            return text.indexOf(',') < 0 || Double.isNaN(byComma) ? byPoint : Double.NaN;
        }
        if (Double.isNaN(byPoint) || Double.isNaN(byComma)) {
            return Double.isNaN(byPoint) ? byComma : byPoint;
        }
        return byPoint == byComma ? byPoint : Double.NaN;
    }

    /** The value under a decimal point, or else under a decimal comma. */
    static double parse(String text) {
        double value = parse(text, '.');
        return Double.isNaN(value) ? parse(text, ',') : value;
    }

    /** The value under a given decimal mark, or NaN. */
    public static double parse(String text, char mark) {
        String plain = plain(text, mark);
        if (plain == null) {
            return Double.NaN;
        }
        // Moving the point rounds once, where dividing by 100 would round twice.
        return JavaDoubleParser.parseDouble(isPercentage(text) ? plain + "e-2" : plain);
    }

    /** Whether the text is a number under either decimal mark. */
    public static boolean isNumber(String text) {
        return isNumber(text, '.') || isNumber(text, ',');
    }

    static boolean isNumber(String text, char mark) {
        return plain(text, mark) != null;
    }

    /** Whether the text has digits and nothing else. */
    public static boolean isDigits(String text) {
        return !text.isEmpty() && digits(text, 0, text.length(), new StringBuilder()) == text.length();
    }

    public static boolean isPercentage(String text) {
        return text.indexOf('%') >= 0;
    }

    /** The currency sign in a number's text, or 0. */
    public static char currency(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (isCurrency(text.charAt(i))) {
                return text.charAt(i);
            }
        }
        return 0;
    }

    /** A whole number without a point, any other without an exponent where that is short, and NaN as nothing. */
    public static String text(double value) {
        if (Double.isNaN(value)) {
            return "";
        }
        if (value == Math.rint(value) && Math.abs(value) < 1e18) {
            return Long.toString((long) value);
        }
        boolean moderate = Math.abs(value) > 1e-7 && Math.abs(value) < 1e18;
        return moderate ? BigDecimal.valueOf(value).stripTrailingZeros().toPlainString() : Double.toString(value);
    }

    /** The number in Java's syntax, without any percent sign; null if it is none. */
    private static @Nullable String plain(String text, char mark) {
        int to = text.length();
        if (to == 0 || to > LONGEST) {
            return null;
        }
        int from = 0;
        int signs = 0;
        int units = 0;
        boolean negative = false;
        boolean bracket = false;
        for (; from < to; from++) {
            char c = text.charAt(from);
            if (isMinus(c) || c == '+' || c == '(') {
                signs++;
                negative = c != '+';
                bracket = c == '(';
            } else if (isCurrency(c)) {
                units++;
            } else if (!CellWords.isSpace(c)) {
                break;
            }
        }
        for (; to > from; to--) {
            char c = text.charAt(to - 1);
            if (c == ')' && bracket) {
                bracket = false;
            } else if (isMinus(c)) {
                signs++;
                negative = true;
            } else if (c == '%' || isCurrency(c)) {
                units++;
            } else if (!CellWords.isSpace(c)) {
                break;
            }
        }
        if (from == to || signs > 1 || units > 1 || bracket) {
            return null;
        }
        StringBuilder plain = new StringBuilder(negative ? "-" : "");
        if (isInfinity(text, from, to)) {
            return units > 0 ? null : plain.append("Infinity").toString();
        }
        int end = mantissa(text, from, to, mark, plain);
        boolean complete = end == to || (end > 0 && units == 0 && exponent(text, end, to, plain));
        return complete ? plain.toString() : null;
    }

    /** Appends the digits and the point, and returns where they end, or −1 if they are malformed. */
    private static int mantissa(String text, int from, int to, char mark, StringBuilder plain) {
        int at = from;
        int run = digits(text, at, to, plain);
        int total = run;
        at += run;
        char separator = at < to ? text.charAt(at) : mark;
        if (separator != mark && GROUPING.indexOf(separator) >= 0) {
            if (run < 1 || run > 3 || text.charAt(from) == '0') {
                return -1;
            }
            while (at < to && text.charAt(at) == separator) {
                run = digits(text, at + 1, to, plain);
                at += run + 1;
                // India groups by two above the thousands: 12,34,567.
                if (run != 3 && !(run == 2 && separator == ',')) {
                    return -1;
                }
            }
            if (run != 3) {
                return -1;
            }
        }
        if (at < to && (text.charAt(at) == mark || text.charAt(at) == '．')) {
            run = digits(text, at + 1, to, plain.append('.'));
            total += run;
            at += run + 1;
        }
        return total == 0 ? -1 : at;
    }

    private static boolean exponent(String text, int from, int to, StringBuilder plain) {
        char letter = Character.toLowerCase(text.charAt(from));
        boolean signed = from + 1 < to && (isMinus(text.charAt(from + 1)) || text.charAt(from + 1) == '+');
        if (letter != 'e' && !(letter == 'd' && signed)) {
            return false;
        }
        plain.append(signed && text.charAt(from + 1) != '+' ? "e-" : "e");
        int start = from + (signed ? 2 : 1);
        return start < to && start + digits(text, start, to, plain) == to;
    }

    private static int digits(String text, int from, int to, StringBuilder plain) {
        int at = from;
        for (; at < to; at++) {
            char c = text.charAt(at);
            int digit = c < 128 ? c - '0' : Character.digit(c, 10);
            if (digit < 0 || digit > 9) {
                break;
            }
            plain.append((char) ('0' + digit));
        }
        return at - from;
    }

    private static boolean isInfinity(String text, int from, int to) {
        int length = to - from;
        return (length == 1 && text.charAt(from) == '∞')
                || ((length == 3 || length == 8) && text.regionMatches(true, from, "infinity", 0, length));
    }

    private static boolean isMinus(char c) {
        return c == '-' || c == '−' || c == '–' || c == '－';
    }

    private static boolean isCurrency(char c) {
        return c == '$' || (c > 127 && Character.getType(c) == Character.CURRENCY_SYMBOL);
    }
}
