package io.github.indexfit.internal.convert;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.BlockStore;
import io.github.indexfit.internal.data.Counts;
import io.github.indexfit.internal.data.Trials;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Turns a caller's arrays into blocks, with checks whose messages use the caller's own subscripts. */
public final class ArrayBlocks {
    private ArrayBlocks() {}

    /** A copy of as many rows from row {@code from} as one block holds, with labels of 0. */
    public static Block block(double[][] x, int from, int width) {
        int rows = Math.min(Block.capacity(width), x.length - from);
        double[] flat = new double[rows * width];
        for (int i = 0; i < rows; i++) {
            double[] row = x[from + i];
            if (row.length != width) {
                throw new InvalidInputException("x[" + (from + i) + "] has " + row.length + " values, but " + width
                        + " are needed: one for each feature.");
            }
            System.arraycopy(row, 0, flat, i * width, width);
        }
        return Block.of(from, rows, width, flat, new double[rows]);
    }

    /** Refuses an infinite feature, and a NaN unless gaps are allowed. */
    public static void checkFeatures(Block block, boolean gapsAllowed) {
        double[] x = block.x();
        for (int at = 0; at < block.rows() * block.width(); at++) {
            if (!Double.isFinite(x[at]) && !(gapsAllowed && Double.isNaN(x[at]))) {
                throw notFinite(
                        "x[" + (block.firstRow() + at / block.width()) + "][" + at % block.width() + "]", x[at]);
            }
        }
    }

    /** A copy of a column that has one finite value for each row. */
    public static double[] finiteColumn(String name, double[] values, long rows) {
        checkLength(name, values.length, rows);
        double[] copy = values.clone();
        for (int i = 0; i < copy.length; i++) {
            if (!Double.isFinite(copy[i])) {
                throw notFinite(name + "[" + i + "]", copy[i]);
            }
        }
        return copy;
    }

    /** A copy of a column of counts. */
    public static double[] counts(String name, double[] values, long rows) {
        double[] copy = finiteColumn(name, values, rows);
        for (int i = 0; i < copy.length; i++) {
            if (!Counts.isCount(copy[i])) {
                throw new InvalidInputException(name + "[" + i + "] is " + copy[i] + ", but " + Counts.RULE);
            }
        }
        if (Arrays.stream(copy).allMatch(count -> count == 0)) {
            throw new InvalidInputException(
                    "All " + name + " are 0, which leaves no row. Give some rows a positive count.");
        }
        return copy;
    }

    public static void checkLength(String name, int length, long rows) {
        if (length != rows) {
            throw new InvalidInputException(
                    name + " has " + length + " values, but there are " + rows + " rows. Give one for each row.");
        }
    }

    /** The part of a column that belongs to a block's rows. */
    public static double[] slice(double[] column, Block block) {
        return Arrays.copyOfRange(column, (int) block.firstRow(), (int) block.firstRow() + block.rows());
    }

    /** The block with its part of a column of weights, which each of a counted row's copies has. */
    public static Block withWeights(Block block, double[] weights) {
        double[] totals = slice(weights, block);
        Arrays.setAll(totals, i -> totals[i] * block.count(i));
        return block.withWeights(totals);
    }

    /** The block with proportions as its labels, and its part of a column of trials as its weights. */
    public static Block withTrials(Block block, Trials coding, double[] trials) {
        double[] proportions = slice(trials, block);
        for (int i = 0; i < proportions.length; i++) {
            try {
                proportions[i] = coding.proportion(block.y()[i], proportions[i]);
            } catch (InvalidInputException e) {
                throw new InvalidInputException("y[" + (block.firstRow() + i) + "]: " + e.getMessage());
            }
        }
        return withWeights(block, trials).withLabels(proportions);
    }

    public static boolean hasFractionalLabels(BlockStore store) {
        return IntStream.range(0, store.blockCount())
                .mapToObj(store::block)
                .anyMatch(block -> Arrays.stream(block.y(), 0, block.rows()).anyMatch(y -> y != Math.rint(y)));
    }

    /** The block with its part of one more response. */
    public static Block withOtherLabels(Block block, double[] labels) {
        return block.withOtherLabels(
                Stream.concat(Arrays.stream(block.otherLabels()), Stream.<double[]>of(slice(labels, block)))
                        .toArray(double[][]::new));
    }

    /** The block with its part of a column of offsets. */
    public static Block withOffsets(Block block, double[] offsets) {
        return block.withOffsets(slice(offsets, block));
    }

    /** The block with its part of a column of group keys. */
    public static Block withGroups(Block block, long[] groups) {
        int from = (int) block.firstRow();
        return block.withGroups(Arrays.copyOfRange(groups, from, from + block.rows()));
    }

    private static InvalidInputException notFinite(String place, double value) {
        return new InvalidInputException(
                place + " is " + value + ", but a finite number is needed. Fill in the value or remove the row.");
    }
}
