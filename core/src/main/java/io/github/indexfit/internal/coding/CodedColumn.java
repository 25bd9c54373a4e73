package io.github.indexfit.internal.coding;

import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.model.Imputation;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Where one column lies in a saved model's row, and among the coded features that the solver sees.
 *
 * @param first its first feature in a saved model's row
 * @param gapIndicator its gap indicator there; {@link #NONE} if it has none
 * @param slots the coded feature of a number, or of each level of a category; and then that of its gap indicator, if it
 *     has one. A level is {@link #NONE} if the others alone are coded
 */
public record CodedColumn(Column column, int first, int gapIndicator, int[] slots) implements Serializable {
    public static final int NONE = -1;

    public String name() {
        return column.name();
    }

    public boolean isCategory() {
        return column.kind() == Column.Kind.CATEGORY;
    }

    public boolean hasGapIndicator() {
        return gapIndicator != NONE;
    }

    /** A category's levels, with its gap last. There is a slot for each. */
    public List<String> levels() {
        return Stream.concat(column.levels().stream(), Stream.of(Imputation.MISSING))
                .limit(slots.length)
                .toList();
    }

    /** What a slot is called: the column, or column=level. */
    public String slotName(int slot) {
        return isCategory()
                ? name() + "=" + levels().get(slot)
                : slot == 0 ? name() : name() + "=" + Imputation.MISSING;
    }

    /** Its coded features, which are consecutive. */
    public int[] features() {
        int least = Integer.MAX_VALUE;
        int count = 0;
        for (int slot : slots) {
            if (slot != NONE) {
                least = Math.min(least, slot);
                count++;
            }
        }
        int[] features = new int[count];
        for (int k = 0; k < count; k++) {
            features[k] = least + k;
        }
        return features;
    }

    /** The coded features that tell two levels apart. */
    public int[] between(int level, int other) {
        return IntStream.of(slots[level], slots[other])
                .filter(slot -> slot != NONE)
                .toArray();
    }

    /** A slot's feature in a saved model's row; {@link #NONE} for a category's first level. */
    public int input(int slot) {
        if (hasGapIndicator() && slot == slots.length - 1) {
            return gapIndicator;
        }
        return !isCategory() ? first : slot == 0 ? NONE : first + slot - 1;
    }

    /** The coded feature whose weight a saved model subtracts from this column's others: that of the first level. */
    int baseline() {
        return isCategory() ? slots[0] : NONE;
    }
}
