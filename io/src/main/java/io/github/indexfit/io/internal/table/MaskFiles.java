package io.github.indexfit.io.internal.table;

import java.nio.file.Path;
import java.util.List;

/** Reads a network's mask: a row of 0s and 1s for each neuron. */
public final class MaskFiles {
    private MaskFiles() {}

    public static boolean[][] read(Path path) {
        List<String> lines = Tables.lines(path.toString());
        boolean[][] mask = new boolean[lines.size()][];
        for (int j = 0; j < mask.length; j++) {
            String[] cells = lines.get(j).split(",", -1);
            mask[j] = new boolean[cells.length];
            for (int k = 0; k < cells.length; k++) {
                mask[j][k] = Double.parseDouble(cells[k]) != 0;
            }
        }
        return mask;
    }
}
