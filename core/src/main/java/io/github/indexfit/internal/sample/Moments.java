package io.github.indexfit.internal.sample;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Memory;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.SumPass;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.kernels.Kernels;

/** Unweighted means over rows of x and x xᵀ, plain or times the label. */
public final class Moments {
    private Moments() {}

    /** mean y x. */
    public static double[] first(Rows rows) {
        return Dense.scaled(rows.run(new First(rows.width())), 1.0 / (double) rows.count());
    }

    /** mean y x xᵀ, row-major. */
    public static double[] second(Rows rows) {
        return gram(rows, true);
    }

    /** mean x xᵀ, row-major. */
    public static double[] covariance(Rows rows) {
        return gram(rows, false);
    }

    private static double[] gram(Rows rows, boolean labelled) {
        int width = rows.width();
        Memory.require(Memory.partials(), (double) width * width, "A fit with this many features", "Use --sparse");
        double[] sums = rows.run(new Second(width, labelled));
        return Dense.symmetrised(Dense.scaled(sums, 1.0 / (double) rows.count()), width);
    }

    private record First(int width) implements SumPass {
        @Override
        public double[] start() {
            return new double[width];
        }

        @Override
        public void add(double[] sums, Block block) {
            Kernels.get().accumulate(block.x(), 0, block.rows(), width, block.y(), sums);
        }
    }

    private record Second(int width, boolean labelled) implements SumPass {
        @Override
        public double[] start() {
            return new double[width * width];
        }

        @Override
        public void add(double[] sums, Block block) {
            Kernels.get().gram(block.x(), 0, block.rows(), width, labelled ? block.y() : null, sums);
        }
    }
}
