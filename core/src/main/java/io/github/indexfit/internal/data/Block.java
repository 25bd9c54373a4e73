package io.github.indexfit.internal.data;

import io.github.indexfit.kernels.Kernels;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive rows, in the file's own units. Arrays may be longer than needed, and are never written to by a pass.
 *
 * @param firstRow the number of the first row among all rows of the source, from 0
 * @param values the features: row-major, or those that the pattern lists. NaN marks a gap that is still to be imputed
 * @param weights each row's total weight, which is its own weight times its count; null when all are 1
 * @param offsets known terms of the linear predictor; null when all are 0
 * @param groups a key per row, equal within a group of dependent rows; null when rows are independent
 * @param lines each row's line in its file, from 1; null when that is the row's number plus 1
 * @param counts how many equal rows each stands for and shares its weight among, as whole numbers; null when all are 1
 * @param pattern where the values lie if they are stored sparsely; else null
 * @param otherLabels a column for each response after the first
 */
public record Block(
        long firstRow,
        int rows,
        int width,
        double[] values,
        double[] y,
        double @Nullable [] weights,
        double @Nullable [] offsets,
        long @Nullable [] groups,
        long @Nullable [] lines,
        double @Nullable [] counts,
        @Nullable SparsePattern pattern,
        double[][] otherLabels)
        implements Serializable {

    /** Just under 1 MB with the array's header, so that G1 does not round a block up to 2 MB. */
    private static final int DOUBLES = (1 << 17) - 8;

    private static final double[][] ONE_RESPONSE = {};

    /** A function of one feature's value. */
    @FunctionalInterface
    public interface FeatureMap {
        double apply(int feature, double value);
    }

    /** Dense rows. */
    public Block(
            long firstRow,
            int rows,
            int width,
            double[] x,
            double[] y,
            double @Nullable [] weights,
            double @Nullable [] offsets,
            long @Nullable [] groups,
            long @Nullable [] lines,
            double @Nullable [] counts) {
        this(firstRow, rows, width, x, y, weights, offsets, groups, lines, counts, null, ONE_RESPONSE);
    }

    /** Dense rows that each count once. */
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

    /** Rows in a full dense block: about 1 MB. It depends on the width alone, so that every source cuts rows alike. */
    public static int capacity(int width) {
        return Math.max(4, Math.min(16_384, DOUBLES / Math.max(1, width)) & ~3);
    }

    /** Independent rows of equal weight. */
    public static Block of(long firstRow, int rows, int width, double[] x, double[] y) {
        return new Block(firstRow, rows, width, x, y, null, null, null, null);
    }

    public boolean isSparse() {
        return pattern != null;
    }

    /** The row-major features of a dense block. Code that may meet a sparse one reads it in another way. */
    public double[] x() {
        if (pattern != null) {
            throw new IllegalStateException("The block is stored sparsely");
        }
        return values;
    }

    /** The position of row i's first stored value. Its last is before the next row's start. */
    public int start(int i) {
        return pattern == null ? i * width : pattern.starts()[i];
    }

    /** The feature of one of row i's stored values. */
    public int feature(int i, int position) {
        return pattern == null ? position - i * width : pattern.features()[position];
    }

    /** One entry of the matrix, in either storage. */
    public double value(int i, int feature) {
        return pattern == null ? values[i * width + feature] : SparseBlocks.value(this, pattern, i, feature);
    }

    /** Row i's level in a category of the file's layout that starts at this feature; −1 for a gap. */
    public int level(int i, int first, int levels) {
        int found = pattern == null
                ? start(i) + first
                : Arrays.binarySearch(pattern.features(), start(i), start(i + 1), first);
        for (int at = found >= 0 ? found : -found - 1; at < start(i + 1) && feature(i, at) < first + levels - 1; at++) {
            if (values[at] != 0) {
                return Double.isNaN(values[at]) ? -1 : feature(i, at) - first + 1;
            }
        }
        return 0;
    }

    /** The same rows with every value stored. {@link DenseRows} bounds the memory that this takes. */
    public Block dense() {
        return pattern == null
                ? this
                : SparseBlocks.dense(this, pattern, IntStream.range(0, width).toArray());
    }

    /** A copy with a function applied to every entry of the matrix, in the same storage. */
    public Block mapped(FeatureMap map) {
        if (pattern != null) {
            return SparseBlocks.mapped(this, pattern, map);
        }
        double[] x = new double[rows * width];
        for (int i = 0; i < rows; i++) {
            for (int k = 0; k < width; k++) {
                x[i * width + k] = map.apply(k, values[i * width + k]);
            }
        }
        return withFeatures(x, width);
    }

    /** Each row's |x|². */
    public double[] squaredLengths() {
        if (pattern != null) {
            return SparseBlocks.squaredLengths(this, pattern);
        }
        return IntStream.range(0, rows)
                .mapToDouble(i -> Kernels.get().dot(values, i * width, values, i * width, width))
                .toArray();
    }

    /** The stored values of a sparse block, less this shift. */
    public Block lessShift(double[] shift) {
        return withFeatures(values, width, Objects.requireNonNull(pattern).withShift(shift));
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
        return withFeatures(features, newWidth, null);
    }

    public Block withFeatures(double[] newValues, int newWidth, @Nullable SparsePattern newPattern) {
        return new Block(
                firstRow,
                rows,
                newWidth,
                newValues,
                y,
                weights,
                offsets,
                groups,
                lines,
                counts,
                newPattern,
                otherLabels);
    }

    /** Only these features, which must be increasing. */
    public Block columns(int[] features) {
        if (features.length == width) {
            return this;
        }
        if (pattern != null) {
            return SparseBlocks.columns(this, pattern, features);
        }
        double[] kept = new double[rows * features.length];
        for (int i = 0; i < rows; i++) {
            for (int k = 0; k < features.length; k++) {
                kept[i * features.length + k] = values[i * width + features[k]];
            }
        }
        return withFeatures(kept, features.length);
    }

    /** With these labels as the only response. */
    public Block withLabels(double[] labels) {
        return new Block(
                firstRow, rows, width, values, labels, weights, offsets, groups, lines, counts, pattern, ONE_RESPONSE);
    }

    public Block withOtherLabels(double[][] columns) {
        return new Block(firstRow, rows, width, values, y, weights, offsets, groups, lines, counts, pattern, columns);
    }

    /** The labels of response k, counted from 0. */
    public double[] labels(int k) {
        return k == 0 ? y : otherLabels[k - 1];
    }

    public Block withWeights(double @Nullable [] newWeights) {
        return new Block(
                firstRow, rows, width, values, y, newWeights, offsets, groups, lines, counts, pattern, otherLabels);
    }

    public Block withOffsets(double[] newOffsets) {
        return new Block(
                firstRow, rows, width, values, y, weights, newOffsets, groups, lines, counts, pattern, otherLabels);
    }

    public Block withGroups(long[] newGroups) {
        return new Block(
                firstRow, rows, width, values, y, weights, offsets, newGroups, lines, counts, pattern, otherLabels);
    }

    /** The same rows, each standing for this many equal ones of the weight that each of its copies has now. */
    public Block withCounts(double[] newCounts) {
        double[] totals = new double[rows];
        for (int i = 0; i < rows; i++) {
            totals[i] = weight(i) > 0 ? weight(i) / count(i) * newCounts[i] : 0;
        }
        return new Block(
                firstRow, rows, width, values, y, totals, offsets, groups, lines, newCounts, pattern, otherLabels);
    }

    public Block withoutGroups() {
        return new Block(firstRow, rows, width, values, y, weights, offsets, null, lines, counts, pattern, otherLabels);
    }

    public Block numberedFrom(long newFirstRow) {
        return new Block(
                newFirstRow, rows, width, values, y, weights, offsets, groups, lines, counts, pattern, otherLabels);
    }

    /** A copy of consecutive rows. */
    public Block slice(int from, int count) {
        return select(IntStream.range(from, from + count).toArray(), count, firstRow + from);
    }

    /** The rows of positive weight: this block, or else a copy. */
    public Block present() {
        return weights == null || Arrays.stream(weights, 0, rows).allMatch(weight -> weight > 0)
                ? this
                : select(i -> weight(i) > 0);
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
        double[] features = new double[pattern == null ? count * width : 0];
        long[] chosenGroups = groups == null ? null : new long[count];
        long[] chosenLines = new long[count];
        for (int i = 0; i < count; i++) {
            if (pattern == null) {
                System.arraycopy(values, chosen[i] * width, features, i * width, width);
            }
            chosenLines[i] = line(chosen[i]);
            if (chosenGroups != null) {
                chosenGroups[i] = unit(chosen[i]);
            }
        }
        Block selected = new Block(
                newFirstRow,
                count,
                width,
                features,
                pick(y, chosen, count),
                weights == null ? null : pick(weights, chosen, count),
                offsets == null ? null : pick(offsets, chosen, count),
                chosenGroups,
                chosenLines,
                counts == null ? null : pick(counts, chosen, count),
                null,
                pickOthers(chosen, count));
        return pattern == null ? selected : SparseBlocks.selected(this, pattern, chosen, selected);
    }

    private double[][] pickOthers(int[] chosen, int count) {
        double[][] picked = otherLabels.clone();
        for (int k = 0; k < picked.length; k++) {
            picked[k] = pick(picked[k], chosen, count);
        }
        return picked;
    }

    /** A copy of consecutive rows of the other responses. */
    public double[][] otherLabels(int from, int count) {
        double[][] copied = otherLabels.length == 0 ? ONE_RESPONSE : otherLabels.clone();
        for (int k = 0; k < copied.length; k++) {
            copied[k] = Arrays.copyOfRange(copied[k], from, from + count);
        }
        return copied;
    }

    private static double[] pick(double[] values, int[] chosen, int count) {
        double[] picked = new double[count];
        for (int i = 0; i < count; i++) {
            picked[i] = values[chosen[i]];
        }
        return picked;
    }
}
