package io.github.indexfit.report.internal;

import java.util.Comparator;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Chooses what to show when there is no room for everything. */
final class Ranking {
    private Ranking() {}

    /** 0 to count − 1 by falling absolute size. Ties keep their order, and NaN counts as 0. */
    static List<Integer> largestFirst(int count, IntToDoubleFunction size) {
        double[] keys = IntStream.range(0, count)
                .mapToDouble(size)
                .map(value -> Double.isNaN(value) ? 0 : Math.abs(value))
                .toArray();
        return IntStream.range(0, count)
                .boxed()
                .sorted(Comparator.comparingDouble(i -> -keys[i]))
                .toList();
    }

    static <T> List<T> first(List<T> items, int most) {
        return items.subList(0, Math.min(most, items.size()));
    }
}
