package io.github.indexfit.internal.sample;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.BlockStore;
import io.github.indexfit.internal.data.Cancellation;
import io.github.indexfit.internal.data.LocalRows;
import io.github.indexfit.internal.data.Pass;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.Workers;
import io.github.indexfit.internal.feature.Features;
import io.github.indexfit.internal.likelihood.PredictorAxis;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.moment.Moments;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Predictor;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Rows in memory, shuffled, all of positive weight, and dealt into {@link #FOLDS} folds. Block b belongs to fold b mod
 * FOLDS, so folds and prefixes share their arrays with the whole. Per-row vectors follow the order of the blocks.
 */
public final class Sample implements Rows {
    public static final int FOLDS = 5;

    private static final int ROWS_PER_RUN = 200;
    private static final int MOST_RUNS = 16;
    private static final int OVERLAP_ROWS = 1000;

    private final List<Block> blocks;
    private final int width;
    private final int size;
    private final Workers workers;
    private final Rows rows;

    /** Made on demand, since most rewritten samples are never scored. */
    private final @Nullable Supplier<Sample> scored;

    Sample(List<Block> blocks, int width, Workers workers) {
        this(blocks, width, workers, null);
    }

    Sample(List<Block> blocks, int width, Workers workers, @Nullable Supplier<Sample> scored) {
        this.scored = scored;
        this.blocks = blocks;
        this.width = width;
        this.workers = workers;
        BlockStore store = BlockStore.inMemory(
                blocks.stream().filter(block -> block.rows() > 0).toList(), width);
        size = (int) store.rowCount();
        rows = new LocalRows(store, workers, Math.max(1, Math.min(MOST_RUNS, size / ROWS_PER_RUN)));
    }

    @Override
    public long count() {
        return size;
    }

    /** The number of rows. */
    public int size() {
        return size;
    }

    @Override
    public int width() {
        return width;
    }

    public boolean grouped() {
        return blocks.stream().anyMatch(block -> block.groups() != null);
    }

    public boolean isSparse() {
        return blocks.stream().anyMatch(Block::isSparse);
    }

    public Workers workers() {
        return workers;
    }

    @Override
    public <A extends Serializable> A run(Pass<A> pass) {
        return rows.run(pass);
    }

    public Sample fold(int fold) {
        return keeping(fold, true);
    }

    /**
     * The rows on which to score a model that never saw fold 0. For one table and seed they are the same for a sample of
     * any size, so they may be more or fewer than that fold has.
     */
    public Sample scored() {
        return scored == null ? fold(0) : scored.get();
    }

    public Sample withoutFold(int fold) {
        return keeping(fold, false);
    }

    private Sample keeping(int fold, boolean inside) {
        List<Block> kept = new ArrayList<>(blocks);
        for (int b = 0; b < kept.size(); b++) {
            if ((b % FOLDS == fold) != inside) {
                kept.set(b, kept.get(b).select(new int[0], 0, 0));
            }
        }
        return new Sample(kept, width, workers);
    }

    /** A random subset of at least {@code least} rows, or all of them if that would leave out few. */
    public Sample first(long least) {
        int end = 0;
        for (long count = 0; end < blocks.size() && (count < least || end % FOLDS != 0); end++) {
            count += blocks.get(end).rows();
        }
        return 3 * least >= 2L * size ? this : new Sample(blocks.subList(0, end), width, workers);
    }

    /** Its first rows, up to this many. They may not reach every fold. */
    public Sample atMost(int most) {
        List<Block> kept = new ArrayList<>();
        for (int left = most; left > 0 && kept.size() < blocks.size(); ) {
            Block block = blocks.get(kept.size());
            kept.add(block.rows() <= left ? block : block.slice(0, left));
            left -= block.rows();
        }
        return most >= size ? this : new Sample(kept, width, workers);
    }

    /** Consecutive parts of at least {@code least} rows each, or this sample alone. */
    public List<Sample> batches(int least) {
        List<Block> filled = blocks.stream().filter(block -> block.rows() > 0).toList();
        int count = Math.max(1, Math.min(filled.size(), size / least));
        return IntStream.range(0, count)
                .mapToObj(b -> new Sample(
                        filled.subList(b * filled.size() / count, (b + 1) * filled.size() / count), width, workers))
                .toList();
    }

    /** The same rows, numbered from 0 without gaps. */
    public Sample renumbered() {
        List<Block> numbered = new ArrayList<>();
        int at = 0;
        for (Block block : blocks) {
            numbered.add(block.firstRow() == at ? block : block.select(Dense.range(block.rows()), block.rows(), at));
            at += block.rows();
        }
        return new Sample(numbered, width, workers);
    }

    /** One number for each row, written by {@code source} for one block at a time. */
    public double[] gather(BiConsumer<Block, double[]> source) {
        Cancellation.check();
        double[] all = new double[size];
        int at = 0;
        for (Block block : blocks) {
            double[] part = new double[block.rows()];
            if (part.length > 0) {
                source.accept(block, part);
            }
            System.arraycopy(part, 0, all, at, part.length);
            at += part.length;
        }
        return all;
    }

    /** The row-major matrices that {@code source} gives for the blocks, one below the other. */
    public double[] stacked(int columns, Function<Block, double[]> source) {
        double[] all = new double[size * columns];
        int at = 0;
        for (Block block : blocks) {
            Cancellation.check();
            if (block.rows() > 0) {
                System.arraycopy(source.apply(block), 0, all, at, block.rows() * columns);
            }
            at += block.rows() * columns;
        }
        return all;
    }

    public double[] labels() {
        return gather((block, out) -> System.arraycopy(block.y(), 0, out, 0, out.length));
    }

    /** The labels and weights as one block with no features, for a likelihood to read. */
    public Block responses() {
        double[][] others = new double
                [blocks.stream()
                        .mapToInt(block -> block.otherLabels().length)
                        .max()
                        .orElse(0)][];
        Arrays.setAll(
                others, k -> gather((block, out) -> System.arraycopy(block.otherLabels()[k], 0, out, 0, out.length)));
        return Block.of(0, size, 0, new double[0], labels())
                .withWeights(weights())
                .withOtherLabels(others);
    }

    public double[] weights() {
        return gather((block, out) -> Arrays.setAll(out, block::weight));
    }

    /** For each row, the position of the first row of its group, which is its own if rows are independent. */
    public int[] clusters() {
        int[] clusters = Dense.range(size);
        Map<Long, Integer> firsts = new HashMap<>();
        int at = 0;
        for (Block block : blocks) {
            for (int i = 0; block.groups() != null && i < block.rows(); i++) {
                int position = at + i;
                clusters[position] = firsts.computeIfAbsent(block.unit(i), unit -> position);
            }
            at += block.rows();
        }
        return clusters;
    }

    public double[] column(int feature) {
        return gather((block, out) -> Arrays.setAll(out, i -> block.value(i, feature)));
    }

    /** These rows as a model's terms read them. */
    public Sample through(Predictor model) {
        return model.transforms().isEmpty() ? this : mapped(width, model::read);
    }

    /** A term's w·x. */
    public double[] index(IndexTerm term) {
        return gather((block, out) -> term.project(Features.of(block), 0, out.length, out));
    }

    /** The absolute correlation of two terms' indices, on enough rows to tell. */
    public double overlap(IndexTerm a, IndexTerm b) {
        Sample some = first(OVERLAP_ROWS);
        return Math.abs(Statistics.correlation(some.index(a), some.index(b)));
    }

    /** X w, for one weight for each feature. */
    public double[] project(double[] weights) {
        int[] all = Dense.range(width);
        return gather((block, out) -> Features.of(block).project(all, weights, 0, out.length, out));
    }

    /** A model's η, with the offsets. Several predictors come one after the other. */
    public double[] predictor(Predictor model) {
        int count = model.predictors();
        double[] byRow = stacked(
                count,
                block -> count == 1
                        ? model.evaluate(block)
                        : Dense.transposed(model.evaluate(block), count, block.rows()));
        return count == 1 ? byRow : Dense.transposed(byRow, size, count);
    }

    /** The same rows with an axis's labels and offsets. */
    public Sample along(PredictorAxis axis) {
        return rewritten(
                (block, part) -> block.withLabels(part.apply(axis.labels())).withOffsets(part.apply(axis.offsets())),
                false);
    }

    /** The same rows with other labels, and without weights or offsets: what a moment is taken of. */
    public Sample relabelled(double[] labels) {
        return rewritten(
                (block, part) -> Block.of(0, block.rows(), 0, new double[0], part.apply(labels))
                        .withFeatures(block.values(), width, block.pattern()),
                true);
    }

    /** The same rows with a model's η as their offsets, so that a fit to them is a fit to its residual. */
    public Sample beyond(Predictor model) {
        double[] eta = predictor(model);
        return rewritten((block, part) -> block.withOffsets(part.apply(eta)), false);
    }

    /** The same with a model for each fold. */
    public Sample beyond(List<Predictor> models) {
        List<Sample> shifted = models.stream().map(this::beyond).toList();
        return new Sample(
                IntStream.range(0, blocks.size())
                        .mapToObj(b -> shifted.get(b % FOLDS).blocks.get(b))
                        .toList(),
                width,
                workers);
    }

    /** The function takes a block, and the way to cut that block's part from a vector over all rows. */
    private Sample rewritten(BiFunction<Block, UnaryOperator<double[]>, Block> rewrite, boolean renumbers) {
        List<Block> changed = new ArrayList<>(blocks.size());
        int at = 0;
        for (Block block : blocks) {
            int from = at;
            Block next = rewrite.apply(block, values -> Arrays.copyOfRange(values, from, from + block.rows()));
            changed.add(renumbers ? next.numberedFrom(from) : next);
            at += block.rows();
        }
        return new Sample(changed, width, workers);
    }

    /** The unweighted mean of x xᵀ, row-major: the covariance, for centred features. */
    public double[] covariance() {
        return Moments.ofFeatures(relabelled(new double[size]));
    }

    /** Only these features, which must be increasing. */
    public Sample columns(int[] features) {
        return features.length == width ? this : mapped(features.length, block -> block.columns(features));
    }

    /** The features X M, for a row-major M of width × columns. */
    public Sample times(double[] matrix, int columns) {
        return mapped(columns, block -> {
            double[] x = new double[block.rows() * columns];
            if (x.length > 0) {
                Features.of(block).multiply(block.rows(), matrix, columns, x);
            }
            return block.withFeatures(x, columns);
        });
    }

    /** Each block rewritten, keeping its fold. */
    public Sample mapped(int newWidth, UnaryOperator<Block> rewrite) {
        return new Sample(
                workers.map(blocks.size(), b -> rewrite.apply(blocks.get(b))),
                newWidth,
                workers,
                scored == null ? null : () -> scored().mapped(newWidth, rewrite));
    }

    /** The blocks, some of which may be empty. */
    public List<Block> blocks() {
        return blocks;
    }
}
