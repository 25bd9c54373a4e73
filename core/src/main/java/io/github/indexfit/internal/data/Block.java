package io.github.indexfit.internal.data;

import java.io.Serializable;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive rows, in the file's own units. Arrays may be longer than needed, and are never written to by a pass.
 *
 * @param firstRow the number of the first row among all rows of the source, from 0
 * @param x the features, row-major; NaN marks a gap that is still to be imputed
 * @param weights each row's total weight, which is its own weight times its count; null when all are 1
 * @param offsets known terms of the linear predictor; null when all are 0
 * @param groups a key per row, equal within a group of dependent rows; null when rows are independent
 * @param lines each row's line in its file, from 1; null when that is the row's number plus 1
 * @param counts how many equal rows each stands for and shares its weight among, as whole numbers; null when all are 1
 */
public record Block(
        long firstRow,
        int rows,
        int width,
        double[] x,
        double[] y,
        double @Nullable [] weights,
        double @Nullable [] offsets,
        long @Nullable [] groups,
        long @Nullable [] lines,
        double @Nullable [] counts)
        implements Serializable {

    /** Just under 1 MB with the array's header, so that G1 does not round a block up to 2 MB. */
    private static final int DOUBLES = (1 << 17) - 8;

    /** Rows that each count once. */
    public Block(
            long firstRow,
            int rows,
            int width,
            double[] x,
            double[] y,
            double @Nullable [] weights,
            double @Nullable [] offsets,
            long @Nullable [] groups,
            long @Nullable [] lines) {
        this(firstRow, rows, width, x, y, weights, offsets, groups, lines, null);
    }

    /** Rows in a full block: about 1 MB. It depends on the width alone, so that every source cuts rows alike. */
    public static int capacity(int width) {
        return Math.max(4, Math.min(16_384, DOUBLES / Math.max(1, width)) & ~3);
    }

    /** Independent rows of equal weight. */
    public static Block of(long firstRow, int rows, int width, double[] x, double[] y) {
        return new Block(firstRow, rows, width, x, y, null, null, null, null);
    }

    public double weight(int i) {
        return weights == null ? 1 : weights[i];
    }

    /** How many equal rows share {@link #weight}. It means nothing where that is 0. */
    public double count(int i) {
        return counts == null ? 1 : counts[i];
    }

    public double offset(int i) {
        return offsets == null ? 0 : offsets[i];
    }

    public long line(int i) {
        return lines == null ? firstRow + i + 1 : lines[i];
    }

    /** The key by which a split assigns a row: its group, or else its own number. */
    public long unit(int i) {
        return groups == null ? firstRow + i : groups[i];
    }

    public Block withFeatures(double[] features, int newWidth) {
        return new Block(firstRow, rows, newWidth, features, y, weights, offsets, groups, lines, counts);
    }

    /** Only these features, which must be increasing. */
    public Block columns(int[] features) {
        if (features.length == width) {
            return this;
        }
        double[] kept = new double[rows * features.length];
        for (int i = 0; i < rows; i++) {
            for (int k = 0; k < features.length; k++) {
                kept[i * features.length + k] = x[i * width + features[k]];
            }
        }
        return withFeatures(kept, features.length);
    }

    public Block withLabels(double[] labels) {
        return new Block(firstRow, rows, width, x, labels, weights, offsets, groups, lines, counts);
    }

    public Block withWeights(double @Nullable [] newWeights) {
        return new Block(firstRow, rows, width, x, y, newWeights, offsets, groups, lines, counts);
    }

    public Block withOffsets(double[] newOffsets) {
        return new Block(firstRow, rows, width, x, y, weights, newOffsets, groups, lines, counts);
    }

    public Block withGroups(long[] newGroups) {
        return new Block(firstRow, rows, width, x, y, weights, offsets, newGroups, lines, counts);
    }

    /** The same rows, each standing for this many equal ones of the weight that each of its copies has now. */
    public Block withCounts(double[] newCounts) {
        double[] totals = new double[rows];
        for (int i = 0; i < rows; i++) {
            totals[i] = weight(i) > 0 ? weight(i) / count(i) * newCounts[i] : 0;
        }
        return new Block(firstRow, rows, width, x, y, totals, offsets, groups, lines, newCounts);
    }

    public Block withoutGroups() {
        return new Block(firstRow, rows, width, x, y, weights, offsets, null, lines, counts);
    }

    public Block numberedFrom(long newFirstRow) {
        return new Block(newFirstRow, rows, width, x, y, weights, offsets, groups, lines, counts);
    }

    /** A copy of the rows that pass a test. */
    public Block select(IntPredicate wanted) {
        int[] chosen = new int[rows];
        int count = 0;
        for (int i = 0; i < rows; i++) {
            if (wanted.test(i)) {
                chosen[count++] = i;
            }
        }
        return select(chosen, count, firstRow);
    }

    /** A copy of the first {@code count} rows listed in {@code chosen}, numbered from {@code newFirstRow}. */
    public Block select(int[] chosen, int count, long newFirstRow) {
        double[] features = new double[count * width];
        long[] chosenGroups = groups == null ? null : new long[count];
        long[] chosenLines = new long[count];
        for (int i = 0; i < count; i++) {
            System.arraycopy(x, chosen[i] * width, features, i * width, width);
            chosenLines[i] = line(chosen[i]);
            if (chosenGroups != null) {
                chosenGroups[i] = unit(chosen[i]);
            }
        }
        return new Block(
                newFirstRow,
                count,
                width,
                features,
                pick(y, chosen, count),
                weights == null ? null : pick(weights, chosen, count),
                offsets == null ? null : pick(offsets, chosen, count),
                chosenGroups,
                chosenLines,
                counts == null ? null : pick(counts, chosen, count));
    }

    private static double[] pick(double[] values, int[] chosen, int count) {
        double[] picked = new double[count];
        for (int i = 0; i < count; i++) {
            picked[i] = values[chosen[i]];
        }
        return picked;
    }
}
