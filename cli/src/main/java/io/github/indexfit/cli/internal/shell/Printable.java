package io.github.indexfit.cli.internal.shell;

import java.nio.charset.CharsetEncoder;

/** Makes text safe to show: users' names may hold escape sequences, line breaks or changes of writing direction. */
public final class Printable {
    private static final String SYMBOLS = "²³·×−–—≈≤≥±…‘’“”";
    private static final String[] SPELLINGS = {
        "^2", "^3", "*", "x", "-", "-", "-", "~", "<=", ">=", "+/-", "...", "'", "'", "\"", "\""
    };
    private static final int ZERO_WIDTH_NON_JOINER = 0x200C;
    private static final int ZERO_WIDTH_JOINER = 0x200D;

    private Printable() {}

    /** The text on one line, with an escape for each character that is a control or is not in the encoding. */
    static String of(String text, CharsetEncoder encoding) {
        StringBuilder safe = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i += Character.charCount(text.codePointAt(i))) {
            int c = text.codePointAt(i);
            if (c >= ' ' && c <= '~' || !isControl(c) && encoding.canEncode(Character.toString(c))) {
                safe.appendCodePoint(c);
            } else if (SYMBOLS.indexOf(c) >= 0) {
                safe.append(SPELLINGS[SYMBOLS.indexOf(c)]);
            } else if (c == '\n' || c == '\r' || c == '\t') {
                safe.append('\\').append("nrt".charAt("\n\r\t".indexOf(c)));
            } else {
                for (char half : Character.toChars(c)) {
                    safe.append("\\u").append(Integer.toHexString(0x10000 | half), 1, 5);
                }
            }
        }
        return safe.toString();
    }

    /** The columns that printable text takes: none for a combining mark, and two for an East Asian character. */
    public static int width(String text) {
        int width = 0;
        for (int i = 0; i < text.length(); i += Character.charCount(text.codePointAt(i))) {
            int c = text.codePointAt(i);
            int type = Character.getType(c);
            boolean wide = c >= 0x2E80 && c <= 0xD7A3 || c >= 0xFF01 && c <= 0xFF60 || c >= 0x1F300 && c <= 0x3FFFD;
            width += type == Character.NON_SPACING_MARK || type == Character.FORMAT ? 0 : wide ? 2 : 1;
        }
        return width;
    }

    /** The joiners are ordinary spelling in Persian and in Indic scripts. */
    private static boolean isControl(int c) {
        int type = Character.getType(c);
        return type == Character.CONTROL
                || type == Character.FORMAT && c != ZERO_WIDTH_JOINER && c != ZERO_WIDTH_NON_JOINER
                || type == Character.LINE_SEPARATOR
                || type == Character.PARAGRAPH_SEPARATOR;
    }
}
