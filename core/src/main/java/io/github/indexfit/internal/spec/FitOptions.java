package io.github.indexfit.internal.spec;

import io.github.indexfit.Family;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.expression.Expression;
import io.github.indexfit.internal.likelihood.Likelihood;
import io.github.indexfit.internal.likelihood.Likelihoods;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The immutable options of a fit. {@code with} checks one value at once; {@link #checked} checks them together. */
public final class FitOptions {
    /** The checked value of each option that differs from its default. */
    private final Map<Option, Object> values;

    private final Progress progress;

    private final @Nullable Trace trace;

    private FitOptions(Map<Option, Object> values, Progress progress, @Nullable Trace trace) {
        this.trace = trace;
        this.values = values;
        this.progress = progress;
    }

    public static FitOptions defaults() {
        return new FitOptions(new EnumMap<>(Option.class), Progress.SILENT, null);
    }

    /** Sets an option from a list of columns, a mask, or any value whose text is one that the option takes. */
    public FitOptions with(Option option, Object value) {
        Object checked = option.check(value);
        Map<Option, Object> changed = new EnumMap<>(values);
        if (checked.equals(option.defaultText()) || checked.equals(List.of())) {
            changed.remove(option);
        } else {
            changed.put(option, checked);
        }
        return new FitOptions(changed, progress, trace);
    }

    /** Sets one column's entry of {@link Option#REFERENCE}, and keeps the others. */
    public FitOptions withReference(String column, String level) {
        List<String> references = new ArrayList<>(columns(Option.REFERENCE));
        references.removeIf(reference -> reference.startsWith(column + "="));
        references.add(column + "=" + Objects.requireNonNull(level));
        return with(Option.REFERENCE, references);
    }

    /** Rows with lags share values, so their folds are runs of rows, unless groups keep each series together. */
    public FitOptions forRowsOf(Schema schema) {
        return schema.hasLags() && schema.group() == null ? with(Option.CONTIGUOUS, true) : this;
    }

    public FitOptions withProgress(Progress listener) {
        return new FitOptions(values, listener, trace);
    }

    public FitOptions withTrace(Trace listener) {
        return new FitOptions(values, progress, listener);
    }

    public @Nullable Trace trace() {
        return trace;
    }

    /** The weights that a published descent starts from, if they were given. Not a copy. */
    public double @Nullable [][] start() {
        return values.get(Option.START) instanceof double[][] given ? given : null;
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
        Object value = values.get(option);
        return value == null ? option.defaultText() : option.type().text(value);
    }

    /** The value of an option that is true or false. */
    public boolean is(Option option) {
        return text(option).equals("true");
    }

    /** The value of an integer option; 0 when it is a word such as auto. */
    public int integer(Option option) {
        return option.type().words().contains(text(option)) ? 0 : Integer.parseInt(text(option));
    }

    public double number(Option option) {
        return Double.parseDouble(text(option));
    }

    public List<String> columns(Option option) {
        return ValueType.columns(values.getOrDefault(option, List.of()));
    }

    public ModelKind kind() {
        return ModelKind.valueOf(text(Option.MODEL).toUpperCase(Locale.ROOT));
    }

    public Family family() {
        return Family.valueOf(text(Option.FAMILY).toUpperCase(Locale.ROOT));
    }

    /** The family's likelihood for a table, with the options that are its parameters. */
    public Likelihood likelihood(Schema schema) {
        return Likelihoods.restored(
                family(),
                schema,
                Arrays.stream(Option.values())
                        .filter(this::isFamilyParameter)
                        .mapToDouble(this::number)
                        .toArray());
    }

    boolean isFamilyParameter(Option option) {
        return Likelihoods.takes(family(), option.key());
    }

    public boolean paper() {
        return has(Option.METHOD);
    }

    /** The given link or activation; null when it is learned. */
    public @Nullable Expression link() {
        if (!has(Option.LINK)) {
            return kind() == ModelKind.NETWORK ? Expression.parse("relu") : null;
        }
        return Option.LINK.type().words().contains(text(Option.LINK)) ? null : Expression.parse(text(Option.LINK));
    }

    public boolean monotone() {
        return text(Option.LINK).equals("monotone");
    }

    /** Whether one link takes all the indices together. */
    public boolean joint() {
        return text(Option.LINK).equals("joint");
    }

    public boolean learnsTransforms() {
        return has(Option.TRANSFORM) ? text(Option.TRANSFORM).equals("learn") : kind() == ModelKind.AUTO;
    }

    /** The number of indices or neurons; 0 when it is chosen from the data. */
    public int terms() {
        return integer(Option.TERMS);
    }

    public boolean keepsAll() {
        return text(Option.KEEP).equals("all");
    }

    /** The number of neuron weights that survive pruning; 0 for auto and for all. */
    public int keep() {
        return integer(Option.KEEP);
    }

    /** The sizes of the grid's axes; empty if there is none. */
    public int[] shape() {
        return has(Option.SHAPE)
                ? Pattern.compile("x")
                        .splitAsStream(text(Option.SHAPE))
                        .mapToInt(Integer::parseInt)
                        .toArray()
                : new int[0];
    }

    /** With no sizes, there is no grid. */
    public FitOptions withShape(int... sizes) {
        if (sizes.length > 0) {
            return with(
                    Option.SHAPE, Arrays.stream(sizes).mapToObj(String::valueOf).collect(Collectors.joining("x")));
        }
        Map<Option, Object> changed = new EnumMap<>(values);
        changed.remove(Option.SHAPE);
        return new FitOptions(changed, progress, trace);
    }

    public long seed() {
        return Long.parseLong(text(Option.SEED));
    }

    /** 0 stands for one thread on each core. */
    public int threads() {
        return integer(Option.THREADS);
    }

    /** Columns that enter through a separate linear part, and through no index. */
    public List<String> linear() {
        return columns(Option.LINEAR);
    }

    /** A row for each neuron and a column for each feature, true where a weight is free. Not a copy. */
    public boolean @Nullable [][] mask() {
        return (boolean[][]) values.get(Option.MASK);
    }

    /** Whether the model keeps values for gaps even if the fitted rows have none, so that later rows may have some. */
    public boolean imputes() {
        return text(Option.MISSING).equals("impute");
    }

    public Progress progress() {
        return progress;
    }

    /** The options that can change the model and differ from their defaults, by name. */
    public Map<String, String> describe() {
        Map<String, String> named = new LinkedHashMap<>();
        for (Option option : values.keySet()) {
            if (option.changesModel(text(option))) {
                named.put(option.key(), text(option));
            }
        }
        return Collections.unmodifiableMap(named);
    }
}
