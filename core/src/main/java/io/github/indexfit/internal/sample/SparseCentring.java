package io.github.indexfit.internal.sample;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.RowBuffer;
import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Standardises sparse rows and keeps them sparse: a stored value is scaled, and the mean goes into the block's shift.
 *
 * @param explicit the features, increasing, whose mean is so far from 0 that a shift would cost digits. Hardly any row
 *     has a 0 there, so they are centred one by one
 */
record SparseCentring(double[] centre, double[] scale, double[] shift, int[] explicit) implements Serializable {
    /** In standard deviations. */
    private static final double FAR = 16;

    static SparseCentring of(double[] centre, double[] scale) {
        double[] shift = new double[centre.length];
        Arrays.setAll(shift, k -> centre[k] * scale[k]);
        int[] explicit = IntStream.range(0, shift.length)
                .filter(k -> Math.abs(shift[k]) > FAR)
                .toArray();
        Arrays.stream(explicit).forEach(k -> shift[k] = 0);
        return new SparseCentring(centre, scale, shift, explicit);
    }

    /** The block's features, with all else from {@code others}. A row of weight 0 may hold anything, so it is left empty. */
    Block apply(Block block, Block others) {
        RowBuffer rows = RowBuffer.like(block, block.width());
        for (int i = 0; i < block.rows(); i++) {
            if (block.weight(i) > 0) {
                put(block, i, rows);
            }
            rows.endRow();
        }
        return rows.fill(others).lessShift(shift);
    }

    private void put(Block block, int i, RowBuffer rows) {
        int next = 0;
        for (int at = block.start(i); at <= block.start(i + 1); at++) {
            int k = at < block.start(i + 1) ? block.feature(i, at) : block.width();
            for (; next < explicit.length && explicit[next] < k; next++) {
                rows.put(explicit[next], -centre[explicit[next]] * scale[explicit[next]]);
            }
            if (k < block.width()) {
                boolean centred = next < explicit.length && explicit[next] == k;
                rows.put(k, (block.values()[at] - (centred ? centre[k] : 0)) * scale[k]);
                next += centred ? 1 : 0;
            }
        }
    }
}
