package io.github.indexfit.internal.inference;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Pass;
import io.github.indexfit.internal.likelihood.Likelihood;
import io.github.indexfit.internal.likelihood.Output;
import io.github.indexfit.internal.likelihood.ResponseRange;
import io.github.indexfit.internal.sample.ColumnStatistics;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Each feature's ends, whether it has just two values, and whether it separates the responses. From the survey and one pass. */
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

        /** Whether a value is a third beside feature k's ends. */
        boolean isThird(int k, double value) {
            return lows[k] < value && value < highs[k];
        }
    }

    private FeatureRanges(Ends all, int outputs) {
        this.all = all;
        int width = all.lows.length;
        aboveLeast = Stream.generate(() -> Ends.empty(width)).limit(outputs).toArray(Ends[]::new);
        belowGreatest = Stream.generate(() -> Ends.empty(width)).limit(outputs).toArray(Ends[]::new);
        many = new boolean[width];
    }

    /** Over the rows of positive weight, which the survey describes. */
    static Pass<FeatureRanges> pass(ColumnStatistics survey, Likelihood likelihood) {
        Ends all = Ends.empty(survey.width());
        Arrays.setAll(all.lows, survey::lowest);
        Arrays.setAll(all.highs, survey::highest);
        return new Sums(all, likelihood.range().bounded() ? likelihood.outputs() : List.of());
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
        return lowest(k) < highest(k) && isSplit(k);
    }

    private boolean isSplit(int k) {
        for (int o = 0; o < aboveLeast.length; o++) {
            if (aboveLeast[o].highs[k] <= belowGreatest[o].lows[k]
                    || belowGreatest[o].highs[k] <= aboveLeast[o].lows[k]) {
                return true;
            }
        }
        return false;
    }

    /** For a 0/1 feature that separates, whether its rows of 1 all have one response; else its rows of 0 do. */
    public boolean onesAgree(int k) {
        return IntStream.range(0, aboveLeast.length)
                .anyMatch(o -> aboveLeast[o].highs[k] < 1 || belowGreatest[o].highs[k] < 1);
    }

    private record Sums(Ends all, List<Output> outputs) implements Pass<FeatureRanges> {
        /** A dense column is read this many rows at a time, until no further row could change what is known of it. */
        private static final int STRETCH = 64;

        @Override
        public FeatureRanges start() {
            return new FeatureRanges(all, outputs.size());
        }

        @Override
        public void add(FeatureRanges ranges, Block whole) {
            Block block = whole.present();
            List<Visitor> visitors = new ArrayList<>();
            visitors.add(new Visitor(i -> true, (k, value) -> ranges.many[k] |= all.isThird(k, value)));
            for (int o = 0; o < outputs.size(); o++) {
                double[] y = outputs.get(o).labelled(block).y();
                ResponseRange range = outputs.get(o).likelihood().range();
                visitors.add(new Visitor(i -> y[i] > range.least(), ranges.aboveLeast[o]::add));
                visitors.add(new Visitor(i -> y[i] < range.greatest(), ranges.belowGreatest[o]::add));
            }
            if (block.isSparse()) {
                visitors.forEach(visitor -> visitor.visitStored(block));
                return;
            }
            for (int from = 0; from < block.rows(); from += STRETCH) {
                for (int k = 0; k < block.width(); k++) {
                    for (int v = 0; v < visitors.size() && (!ranges.many[k] || ranges.isSplit(k)); v++) {
                        visitors.get(v).visitColumn(block, k, from, Math.min(block.rows(), from + STRETCH));
                    }
                }
            }
        }

        @Override
        public void merge(FeatureRanges ranges, FeatureRanges later) {
            for (int k = 0; k < later.many.length; k++) {
                ranges.many[k] |= later.many[k];
            }
            for (int o = 0; o < outputs.size(); o++) {
                ranges.aboveLeast[o].merge(later.aboveLeast[o]);
                ranges.belowGreatest[o].merge(later.belowGreatest[o]);
            }
        }
    }

    private interface Values {
        void add(int feature, double value);
    }

    /** Hands on the values of some rows. */
    private record Visitor(IntPredicate chosen, Values values) {
        void visitColumn(Block block, int k, int from, int end) {
            for (int i = from; i < end; i++) {
                if (chosen.test(i)) {
                    values.add(k, block.value(i, k));
                }
            }
        }

        /** A feature's zeros are handed on once. */
        void visitStored(Block block) {
            int[] stored = new int[block.width()];
            int rows = 0;
            for (int i = 0; i < block.rows(); i++) {
                if (chosen.test(i)) {
                    rows++;
                    for (int at = block.start(i); at < block.start(i + 1); at++) {
                        stored[block.feature(i, at)]++;
                        values.add(block.feature(i, at), block.values()[at]);
                    }
                }
            }
            for (int k = 0; k < stored.length; k++) {
                if (stored[k] < rows) {
                    values.add(k, 0);
                }
            }
        }
    }
}
