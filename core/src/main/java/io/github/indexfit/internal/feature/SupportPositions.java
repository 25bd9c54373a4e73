package io.github.indexfit.internal.feature;

import io.github.indexfit.kernels.Kernels;
import java.util.Arrays;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.stream.IntStream;

/** Finds a feature's position in a term's support in one step, so that a sparse row costs its own values alone. */
final class SupportPositions {
    /** Supports never change, and every step of a solve shares them. Arrays are keys by their identity. */
    private static final ThreadLocal<Map<int[], SupportPositions>> KNOWN = ThreadLocal.withInitial(WeakHashMap::new);

    /** The fewest consecutive features that repay a call of the kernel. */
    private static final int LONG_RUN = 64;

    private final int first;
    private final int span;

    /** For each feature from the first, its position or −1; empty if the support is one run. */
    private final int[] positions;

    /** The position at which each run of consecutive features starts, and then the support's length. */
    private final int[] runs;

    private SupportPositions(int[] support) {
        first = support.length == 0 ? 0 : support[0];
        span = span(support);
        positions = new int[span == support.length ? 0 : span];
        if (span == support.length) {
            runs = support.length == 0 ? new int[1] : new int[] {0, span};
            return;
        }
        Arrays.fill(positions, -1);
        for (int k = 0; k < support.length; k++) {
            positions[support[k] - first] = k;
        }
        runs = IntStream.rangeClosed(0, support.length)
                .filter(k -> k == 0 || k == support.length || support[k] != support[k - 1] + 1)
                .toArray();
    }

    private static int span(int[] support) {
        return support.length == 0 ? 0 : support[support.length - 1] - support[0] + 1;
    }

    static SupportPositions of(int[] support) {
        return span(support) == support.length
                ? new SupportPositions(support)
                : KNOWN.get().computeIfAbsent(support, SupportPositions::new);
    }

    /** −1 for a feature outside the support. */
    int of(int feature) {
        int offset = feature - first;
        return offset < 0 || offset >= span ? -1 : positions.length == 0 ? offset : positions[offset];
    }

    /** Σ weights[k] · byFeature[support[k]]. */
    double dot(int[] support, double[] weights, double[] byFeature) {
        double sum = 0;
        for (int r = 0; r + 1 < runs.length; r++) {
            int at = runs[r];
            int length = runs[r + 1] - at;
            sum += length >= LONG_RUN ? Kernels.get().dot(weights, at, byFeature, support[at], length) : 0;
            for (int k = at; length < LONG_RUN && k < at + length; k++) {
                sum += weights[k] * byFeature[support[k]];
            }
        }
        return sum;
    }
}
