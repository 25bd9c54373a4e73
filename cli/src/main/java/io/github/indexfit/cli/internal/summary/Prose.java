package io.github.indexfit.cli.internal.summary;

import io.github.indexfit.cli.internal.shell.Printable;
import java.util.ArrayList;
import java.util.List;

/** Sentences and formulas, broken into lines. */
final class Prose {
    private static final int WIDTH = 100;

    private Prose() {}

    /** Joins pieces with spaces, and breaks lines only between them. */
    private static List<String> wrap(String lead, List<String> pieces) {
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

    /** Items with commas between them, and the ending after the last. */
    static List<String> list(String lead, List<String> items, String ending) {
        List<String> pieces = new ArrayList<>();
        for (String item : items) {
            pieces.add(item + (pieces.size() + 1 < items.size() ? "," : ending));
        }
        return wrap(lead, pieces);
    }

    /** The line that ends a shortened table, or nothing if no entry was left out. */
    static List<String> rest(int count, String what) {
        return count > 0 ? List.of("  ... and " + count + " " + what + "; --json lists all.") : List.of();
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
