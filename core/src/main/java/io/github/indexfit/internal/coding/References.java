package io.github.indexfit.internal.coding;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.model.Imputation;
import io.github.indexfit.internal.spec.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The level of each category that its effects are measured from. */
public record References(Map<String, Integer> levels) {
    /**
     * Reads the user's choices, each COL=LEVEL. Any other category gets its first level that has rows.
     *
     * @param shares the mean of each coded feature
     */
    public static References of(Coding coding, double[] shares, List<String> typed) {
        List<CodedColumn> categories =
                coding.columns().stream().filter(CodedColumn::isCategory).toList();
        Map<String, Integer> chosen = new HashMap<>();
        for (String text : typed) {
            CodedColumn column = named(categories, text);
            List<String> levels = new ArrayList<>(column.levels());
            if (coding.imputation() != null && !column.hasGapIndicator()) {
                // One fold of a cross-validation may lack the gaps that the table has.
                levels.add(Imputation.MISSING);
            }
            String level = text.substring(split(categories, text) + 1).strip();
            int found = Names.find(level, levels, "--reference: the column \"" + column.name() + "\" has no level");
            if (chosen.put(column.name(), found) != null) {
                throw new InvalidInputException(
                        "--reference names the column \"" + column.name() + "\" twice. Give it one level.");
            }
        }
        for (CodedColumn column : categories) {
            int[] slots = column.slots();
            int first = IntStream.range(0, slots.length)
                    .filter(s -> slots[s] == CodedColumn.NONE || shares[slots[s]] > 0)
                    .findFirst()
                    .orElse(0);
            chosen.compute(column.name(), (name, level) -> level != null && level < slots.length ? level : first);
        }
        return new References(Map.copyOf(chosen));
    }

    public int of(CodedColumn category) {
        return levels.getOrDefault(category.name(), 0);
    }

    /** The position of the = that ends the column's name, which may hold one of its own. */
    private static int split(List<CodedColumn> categories, String text) {
        return categories.stream()
                .filter(column -> text.startsWith(column.name() + "="))
                .mapToInt(column -> column.name().length())
                .max()
                .orElse(text.indexOf('='));
    }

    private static CodedColumn named(List<CodedColumn> categories, String text) {
        int split = split(categories, text);
        if (split < 0) {
            throw new InvalidInputException(
                    "--reference cannot be \"" + text + "\". Give a column and its level, as in region=north.");
        }
        if (categories.isEmpty()) {
            throw new InvalidInputException(
                    "--reference needs a categorical column, and there is none. Name a column of codes in --categorical.");
        }
        List<String> names = categories.stream().map(CodedColumn::name).toList();
        return categories.get(
                Names.find(text.substring(0, split).strip(), names, "--reference: there is no categorical column"));
    }
}
