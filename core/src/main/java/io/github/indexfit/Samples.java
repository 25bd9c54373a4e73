package io.github.indexfit;

import io.github.indexfit.internal.convert.ArrayBlocks;
import io.github.indexfit.internal.convert.Wrappers;
import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.BlockStore;
import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.data.MappedStore;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.data.Table;
import io.github.indexfit.internal.data.Trials;
import io.github.indexfit.internal.lag.LaggedTable;
import io.github.indexfit.internal.lag.Lags;
import io.github.indexfit.internal.likelihood.Likelihoods;
import io.github.indexfit.internal.spec.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rows of features, each with a response. Immutable and safe to share between threads. Every method that takes data
 * checks it at once, and throws {@link InvalidInputException} if it cannot be used.
 *
 * <p>Samples read from a file that is too large for the heap live in a temporary file, which {@link #close} removes.
 * Samples made by a {@code with…} method share that file with the original. Samples made from arrays need no closing.
 */
public final class Samples implements AutoCloseable {
    static {
        Wrappers.register(Samples.class, Table.class, Samples::new, Samples::table);
    }

    private final Table table;

    /** Those of {@link #withCounts}. They enter the blocks last, since a count of 0 wipes out its row's weight. */
    private final double @Nullable [] counts;

    private Samples(Table table) {
        this(table, null);
    }

    private Samples(Table table, double @Nullable [] counts) {
        this.table = table;
        this.counts = counts;
    }

    /**
     * Copies arrays into samples. The features are named x1, x2, … and the response y.
     *
     * @param x a row for each sample, all of one length, with finite values
     * @param y a finite response for each row: 0 or 1 for {@link Family#BINOMIAL}, a count for {@link Family#POISSON}
     * @return the samples
     */
    public static Samples of(double[][] x, double[] y) {
        if (x.length == 0 || x[0].length == 0) {
            throw new InvalidInputException(
                    "x has no " + (x.length == 0 ? "rows" : "features") + ". Give at least one.");
        }
        double[] labels = ArrayBlocks.finiteColumn("y", y, x.length);
        int width = x[0].length;
        List<Block> blocks = new ArrayList<>();
        for (int from = 0; from < x.length; from += Block.capacity(width)) {
            Block block = ArrayBlocks.block(x, from, width);
            ArrayBlocks.checkFeatures(block, false);
            blocks.add(block.withLabels(ArrayBlocks.slice(labels, block)));
        }
        return new Samples(new Table(Schema.numbered(width), BlockStore.inMemory(blocks, width), List.of(), false));
    }

    /**
     * Names the features. Each then counts as a numeric column of that name.
     *
     * @param names a different name for each feature
     * @return the renamed samples
     */
    public Samples withFeatureNames(List<String> names) {
        if (names.size() != table.store().width()) {
            throw new InvalidInputException("There are " + table.store().width() + " features but " + names.size()
                    + " names. Give one name for each feature.");
        }
        Set<String> seen = new HashSet<>();
        List<Column> columns = new ArrayList<>();
        for (String name : names) {
            if (name.isBlank() || !seen.add(name)) {
                throw new InvalidInputException("The feature name \"" + name + "\" is "
                        + (name.isBlank() ? "blank" : "repeated") + ". Give each feature a name of its own.");
            }
            columns.add(Column.number(name));
        }
        return with(table.schema().withColumns(columns));
    }

    /**
     * Names the response.
     *
     * @param name the name, which is not blank
     * @return the renamed samples
     */
    public Samples withTargetName(String name) {
        if (table.schema().hasLags()) {
            throw new InvalidInputException(
                    "These samples have lags, which go by the target's name. Name the target first.");
        }
        if (name.isBlank()) {
            throw new InvalidInputException("The target's name is blank. Give a name.");
        }
        Schema old = table.schema();
        Column target = new Column(name, old.target().kind(), old.target().levels());
        return with(old.withTargets(
                Stream.concat(Stream.of(target), old.otherTargets().stream()).toList()));
    }

    /**
     * Adds a numeric response. A fit to several responses finds indices that they share, and no unit matters.
     *
     * @param name its name, which no other response has
     * @param y one finite number for each row
     * @return the samples with that response after the others
     */
    public Samples withOtherTarget(String name, double[] y) {
        Schema old = table.schema();
        if (name.isBlank()
                || old.targets().stream().anyMatch(target -> target.name().equals(name))) {
            throw new InvalidInputException(
                    "The target's name \"" + name + "\" is blank or taken. Give each response a name of its own.");
        }
        double[] copy = ArrayBlocks.finiteColumn(name, y, rowCount());
        return with(
                old.withTargets(Stream.concat(old.targets().stream(), Stream.of(Column.number(name)))
                        .toList()),
                block -> ArrayBlocks.withOtherLabels(block, copy));
    }

    /**
     * Names the classes of a response that is coded 0, 1, 2, … Without names, {@link Family#MULTINOMIAL} calls them by those numbers.
     *
     * @param names two or more different names
     * @return the renamed samples
     */
    public Samples withClassNames(List<String> names) {
        if (names.size() < 2 || Set.copyOf(names).size() < names.size() || names.size() > Likelihoods.MOST_OUTPUTS) {
            throw new InvalidInputException("Give from 2 to " + Likelihoods.MOST_OUTPUTS
                    + " different names of classes, not " + Names.list(names) + ".");
        }
        Schema old = table.schema();
        Column target = new Column(old.target().name(), Column.Kind.CATEGORY, List.copyOf(names));
        return with(old.withTargets(
                Stream.concat(Stream.of(target), old.otherTargets().stream()).toList()));
    }

    /**
     * Weights the rows in the loss and in the scores. Only the ratios of weights matter, and a row of weight 0 is as if
     * absent.
     *
     * @param weights one for each row, none negative and not all 0
     * @return the weighted samples
     */
    public Samples withWeights(double[] weights) {
        double[] copy = ArrayBlocks.finiteColumn("weights", weights, rowCount());
        boolean any = false;
        for (int i = 0; i < copy.length; i++) {
            if (copy[i] < 0) {
                throw new InvalidInputException(
                        "weights[" + i + "] is " + copy[i] + ", but a weight cannot be negative. Use 0 to skip a row.");
            }
            any |= copy[i] > 0;
        }
        if (!any) {
            throw new InvalidInputException(
                    "All weights are 0, which leaves no row. Give some rows a positive weight.");
        }
        return with(table.schema().withWeights("weights"), block -> ArrayBlocks.withWeights(block, copy));
    }

    /**
     * Gives frequency weights: each row stands for that many equal rows, in the fit, its standard errors and the scores.
     *
     * @param counts a whole number for each row, none negative and not all 0
     * @return the counted samples
     */
    public Samples withCounts(double[] counts) {
        double[] copy = ArrayBlocks.counts("counts", counts, rowCount());
        return new Samples(with(table.schema().withCounts("counts")).table, copy);
    }

    /**
     * Gives each row's number of trials, for {@link Family#BINOMIAL}. The response is then its number of successes, or a
     * proportion if any response is a fraction. Predictions are probabilities.
     *
     * @param trials a whole number for each row, none negative and not all 0
     * @return the samples with trials
     */
    public Samples withTrials(double[] trials) {
        if (table.schema().trials() != null) {
            throw new InvalidInputException("These samples have trials already. Give them once.");
        }
        double[] copy = ArrayBlocks.counts("trials", trials, rowCount());
        Trials coding = new Trials("trials", ArrayBlocks.hasFractionalLabels(table.store()));
        Samples counted = with(table.schema().withTrials(coding), block -> ArrayBlocks.withTrials(block, coding, copy));
        for (int b = 0; b < table.store().blockCount(); b++) {
            // A block refuses its bad rows as it is made.
            counted.table.store().block(b);
        }
        return counted;
    }

    /**
     * Adds a known term to each row's linear predictor, such as the logarithm of its exposure for counts.
     *
     * @param offsets one finite number for each row
     * @return the samples with offsets
     */
    public Samples withOffsets(double[] offsets) {
        double[] copy = ArrayBlocks.finiteColumn("offsets", offsets, rowCount());
        return with(table.schema().withOffset("offset"), block -> ArrayBlocks.withOffsets(block, copy));
    }

    /**
     * Marks rows that depend on each other, such as repeated measures. A group stays together in every split, and
     * standard errors are clustered by group.
     *
     * @param groups a key for each row, equal within a group
     * @return the grouped samples
     */
    public Samples withGroups(long[] groups) {
        ArrayBlocks.checkLength("groups", groups.length, rowCount());
        long[] copy = groups.clone();
        return with(table.schema().withGroup("group"), block -> ArrayBlocks.withGroups(block, copy));
    }

    /**
     * Takes the rows as a series, and gives each the values of the rows before it. A feature with N lags becomes its value now,
     * under its own name, and then {@code name[-1]} and so on. The target's N lags start at {@code name[-1]}, and come last.
     * Lags do not cross {@linkplain #withGroups groups}, so set those first. The first rows of each series are left out, and
     * without groups a fit's folds are runs of rows.
     *
     * @param lags for numeric features, or the target, how many lags each has
     * @return new samples, which share no file with these and are closed separately
     */
    public Samples withLags(Map<String, Integer> lags) {
        List<String> entries = lags.entrySet().stream()
                .map(entry -> entry.getKey() + "=" + entry.getValue())
                .toList();
        return new Samples(LaggedTable.of(table(), Lags.of(table.schema(), entries)));
    }

    /** {@return the number of rows, each once whatever its count} */
    public long rowCount() {
        return table.store().rowCount();
    }

    /** {@return the features in order; a categorical column gives {@code column=level} for each level but the first} */
    public List<String> featureNames() {
        return table.schema().featureNames();
    }

    /** {@return the name of the response} */
    public String targetName() {
        return table.schema().target().name();
    }

    /** {@return what the reader of a file detected, dropped or left out, in plain words} */
    public List<String> notes() {
        return List.copyOf(table.notes());
    }

    /** Removes the temporary file, if there is one. Samples that used it cannot be read afterwards. */
    @Override
    public void close() {
        table.close();
    }

    @Override
    public String toString() {
        return "Samples[" + rowCount() + " rows, " + table.store().width() + " features, target " + targetName() + "]";
    }

    Table table() {
        double[] given = counts;
        if (given == null) {
            return table;
        }
        BlockStore store = new MappedStore(table.store(), block -> block.withCounts(ArrayBlocks.slice(given, block)));
        return new Table(table.schema(), store, table.notes(), table.imputes());
    }

    private Samples with(Schema schema) {
        return new Samples(new Table(schema, table.store(), table.notes(), table.imputes()), counts);
    }

    private Samples with(Schema schema, UnaryOperator<Block> change) {
        return new Samples(
                new Table(schema, new MappedStore(table.store(), change), table.notes(), table.imputes()), counts);
    }
}
