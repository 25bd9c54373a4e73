package io.github.indexfit.cli.internal.summary;

import io.github.indexfit.cli.internal.shell.Printable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Indented columns of printable text: the first is aligned left, and the others right. */
public final class TextTable {
    private final List<List<String>> rows = new ArrayList<>();
    private final Map<Integer, String> remarks = new HashMap<>();

    public TextTable row(String... cells) {
        return row(List.of(cells));
    }

    public TextTable row(List<String> cells) {
        rows.add(cells);
        return this;
    }

    /** Adds words after the last row's cells. They run on, and widen no column. */
    TextTable remark(String words) {
        remarks.put(rows.size() - 1, words);
        return this;
    }

    public List<String> lines() {
        int columns = 0;
        for (List<String> row : rows) {
            columns = Math.max(columns, row.size());
        }
        int[] widths = new int[columns];
        for (List<String> row : rows) {
            for (int c = 0; c < row.size(); c++) {
                widths[c] = Math.max(widths[c], Printable.width(row.get(c)));
            }
        }
        List<String> lines = new ArrayList<>();
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int c = 0; c < row.size(); c++) {
                String padding = " ".repeat(widths[c] - Printable.width(row.get(c)));
                line.append("  ").append(c == 0 ? row.get(c) + padding : padding + row.get(c));
            }
            String remark = remarks.get(lines.size());
            lines.add(remark == null ? line.toString() : line + "  " + remark);
        }
        return lines;
    }
}
