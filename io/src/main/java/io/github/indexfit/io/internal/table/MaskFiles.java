package io.github.indexfit.io.internal.table;

import io.github.indexfit.internal.data.Memory;
import io.github.indexfit.io.internal.cells.CellSource;
import io.github.indexfit.io.internal.cells.CellWords;
import io.github.indexfit.io.internal.cells.Cells;
import io.github.indexfit.io.internal.cells.Header;
import io.github.indexfit.io.internal.cells.NumberParser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Reads a network's mask, in any format: a row of 0s and 1s for each neuron. */
public final class MaskFiles {
    private MaskFiles() {}

    public static boolean[][] read(Path path) {
        TableSource source = new TableSource(path);
        try (source) {
            CellSource cells = source.open(ReadOptions.defaults(), List.of(), false);
            Header header = cells.header();
            if (header.typed() && !header.given().isEmpty()) {
                throw header.error("a mask has no header, but its first row has "
                        + CellWords.quote(String.join(", ", header.given())) + ". Keep only rows of 0s and 1s.");
            }
            boolean[] wanted = new boolean[header.columns()];
            Arrays.fill(wanted, true);
            List<boolean[]> mask = new ArrayList<>();
            cells.scan(wanted, rows -> add(header, rows, mask));
            return mask.toArray(new boolean[0][]);
        } catch (IOException e) {
            throw source.failure(e);
        }
    }

    private static boolean add(Header header, Cells cells, List<boolean[]> mask) {
        for (int row = 0; row < cells.rows(); row++) {
            if (cells.firstFilled(row, header.columns()) == header.columns()) {
                continue;
            }
            boolean[] free = new boolean[header.columns()];
            for (int column = 0; column < free.length; column++) {
                String text = cells.text(row, column);
                double value = Double.isNaN(CellWords.truth(text))
                        ? NumberParser.parse(text, header.decimals().get(column))
                        : CellWords.truth(text);
                if (value != 0 && value != 1) {
                    throw header.error(
                            cells.line(row),
                            column,
                            "a mask holds 0 or 1, but this is " + CellWords.quote(text) + ". Correct it.");
                }
                free[column] = value == 1;
            }
            mask.add(free);
        }
        if (!Memory.fits(mask.size(), header.columns() + 8.0)) {
            throw header.error("this is too large for a mask, which has one row for each neuron. Check the path.");
        }
        return true;
    }
}
