package io.github.indexfit.io.internal.table;

import java.util.Locale;
import java.util.regex.Pattern;

/** Recognises dates and times, which are left out, so their values are never needed. */
final class Dates {
    private static final int LONGEST = 48;

    private Dates() {}

    static boolean isDate(String text) {
        int digits = 0;
        for (int i = 0; i < Math.min(LONGEST, text.length()); i++) {
            digits += text.charAt(i) >= '0' && text.charAt(i) <= '9' ? 1 : 0;
        }
        return digits >= 2
                && text.length() >= 4
                && text.length() <= LONGEST
                && Forms.ALL.matcher(text.toLowerCase(Locale.ROOT)).matches();
    }

    /** Whether numbers fit a spreadsheet's days, yyyymmdd, or seconds or finer units since 1970. */
    static boolean areSerials(double least, double most) {
        return (least > 15_000 && most < 80_000) || (least > 18_000_000 && most < 22_000_000) || least > 1e8;
    }

    /** Apart, so that the pattern is compiled only when a cell could be a date. */
    private static final class Forms {
        private static final String MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\\.?";
        private static final String TIME =
                "\\d{1,2}:\\d\\d(:\\d\\d([.,]\\d+)?)?( ?[ap]m)?( ?(z|[a-z]{3,4}|[+-]\\d\\d(:?\\d\\d)?))?";
        private static final String DAY = String.join(
                "|",
                "\\d{4}[-/.]\\d\\d?[-/.]\\d\\d?",
                "\\d\\d?/\\d\\d?/(\\d\\d){1,2}",
                "\\d\\d?[-.]\\d\\d?[-.]\\d{4}",
                "\\d\\d[-.]\\d\\d[-.]\\d\\d",
                "(19|20)\\d\\d[-/](0[1-9]|1[0-2])",
                "\\d{4}年\\d\\d?月\\d\\d?日",
                "\\d\\d?\\.?[- /]?" + MONTH + "[- /,]{0,2}(\\d\\d){0,2}",
                MONTH + "[- ]\\d{1,4}(,? \\d{4})?");
        static final Pattern ALL = Pattern.compile("([a-z]{3,9},? )?(" + DAY + ")([t ,]{1,2}" + TIME + ")?|" + TIME);
    }
}
