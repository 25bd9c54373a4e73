package io.github.indexfit.cli.internal.summary;

import io.github.indexfit.cli.internal.shell.Printable;
import java.util.ArrayList;
import java.util.List;

/** Sentences and formulas, broken into lines. */
final class Prose {
    private static final int WIDTH = 100;

    private Prose() {}

    /** Joins pieces with spaces, and breaks lines only between them. */
    static List<String> wrap(String lead, List<String> pieces) {
        List<String> lines = new ArrayList<>();
        String line = lead;
        boolean empty = true;
        for (String piece : pieces) {
            if (!empty && Printable.width(line) + 1 + Printable.width(piece) > WIDTH) {
                lines.add(line);
                line = " ".repeat(Printable.width(lead));
                empty = true;
            }
            line = line + (empty ? "" : " ") + piece;
            empty = false;
        }
        lines.add(line);
        return lines;
    }

    /** A closing section, or nothing if there is no warning. A warning stays on one line, so that grep finds it. */
    static List<String> warnings(List<String> warnings) {
        List<String> lines = new ArrayList<>();
        if (!warnings.isEmpty()) {
            lines.add("");
        }
        for (String warning : warnings) {
            lines.add("Warning: " + warning);
        }
        return lines;
    }
}
