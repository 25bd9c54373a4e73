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
import java.util.function.DoublePredicate;

/** Reads the small matrices that options name, in any format: a row for each term, and no header. */
public final class MatrixFiles {
    private MatrixFiles() {}

    /** A row of 0s and 1s for each neuron. */
    public static boolean[][] mask(Path path) {
        List<double[]> rows =
                read(path, new Content("a mask", "0 or 1", "0s and 1s", value -> value == 0 || value == 1));
        boolean[][] mask = new boolean[rows.size()][];
        for (int j = 0; j < mask.length; j++) {
            mask[j] = new boolean[rows.get(j).length];
            for (int k = 0; k < mask[j].length; k++) {
                mask[j][k] = rows.get(j)[k] == 1;
            }
        }
        return mask;
    }

    /** A row of weights for each term. */
    public static double[][] weights(Path path) {
        return read(path, new Content("a start", "finite numbers", "weights", Double::isFinite))
                .toArray(new double[0][]);
    }

    /** What messages call the matrix, one cell and all its cells. */
    private record Content(String name, String cell, String cells, DoublePredicate allowed) {}

    private static List<double[]> read(Path path, Content content) {
        TableSource source = new TableSource(path);
        try (source) {
            CellSource cells = source.open(ReadOptions.defaults(), List.of(), false);
            Header header = cells.header();
            if (header.typed() && !header.given().isEmpty()) {
                throw header.error(content.name() + " has no header, but its first row has "
                        + CellWords.quote(String.join(", ", header.given())) + ". Keep only rows of " + content.cells()
                        + ".");
            }
            boolean[] wanted = new boolean[header.columns()];
            Arrays.fill(wanted, true);
            List<double[]> matrix = new ArrayList<>();
            cells.scan(wanted, rows -> add(header, rows, content, matrix));
            return matrix;
        } catch (IOException e) {
            throw source.failure(e);
        }
    }

    private static boolean add(Header header, Cells cells, Content content, List<double[]> matrix) {
        for (int row = 0; row < cells.rows(); row++) {
            if (cells.firstFilled(row, header.columns()) == header.columns()) {
                continue;
            }
            double[] values = new double[header.columns()];
            for (int column = 0; column < values.length; column++) {
                String text = cells.text(row, column);
                double value = Double.isNaN(CellWords.truth(text))
                        ? NumberParser.parse(text, header.decimals().get(column))
                        : CellWords.truth(text);
                if (!content.allowed().test(value)) {
                    throw header.error(
                            cells.line(row),
                            column,
                            content.name() + " holds " + content.cell() + ", but this is " + CellWords.quote(text)
                                    + ". Correct it.");
                }
                values[column] = value;
            }
            matrix.add(values);
        }
        if (!Memory.fits(matrix.size(), header.columns() + 8.0)) {
            throw header.error(
                    "this is too large for " + content.name() + ", which has one row for each neuron. Check the path.");
        }
        return true;
    }
}
