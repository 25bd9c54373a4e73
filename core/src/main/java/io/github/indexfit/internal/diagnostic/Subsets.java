package io.github.indexfit.internal.diagnostic;

import io.github.indexfit.internal.sample.Sample;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Leaves rows out of a sample, to see what they do to a fit. */
public final class Subsets {
    private Subsets() {}

    /** The rows whose positions, in the sample's per-row vectors, pass the test. */
    public static Sample of(Sample sample, IntPredicate kept) {
        return sample.renumbered().mapped(sample.width(), block -> {
            int[] chosen = IntStream.range(0, block.rows())
                    .filter(i -> kept.test((int) block.firstRow() + i))
                    .toArray();
            return block.select(chosen, chosen.length, block.firstRow());
        });
    }
}
