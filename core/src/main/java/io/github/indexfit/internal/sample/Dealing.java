package io.github.indexfit.internal.sample;

import io.github.indexfit.internal.data.RowHash;
import io.github.indexfit.internal.linalg.RadixSort;
import java.util.Arrays;

/**
 * Gives units, which are rows or groups, their folds. They are dealt round the folds in the order of their hashes, which
 * balances the folds. Runs of a series stay in order, and fold 0 gets the last of them.
 */
final class Dealing {
    private final long seed;
    private final boolean contiguous;
    private final long[] keys;
    private final int shift;

    /** Takes the unit of each of some rows. Any other unit joins a neighbour in the order. */
    Dealing(long[] units, long seed, boolean contiguous) {
        this.seed = seed;
        this.contiguous = contiguous;
        long[] sorted = new long[units.length];
        for (int i = 0; i < units.length; i++) {
            sorted[i] = key(units[i]);
        }
        sorted = RadixSort.sorted(sorted);
        int count = 0;
        int held = 0;
        for (long key : sorted) {
            if (count == 0 || key != sorted[count - 1]) {
                sorted[count++] = key;
            }
            held += (count - 1) % Sample.FOLDS == 0 ? 1 : 0;
        }
        keys = Arrays.copyOf(sorted, count);
        // Fold 0 is held out, so a group that holds much of the data moves on to another.
        shift = held > 0.4 * units.length && count >= Sample.FOLDS ? 1 : 0;
    }

    private long key(long unit) {
        return contiguous ? -unit : RowHash.of(seed, unit);
    }

    int fold(long unit) {
        int found = Arrays.binarySearch(keys, key(unit));
        int rank = found >= 0 ? found : Math.max(0, -found - 2);
        return contiguous ? rank * Sample.FOLDS / keys.length : (rank + shift) % Sample.FOLDS;
    }
}
