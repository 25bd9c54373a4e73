package io.github.indexfit.internal.coding;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.MappedRows;
import io.github.indexfit.internal.data.RowBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Moves the features of a saved model's row to their coded slots. A category's first level has no feature there, and
 * is 1 less the others.
 *
 * @param slots the coded feature of each input, or {@link CodedColumn#NONE}
 * @param categories for each input, its category's position among the baselines, or {@link CodedColumn#NONE}
 * @param baselines the coded features of the first levels
 */
record CodedRows(int width, int[] slots, int[] categories, int[] baselines) implements MappedRows.Rewrite {
    static CodedRows of(Coding coding) {
        int[] slots = new int[coding.inputs()];
        int[] categories = new int[coding.inputs()];
        IntStream.Builder baselines = IntStream.builder();
        int count = 0;
        for (CodedColumn column : coding.columns()) {
            int category = column.baseline() == CodedColumn.NONE ? CodedColumn.NONE : count++;
            if (category != CodedColumn.NONE) {
                baselines.add(column.baseline());
            }
            for (int s = column.isCategory() ? 1 : 0; s < column.slots().length; s++) {
                slots[column.input(s)] = column.slots()[s];
                categories[column.input(s)] = category;
            }
        }
        return new CodedRows(
                coding.width(), slots, categories, baselines.build().toArray());
    }

    @Override
    public Block apply(Block filled) {
        RowBuffer coded = RowBuffer.like(filled, width);
        double[] values = filled.values();
        double[] left = new double[baselines.length];
        for (int i = 0; i < filled.rows(); i++) {
            Arrays.fill(left, 1);
            for (int at = filled.start(i), end = filled.start(i + 1); at < end; at++) {
                if (values[at] != 0) {
                    move(filled.feature(i, at), values[at], coded, left);
                }
            }
            for (int c = 0; c < left.length; c++) {
                coded.put(baselines[c], left[c]);
            }
            coded.endRow();
        }
        return coded.fill(filled);
    }

    private void move(int input, double value, RowBuffer coded, double[] left) {
        if (slots[input] != CodedColumn.NONE) {
            coded.put(slots[input], value);
        }
        if (categories[input] != CodedColumn.NONE) {
            left[categories[input]] -= value;
        }
    }
}
