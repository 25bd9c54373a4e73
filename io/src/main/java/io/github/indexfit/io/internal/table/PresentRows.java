package io.github.indexfit.io.internal.table;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.io.internal.cells.CellSource;
import io.github.indexfit.io.internal.cells.CellWords;
import io.github.indexfit.io.internal.cells.Cells;
import io.github.indexfit.io.internal.cells.Header;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table without its rows of weight 0 or count 0, so that they supply no levels, gaps, kinds or errors. */
final class PresentRows {
    private final CellSource source;
    private final Header header;
    private final Frequency frequency;
    private long absent;
    private double[] numbers = new double[0];

    PresentRows(CellSource source, int weights, int counts) {
        this.source = source;
        header = source.header();
        frequency = new Frequency(header, weights, counts);
    }

    void scan(boolean[] wanted, Cells.Visitor visitor) throws IOException {
        if (frequency.weights() < 0 && frequency.counts() < 0) {
            source.scan(wanted, visitor);
            return;
        }
        boolean[] needed = wanted.clone();
        for (int column = 0; column < needed.length; column++) {
            needed[column] |= column == frequency.weights() || column == frequency.counts();
        }
        absent = 0;
        source.scan(needed, cells -> {
            Cells present = present(cells);
            return present.rows() == 0 || visitor.visit(present);
        });
    }

    private Cells present(Cells cells) {
        int[] chosen = new int[cells.rows()];
        int count = 0;
        for (int row = 0; row < chosen.length; row++) {
            if (!frequency.isAbsent(cells, row)) {
                chosen[count++] = row;
            }
        }
        absent += chosen.length - count;
        if (count == chosen.length) {
            return new Chosen(cells, chosen, count, cells.numbers(), frequency);
        }
        int columns = header.columns();
        numbers = numbers.length < count * columns ? new double[chosen.length * columns] : numbers;
        for (int row = 0; row < count; row++) {
            System.arraycopy(cells.numbers(), chosen[row] * columns, numbers, row * columns, columns);
        }
        return new Chosen(cells, chosen, count, numbers, frequency);
    }

    private String role() {
        return frequency.counts() < 0 ? "weight" : frequency.weights() < 0 ? "count" : "weight or count";
    }

    /** Says what the latest scan left out. */
    void describe(List<String> notes) {
        if (absent > 0) {
            notes.add("Left out " + CellWords.count(absent, "row") + " of " + role() + " 0.");
        }
    }

    /** The error for a scan that gave no row. */
    InvalidInputException noRows() {
        if (absent > 0) {
            return header.error(
                    "all " + role().replace(" or", "s or") + "s are 0, which leaves no row. Give some rows a "
                            + "positive " + role().replace(" or ", " and ") + ".");
        }
        return header.error("there are no rows of data" + (header.given().isEmpty() ? "" : " below the header")
                + ". Check the program that wrote it.");
    }

    private record Chosen(Cells all, int[] chosen, int rows, double[] numbers, Frequency frequency) implements Cells {
        @Override
        public String text(int row, int column) {
            return all.text(chosen[row], column);
        }

        @Override
        public long line(int row) {
            return all.line(chosen[row]);
        }

        @Override
        public int @Nullable [] listed(int row) {
            return all.listed(chosen[row]);
        }

        @Override
        public double count(int row) {
            return frequency.count(all, chosen[row]);
        }
    }
}
