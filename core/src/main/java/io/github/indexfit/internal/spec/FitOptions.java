package io.github.indexfit.internal.spec;

import io.github.indexfit.Family;
import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.expression.Expression;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The immutable options of a fit. {@code with} checks one value at once; {@link #checked} checks them together. */
public final class FitOptions {
    private final Map<Option, String> values;
    private final List<String> linear;
    private final boolean @Nullable [][] mask;
    private final boolean imputes;
    private final Progress progress;

    private FitOptions(
            Map<Option, String> values,
            List<String> linear,
            boolean @Nullable [][] mask,
            boolean imputes,
            Progress progress) {
        this.imputes = imputes;
        this.values = values;
        this.linear = linear;
        this.mask = mask;
        this.progress = progress;
    }

    public static FitOptions defaults() {
        return new FitOptions(new EnumMap<>(Option.class), List.of(), null, false, Progress.SILENT);
    }

    /** Sets an option from its text, or from any value whose text is one that it takes. */
    public FitOptions with(Option option, Object value) {
        Map<Option, String> changed = new EnumMap<>(values);
        changed.put(option, option.check(value.toString()));
        changed.remove(option, option.fallback());
        return new FitOptions(changed, linear, mask, imputes, progress);
    }

    /** Columns that enter through a separate linear part, and through no index. */
    public FitOptions withLinear(List<String> columns) {
        return new FitOptions(values, List.copyOf(columns), mask, imputes, progress);
    }

    /** A row for each neuron and a column for each feature, true where a weight is free. */
    public FitOptions withMask(boolean[][] rows) {
        if (rows.length == 0) {
            throw new InvalidInputException("--mask has no rows. Give one row of 0s and 1s for each neuron.");
        }
        boolean[][] copy = new boolean[rows.length][];
        for (int j = 0; j < rows.length; j++) {
            copy[j] = rows[j].clone();
            boolean any = false;
            for (boolean free : copy[j]) {
                any |= free;
            }
            if (!any) {
                throw new InvalidInputException("--mask: row " + (j + 1)
                        + " has no 1, so its neuron would have no input. Remove the row, or set an entry to 1.");
            }
        }
        return new FitOptions(values, linear, copy, imputes, progress);
    }

    /** Keeps fills in the model even if the fitted rows have no gap, so that later rows may have some. */
    public FitOptions withImputation(boolean keepFills) {
        return new FitOptions(values, linear, mask, keepFills, progress);
    }

    public boolean imputes() {
        return imputes;
    }

    public FitOptions withProgress(Progress listener) {
        return new FitOptions(values, linear, mask, imputes, listener);
    }

    /** These options, once none of them is seen to conflict with another. */
    public FitOptions checked() {
        Conflicts.check(this);
        return this;
    }

    /** Whether an option differs from its default. */
    public boolean has(Option option) {
        return values.containsKey(option);
    }

    public String text(Option option) {
        return values.getOrDefault(option, option.fallback());
    }

    /** The value of an option that is true or false. */
    public boolean is(Option option) {
        return text(option).equals("true");
    }

    public ModelKind kind() {
        return ModelKind.valueOf(text(Option.MODEL).toUpperCase(Locale.ROOT));
    }

    public Family family() {
        return Family.valueOf(text(Option.FAMILY).toUpperCase(Locale.ROOT));
    }

    public boolean paper() {
        return has(Option.METHOD);
    }

    /** The given link or activation; null when it is learned. */
    public @Nullable Expression link() {
        if (!has(Option.LINK)) {
            return kind() == ModelKind.NETWORK ? Expression.parse("relu") : null;
        }
        return monotone() || text(Option.LINK).equals("learn") ? null : Expression.parse(text(Option.LINK));
    }

    public boolean monotone() {
        return text(Option.LINK).equals("monotone");
    }

    /** The number of indices or neurons; 0 when it is chosen from the data. */
    public int terms() {
        return has(Option.TERMS) ? Integer.parseInt(text(Option.TERMS)) : 0;
    }

    public boolean keepsAll() {
        return text(Option.KEEP).equals("all");
    }

    /** The number of neuron weights that survive pruning; 0 for auto and for all. */
    public int keep() {
        return has(Option.KEEP) && !keepsAll() ? Integer.parseInt(text(Option.KEEP)) : 0;
    }

    public long seed() {
        return Long.parseLong(text(Option.SEED));
    }

    /** 0 stands for one thread on each core. */
    public int threads() {
        return has(Option.THREADS) ? Integer.parseInt(text(Option.THREADS)) : 0;
    }

    public double momentum() {
        return Double.parseDouble(text(Option.MOMENTUM));
    }

    public List<String> linear() {
        return linear;
    }

    public boolean @Nullable [][] mask() {
        return mask;
    }

    public Progress progress() {
        return progress;
    }

    /** The options that can change the model and differ from their defaults, by name. */
    public Map<String, String> describe() {
        Map<String, String> named = new LinkedHashMap<>();
        for (Map.Entry<Option, String> entry : values.entrySet()) {
            if (entry.getKey() != Option.THREADS && !entry.getValue().equals("learn")) {
                named.put(entry.getKey().key(), entry.getValue());
            }
        }
        if (!linear.isEmpty()) {
            named.put("linear", linear.stream().map(FitOptions::quoted).collect(Collectors.joining(",")));
        }
        if (imputes) {
            named.put("missing", "impute");
        }
        if (mask != null) {
            named.put("mask", "given");
        }
        return Collections.unmodifiableMap(named);
    }

    /** As the command line takes a name in a list. */
    private static String quoted(String name) {
        return name.contains(",") || name.startsWith("\"") ? '"' + name.replace("\"", "\"\"") + '"' : name;
    }
}
