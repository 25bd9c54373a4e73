package io.github.indexfit.io.internal.table;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.TableBuilder;
import io.github.indexfit.internal.lag.Lags;
import io.github.indexfit.io.internal.cells.CellWords;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** Gives the rows of a series their lags as they stream by. A row that lacks some cannot be scored. */
final class LaggedBatches implements Consumer<Batch> {
    private final Lags lags;
    private final Lags.Window window;
    private final boolean imputes;
    private final Consumer<Batch> consumer;
    private final int width;
    private long lacking;

    LaggedBatches(Lags lags, boolean imputes, Consumer<Batch> consumer) {
        this.lags = lags;
        this.imputes = imputes;
        this.consumer = consumer;
        window = lags.window();
        width = TableBuilder.width(lags.lagged());
    }

    /** Wider rows go on in smaller batches. */
    @Override
    public void accept(Batch batch) {
        int rows = batch.block().rows();
        for (int from = 0; from < Math.max(1, rows); from += Block.capacity(width)) {
            int count = Math.min(Block.capacity(width), rows - from);
            Block part = batch.block().slice(from, count);
            double[] x = new double[count * width];
            boolean[] scorable = new boolean[count];
            for (int i = 0; i < count; i++) {
                if (batch.scorable()[from + i]) {
                    scorable[i] = fill(part, i, x);
                    lacking += scorable[i] ? 0 : 1;
                } else {
                    window.clear();
                }
            }
            consumer.accept(new Batch(
                    part.withFeatures(x, width),
                    scorable,
                    batch.copiedNames(),
                    Arrays.copyOfRange(batch.copied(), from, from + count)));
        }
    }

    /** Writes row i with its lags, if it has them all. */
    private boolean fill(Block part, int i, double[] x) {
        if (!window.add(part, i)) {
            return false;
        }
        double[] features = window.features();
        boolean whole = imputes || Arrays.stream(features).noneMatch(Double::isNaN);
        if (whole) {
            System.arraycopy(features, 0, x, i * width, width);
        }
        return whole;
    }

    void finish(List<String> notes) {
        if (lacking > 0) {
            notes.add("No prediction for " + CellWords.count(lacking, "row") + " without "
                    + CellWords.count(lags.depth(), "whole row") + " just before, which the lags need.");
        }
    }
}
