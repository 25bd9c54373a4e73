package io.github.indexfit.internal.grid;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.penalty.GridPrior;
import io.github.indexfit.internal.penalty.RootRow;
import java.util.Arrays;
import java.util.BitSet;

/**
 * The prior of a {@link WaveBasis} on the cells' own weights, for standard errors. Each cell stands for the wave of its number. A
 * wave that the basis left out has the greatest precision. The root is dense, so nothing is learned under it.
 */
final class CellPrior implements GridPrior {
    private final Grid grid;
    private final BitSet present = new BitSet();
    private final double[] firstLengths;

    CellPrior(Grid grid, int[] waves, double[] firstLengths) {
        this.grid = grid;
        this.firstLengths = firstLengths;
        Arrays.stream(waves).forEach(present::set);
    }

    @Override
    public double[] firstLengths() {
        return firstLengths;
    }

    @Override
    public double[] frequencies(int feature) {
        int wave = grid.cellOf(feature);
        if (wave < 0) {
            return new double[0];
        }
        return present.get(wave) ? grid.frequencies(wave) : Dense.filled(firstLengths.length, Double.POSITIVE_INFINITY);
    }

    /** A support holds all of the cells or none. */
    @Override
    public RootRow coefficient(int[] support, int position, int at) {
        int wave = grid.cellOf(support[position]);
        if (wave < 0) {
            return GridPrior.super.coefficient(support, position, at);
        }

        return new RootRow(
                Arrays.stream(grid.features())
                        .map(k -> at + Arrays.binarySearch(support, k))
                        .toArray(),
                grid.dual(wave),
                1,
                1);
    }
}
