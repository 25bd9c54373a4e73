package io.github.indexfit.internal.sample;

import io.github.indexfit.internal.linalg.RadixSort;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Tallies the rows that share a key, for the smallest keys alone. Keys are hashes, so this is a random sample of them in
 * which equal rows stay together (a bottom-k sketch). It does not depend on how the rows are cut into blocks.
 */
final class RowsByKey implements Serializable {
    private static final long serialVersionUID = 1L;

    private final int capacity;
    private final HashMap<Long, Tally> tallies = new HashMap<>();
    private final AtomicLong bound;
    private long greatestKey = Long.MAX_VALUE;

    /** The rows with one key. Each has a trait, such as another hash, in which they may or may not agree. */
    static final class Tally implements Serializable {
        private static final long serialVersionUID = 1L;
        final long key;
        final long firstRow;
        final double label;
        long leastTrait;
        long greatestTrait;
        double rows;

        Tally(long key, long firstRow, double label, long trait, double rows) {
            this.key = key;
            this.firstRow = firstRow;
            this.label = label;
            leastTrait = trait;
            greatestTrait = trait;
            this.rows = rows;
        }

        boolean agrees() {
            return leastTrait == greatestTrait;
        }
    }

    /**
     * The parts of one pass share a bound. A key that one part has found too large is too large for the whole, so the others
     * skip it, and the merged result is the same whenever they learn that.
     */
    RowsByKey(int capacity, AtomicLong bound) {
        this.capacity = capacity;
        this.bound = bound;
    }

    static AtomicLong noBound() {
        return new AtomicLong(Long.MAX_VALUE);
    }

    /** Rows must come in order. */
    void add(long key, long row, double label, long trait, double count) {
        if (key <= bound.get()) {
            add(new Tally(key, row, label, trait, count));
        }
    }

    private void add(Tally later) {
        Tally tally = tallies.putIfAbsent(later.key, later);
        if (tally != null) {
            tally.leastTrait = Math.min(tally.leastTrait, later.leastTrait);
            tally.greatestTrait = Math.max(tally.greatestTrait, later.greatestTrait);
            tally.rows += later.rows;
        } else if (tallies.size() > 2 * capacity) {
            keepUpTo(sortedKeys()[capacity - 1]);
        }
    }

    void merge(RowsByKey later) {
        if (later.greatestKey < greatestKey) {
            keepUpTo(later.greatestKey);
        }
        for (Tally tally : later.tallies.values()) {
            if (tally.key <= greatestKey) {
                add(tally);
            }
        }
    }

    private void keepUpTo(long key) {
        greatestKey = key;
        bound.accumulateAndGet(key, Math::min);
        for (var keys = tallies.keySet().iterator(); keys.hasNext(); ) {
            if (keys.next() > key) {
                keys.remove();
            }
        }
    }

    private long[] sortedKeys() {
        long[] keys = new long[tallies.size()];
        int count = 0;
        for (Map.Entry<Long, Tally> entry : tallies.entrySet()) {
            keys[count++] = entry.getKey();
        }
        return RadixSort.sorted(keys);
    }

    /** Whether {@link #tallies} has every key. */
    boolean isComplete() {
        return greatestKey == Long.MAX_VALUE && tallies.size() <= capacity;
    }

    /** In the order of their keys. */
    List<Tally> tallies() {
        long[] keys = sortedKeys();
        List<Tally> kept = new ArrayList<>();
        for (int k = 0; k < Math.min(capacity, keys.length); k++) {
            kept.add(tallies.get(keys[k]));
        }
        return kept;
    }
}
