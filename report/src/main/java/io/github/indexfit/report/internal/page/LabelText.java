package io.github.indexfit.report.internal.page;

/** Fits users' text into the room that there is. */
public final class LabelText {
    private LabelText() {}

    /** At most {@code most} characters. The cut is in the middle, since names often differ only at their ends. */
    public static String shorten(String text, int most) {
        int length = text.codePointCount(0, text.length());
        if (length <= most) {
            return text;
        }
        int tail = (most - 1) / 2;
        return text.substring(0, text.offsetByCodePoints(0, most - 1 - tail))
                + "…"
                + text.substring(text.offsetByCodePoints(0, length - tail));
    }

    /** Shortened until its {@link #width} is at most that many pixels. */
    public static String fit(String text, double pixels) {
        int most = Math.max(3, (int) (pixels / 4));
        while (most > 3 && width(shorten(text, most)) > pixels) {
            most--;
        }
        return shorten(text, most);
    }

    /** A generous estimate of the width in pixels, in a 12-pixel sans-serif font. */
    public static double width(String text) {
        return text.codePoints().mapToDouble(LabelText::advance).sum();
    }

    private static double advance(int c) {
        if (c >= 0x2E80 || "mwMW@%…".indexOf(c) >= 0) {
            return 12;
        }
        return " .,:;'|!iljtfr()".indexOf(c) >= 0 ? 4.5 : Character.isUpperCase(c) ? 9 : 7.2;
    }
}
