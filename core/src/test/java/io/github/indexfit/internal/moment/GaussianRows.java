package io.github.indexfit.internal.moment;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.BlockStore;
import io.github.indexfit.internal.data.LocalRows;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.Workers;
import io.github.indexfit.internal.linalg.Dense;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;

/** Standard Gaussian rows with planted labels. */
public record GaussianRows(double[][] x, double[] y) {

    public static GaussianRows draw(int n, int d, SplittableRandom random, ToDoubleFunction<double[]> label) {
        double[][] x = new double[n][];
        Arrays.setAll(x, i -> Dense.gaussian(d, random));
        return new GaussianRows(x, Arrays.stream(x).mapToDouble(label).toArray());
    }

    public Rows rows() {
        return rows(1);
    }

    /** In blocks of a prime number of rows, so that every chunk has a tail. */
    public Rows rows(int threads) {
        int d = x[0].length;
        List<Block> blocks = new ArrayList<>();
        for (int from = 0; from < y.length; from += 701) {
            int to = Math.min(y.length, from + 701);
            double[] flat =
                    Arrays.stream(x, from, to).flatMapToDouble(Arrays::stream).toArray();
            blocks.add(Block.of(from, to - from, d, flat, Arrays.copyOfRange(y, from, to)));
        }
        return new LocalRows(BlockStore.inMemory(blocks, d), Workers.of(threads));
    }
}
