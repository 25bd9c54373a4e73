package io.github.indexfit.internal.inference;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Pass;
import io.github.indexfit.internal.likelihood.Likelihood;
import io.github.indexfit.internal.likelihood.Output;
import io.github.indexfit.internal.likelihood.ResponseRange;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Each feature's ends, whether it has just two values, and whether it separates the responses. From one pass. */
public final class FeatureRanges implements Serializable {
    private static final long serialVersionUID = 1L;

    private final Ends all;
    /** For each bounded output: over the rows whose label is above its least possible value, and over those where it is below its greatest. */
    private final Ends[] aboveLeast;

    private final Ends[] belowGreatest;
    /** For each feature, whether it has a third value. */
    private final boolean[] many;

    private record Ends(double[] lows, double[] highs) implements Serializable {
        static Ends empty(int width) {
            Ends ends = new Ends(new double[width], new double[width]);
            Arrays.fill(ends.lows, Double.POSITIVE_INFINITY);
            Arrays.fill(ends.highs, Double.NEGATIVE_INFINITY);
            return ends;
        }

        void add(int k, double value) {
            lows[k] = value < lows[k] ? value : lows[k];
            highs[k] = value > highs[k] ? value : highs[k];
        }

        void merge(Ends later) {
            Arrays.setAll(lows, k -> Math.min(lows[k], later.lows[k]));
            Arrays.setAll(highs, k -> Math.max(highs[k], later.highs[k]));
        }

        /** Whether a value would be a third beside feature k's ends. */
        boolean isThird(int k, double value) {
            return lows[k] < highs[k] && value != lows[k] && value != highs[k] && Double.isFinite(value);
        }
    }

    private FeatureRanges(int width, int outputs) {
        all = Ends.empty(width);
        aboveLeast = Stream.generate(() -> Ends.empty(width)).limit(outputs).toArray(Ends[]::new);
        belowGreatest = Stream.generate(() -> Ends.empty(width)).limit(outputs).toArray(Ends[]::new);
        many = new boolean[width];
    }

    /** Over the rows of positive weight. */
    static Pass<FeatureRanges> pass(int width, Likelihood likelihood) {
        return new Sums(width, likelihood.range().bounded() ? likelihood.outputs() : List.of());
    }

    public double lowest(int k) {
        return all.lows[k];
    }

    public double highest(int k) {
        return all.highs[k];
    }

    public boolean hasTwoValues(int k) {
        return !many[k] && lowest(k) < highest(k);
    }

    /**
     * Whether the likelihood grows without end with feature k's coefficient: on one side of some value every response is
     * the least possible, and on the other the greatest. A side may be empty.
     */
    public boolean separates(int k) {
        return lowest(k) < highest(k)
                && IntStream.range(0, aboveLeast.length)
                        .anyMatch(o -> aboveLeast[o].highs[k] <= belowGreatest[o].lows[k]
                                || belowGreatest[o].highs[k] <= aboveLeast[o].lows[k]);
    }

    /** For a 0/1 feature that separates, whether its rows of 1 all have one response; else its rows of 0 do. */
    public boolean onesAgree(int k) {
        return IntStream.range(0, aboveLeast.length)
                .anyMatch(o -> aboveLeast[o].highs[k] < 1 || belowGreatest[o].highs[k] < 1);
    }

    private record Sums(int width, List<Output> outputs) implements Pass<FeatureRanges> {
        @Override
        public FeatureRanges start() {
            return new FeatureRanges(width, outputs.size());
        }

        @Override
        public void add(FeatureRanges ranges, Block block) {
            add(ranges.all, ranges.many, block, i -> true);
            for (int o = 0; o < outputs.size(); o++) {
                double[] y = outputs.get(o).labelled(block).y();
                ResponseRange range = outputs.get(o).likelihood().range();
                add(ranges.aboveLeast[o], new boolean[0], block, i -> y[i] > range.least());
                add(ranges.belowGreatest[o], new boolean[0], block, i -> y[i] < range.greatest());
            }
        }

        /** Adds the chosen rows, and marks third values in {@code many} unless that is empty. */
        private void add(Ends ends, boolean[] many, Block block, IntPredicate chosen) {
            int[] stored = new int[width];
            int rows = 0;
            double[] values = block.values();
            for (int i = 0; i < block.rows(); i++) {
                if (block.weight(i) > 0 && chosen.test(i)) {
                    rows++;
                    for (int at = block.start(i), end = block.start(i + 1); at < end; at++) {
                        int k = block.feature(i, at);
                        stored[k]++;
                        add(ends, many, k, values[at]);
                    }
                }
            }
            for (int k = 0; k < width; k++) {
                if (stored[k] < rows) {
                    add(ends, many, k, 0);
                }
            }
        }

        private static void add(Ends ends, boolean[] many, int k, double value) {
            if (k < many.length && !many[k]) {
                many[k] = ends.isThird(k, value);
            }
            ends.add(k, value);
        }

        @Override
        public void merge(FeatureRanges ranges, FeatureRanges later) {
            for (int k = 0; k < width; k++) {
                ranges.many[k] |= later.many[k];
                if (later.lowest(k) <= later.highest(k)) {
                    add(ranges.all, ranges.many, k, later.lowest(k));
                    add(ranges.all, ranges.many, k, later.highest(k));
                }
            }

            for (int o = 0; o < outputs.size(); o++) {
                ranges.aboveLeast[o].merge(later.aboveLeast[o]);
                ranges.belowGreatest[o].merge(later.belowGreatest[o]);
            }
        }
    }
}
