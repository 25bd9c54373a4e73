package io.github.indexfit.io.internal.cells;

import java.text.Normalizer;
import java.util.Locale;
import java.util.Set;

/** What a cell that is no number may mean, and how it is shown in a message. */
public final class CellWords {
    private static final int SHOWN = 60;

    private static final Set<String> TOTALS = Set.of(
            "total",
            "totals",
            "subtotal",
            "grand total",
            "sum",
            "summe",
            "gesamt",
            "totale",
            "totaal",
            "итого",
            "合计",
            "合計");

    private static final Set<String> STATISTICS =
            Set.of("mean", "average", "avg", "median", "min", "max", "count", "std", "sd", "all");

    private CellWords() {}

    /** Neither a number nor a gap. */
    public static boolean isWord(String text) {
        return !NumberParser.isNumber(text) && !GapMarks.USUAL.isGapAmongNumbers(text);
    }

    /** 1 for true and 0 for false, in any case; else NaN. */
    public static double truth(String text) {
        if (text.equalsIgnoreCase("true")) {
            return 1;
        }
        return text.equalsIgnoreCase("false") ? 0 : Double.NaN;
    }

    public static boolean isTotal(String text) {
        return TOTALS.contains(label(text));
    }

    static boolean isStatistic(String text) {
        return STATISTICS.contains(label(text));
    }

    private static String label(String text) {
        return (text.endsWith(":") ? text.substring(0, text.length() - 1) : text).toLowerCase(Locale.ROOT);
    }

    /** Without outer spaces and control characters, with one kind of line break, and with accents composed. */
    public static String clean(String text) {
        int from = 0;
        int to = text.length();
        while (from < to && isSpace(text.charAt(from))) {
            from++;
        }
        while (to > from && isSpace(text.charAt(to - 1))) {
            to--;
        }
        String bare = text.substring(from, to);
        if (bare.indexOf('\r') >= 0) {
            bare = bare.replace("\r\n", "\n").replace('\r', '\n');
        }
        for (int i = 0; i < bare.length(); i++) {
            if (bare.charAt(i) >= '\u0300') {
                return Normalizer.normalize(bare, Normalizer.Form.NFC);
            }
        }
        return bare;
    }

    static boolean isSpace(char c) {
        return c <= ' ' || (c > 127 && (Character.isSpaceChar(c) || c == '\uFEFF' || c == '\u200B'));
    }

    /** In quotes, on one line, cut short if long, and harmless in a terminal. */
    public static String quote(String text) {
        StringBuilder shown = new StringBuilder("\"");
        for (int i = 0; i < Math.min(SHOWN, text.length()); i++) {
            char c = text.charAt(i);
            if (Character.isISOControl(c)) {
                shown.append(c < 16 ? "\\x0" : "\\x").append(Integer.toHexString(c));
            } else {
                shown.append(c);
            }
        }
        return shown.append(text.length() > SHOWN ? "...\"" : "\"").toString();
    }

    /** "1 row" or "2 rows". */
    public static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }
}
