package io.github.indexfit.benchmarks.scoreboard;

import java.util.Locale;

/** The layout of a board: a label of fixed width, then figures. Details are indented beneath their line. */
final class Lines {
    static final int LABEL_WIDTH = 54;
    static final String INDENT = "    ";

    private Lines() {}

    @SuppressWarnings("AnnotateFormatMethod") // the annotation is not in the JDK
    static void print(String label, String format, Object... figures) {
        String fitted = label.length() < LABEL_WIDTH ? label : label.substring(label.length() - LABEL_WIDTH + 1);
        System.out.println(pad(fitted, LABEL_WIDTH) + String.format(Locale.ROOT, format, figures));
    }

    static String pad(String text, int width) {
        return text + " ".repeat(Math.max(0, width - text.length()));
    }
}
