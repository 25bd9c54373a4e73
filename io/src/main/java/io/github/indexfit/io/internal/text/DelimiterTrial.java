package io.github.indexfit.io.internal.text;

import io.github.indexfit.io.internal.cells.HeadRow;
import io.github.indexfit.io.internal.cells.Limits;
import io.github.indexfit.io.internal.cells.NumberParser;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The first rows of a text as one delimiter would split them, and how much that looks like a table. */
final class DelimiterTrial {
    private static final String CANDIDATES = "\t;|, ";
    private static final int SCORED_ROWS = 10;

    final Fields fields;
    final int start;
    final List<HeadRow> rows = new ArrayList<>();

    /** Lines that begin with # or %, which may be comments. They are split after that sign and any blanks. */
    final List<HeadRow> hashed = new ArrayList<>();

    /** The commonest number of cells in a row. */
    int width;

    /** Where the sample ends, and the number of the line that begins there. */
    int end;

    long endLine;

    private int conforming;

    DelimiterTrial(Fields fields, int start, long firstLine) {
        this.fields = fields;
        this.start = start;
        end = start;
        endLine = firstLine;
        int cellCount = 0;
        while (end < fields.end && !isEnough(cellCount)) {
            int first = fields.skipBlanks(end);
            boolean comment = Fields.opensComment(fields.bytes[first]);
            List<String> cells = new ArrayList<>();
            int last = fields.split(comment ? first + 1 : end, cells, Limits.COLUMNS + 1);
            if (last < 0 && !comment) {
                break;
            }
            last = comment ? first : last;
            HeadRow row = new HeadRow(endLine, end, cells);
            if (comment) {
                keepHashed(row);
            } else if (row.filled() > 0) {
                rows.add(row);
                cellCount += cells.size();
            }
            endLine += fields.lineBreaks(end, last) + 1;
            end = fields.nextLine(last);
        }
        findWidth(rows.isEmpty() ? hashed : rows);
    }

    /** Whether enough rows were sampled. Fewer are taken of a wide table, to bound the work. */
    private boolean isEnough(int cells) {
        return rows.size() >= (cells > 50_000 ? 4 : cells > 2000 ? 20 : HeadRow.SAMPLE);
    }

    /**
     * Keeps a bounded number of possible comments: the first ones, in case all rows do, and those just above the
     * first row, which may be the header.
     */
    private void keepHashed(HeadRow row) {
        if (hashed.size() == HeadRow.SAMPLE && !rows.isEmpty()) {
            return;
        }
        if (hashed.size() == HeadRow.SAMPLE) {
            hashed.remove(HeadRow.SAMPLE / 2);
        }
        hashed.add(row);
    }

    /** The split by the given delimiter, or else by the one that makes the best table. */
    static DelimiterTrial split(byte[] bytes, int start, int end, long firstLine, @Nullable String given) {
        if (given != null) {
            return new DelimiterTrial(new Fields(bytes, end, given.charAt(0)), start, firstLine);
        }
        DelimiterTrial best = new DelimiterTrial(new Fields(bytes, end, ','), start, firstLine);
        double bestScore = best.score();
        boolean[] present = new boolean[128];
        for (int at = start; at < Math.min(end, Math.max(best.end, start + 4096)); at++) {
            present[Math.max(0, bytes[at])] = true;
        }
        present[' '] |= present['\t'];
        for (int k = CANDIDATES.length() - 1; k >= 0; k--) {
            char delimiter = CANDIDATES.charAt(k);
            if (delimiter != ',' && present[delimiter] && (delimiter != ' ' || bestScore < 0.875)) {
                DelimiterTrial head = new DelimiterTrial(new Fields(bytes, end, delimiter), start, firstLine);
                double score = head.score();
                if (score > 0 && score >= bestScore) {
                    best = head;
                    bestScore = score;
                }
            }
        }
        return best;
    }

    /** Whether all sampled rows have the same number of cells, and more than one. */
    boolean isRegular() {
        return width > 1 && conforming >= rows.size();
    }

    char delimiter() {
        return (char) fields.delimiter;
    }

    /**
     * Finds the most frequent row length. A row counts once for each cell, up to 4, since short lines of metadata can
     * outnumber the rows of a small table.
     */
    private void findWidth(List<HeadRow> sample) {
        Map<Integer, Integer> tally = new HashMap<>();
        long best = 0;
        for (HeadRow row : sample) {
            int size = row.cells().size();
            int count = tally.getOrDefault(size, 0) + 1;
            tally.put(size, count);
            long weight = (long) count * Math.min(size, 4);
            if (weight > best) {
                best = weight;
                width = size;
                conforming = count;
            }
        }
    }

    /** High when rows are equally long and their cells are numbers. Spaces must do clearly better, since text has them. */
    private double score() {
        List<HeadRow> sample = rows.isEmpty() ? hashed : rows;
        if (width < 2) {
            return 0;
        }
        int numbers = 0;
        int cells = 0;
        for (int i = sample.size() - 1, scored = 0; i >= 0 && scored < SCORED_ROWS; i--) {
            if (sample.get(i).cells().size() == width) {
                scored++;
                for (String cell : sample.get(i).cells()) {
                    cells += cell.isEmpty() ? 0 : 1;
                    numbers += NumberParser.isNumber(cell) ? 1 : 0;
                }
            }
        }
        double score = (double) conforming / sample.size() * (0.25 + (double) numbers / Math.max(1, cells));
        if (delimiter() != ' ') {
            return score;
        }
        return numbers == 0 ? 0 : 0.7 * score;
    }
}
