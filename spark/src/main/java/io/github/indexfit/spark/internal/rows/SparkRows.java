package io.github.indexfit.spark.internal.rows;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Pass;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.spec.Names;
import io.github.indexfit.io.internal.cells.CellWords;
import io.github.indexfit.io.internal.table.DroppedRows;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Row;
import org.apache.spark.storage.StorageLevel;
import scala.Tuple2;

/**
 * Rows cached on executors as blocks. Caching takes one job, and so does each pass. Rows are numbered through the
 * partitions in order, so a split or a subsample picks the rows that it would pick in memory.
 */
public final class SparkRows implements Rows, AutoCloseable {
    /** The driver should receive no more than this from one pass whose partial results hold width² doubles. */
    private static final double DRIVER_BYTES = 256e6;

    private static final int LEAST_FAN_IN = 2;
    private static final int MOST_FAN_IN = 16;

    private final JavaRDD<CachedBlock> blocks;
    /** For each partition and one beyond, the rows kept before it. */
    private final long[] startRows;

    private final long[] startLines;
    private final Map<String, Long> dropped = new TreeMap<>();
    private final int width;
    private final long absent;
    private final long fillable;

    private SparkRows(JavaRDD<CachedBlock> blocks, long firstLine) {
        this.blocks = blocks;
        List<PartitionSummary> partitions = blocks.filter(block -> block.summary != null)
                .map(block -> block.summary)
                .collect();
        startRows = new long[partitions.size() + 1];
        startLines = new long[partitions.size() + 1];
        startLines[0] = firstLine;
        int first = -1;
        for (int p = 0; p < partitions.size(); p++) {
            PartitionSummary summary = partitions.get(p);
            first = first < 0 ? summary.width : first;
            if (summary.width >= 0 && summary.width != first) {
                throw fault(startLines[p] + summary.firstKept, PartitionSummary.unequalLengths(summary.width, first));
            }
            if (summary.fault != null) {
                throw fault(startLines[p] + summary.seen, summary.fault);
            }
            startRows[p + 1] = startRows[p] + summary.kept;
            startLines[p + 1] = startLines[p] + summary.seen;
            summary.dropped.forEach((column, rows) -> dropped.merge(column, rows, Long::sum));
        }
        width = first;
        absent = partitions.stream().mapToLong(summary -> summary.absent).sum();
        fillable = partitions.stream().mapToLong(summary -> summary.fillable).sum();
    }

    /** Reads, checks and caches a table. Nothing stays cached if that fails. */
    public static SparkRows cache(JavaRDD<Row> table, PackingOptions packing) {
        return cacheEvenIfEmpty(table, packing).nonEmpty();
    }

    /** These rows, which are released and refused if they hold nothing to fit. */
    public SparkRows nonEmpty() {
        if (count() > 0 && width > 0) {
            return this;
        }
        close();
        if (count() > 0) {
            throw new InvalidInputException("The rows have no features. Give at least one.");
        }
        if (!dropped.isEmpty()) {
            throw new InvalidInputException(
                    "No row is left. " + notes().get(0) + " Leave such a column out, or impute its gaps.");
        }
        throw new InvalidInputException(
                absent > 0
                        ? "Every row has a weight or a count of 0, which leaves no row. Give some rows a positive one."
                        : "The table has no rows. Check its path and any filter on it.");
    }

    /** For a caller that may impute if dropping leaves no row. */
    public static SparkRows cacheEvenIfEmpty(JavaRDD<Row> table, PackingOptions packing) {
        JavaRDD<CachedBlock> blocks = table.mapPartitions(rows -> new BlockPacker(rows, packing))
                .setName("indexfit blocks")
                .persist(StorageLevel.MEMORY_AND_DISK());
        boolean cached = false;
        try {
            SparkRows rows = InterruptibleJobs.run(table.context(), () -> new SparkRows(blocks, packing.firstLine()));
            cached = true;
            return rows;
        } finally {
            if (!cached) {
                InterruptibleJobs.cleanUp(() -> blocks.unpersist(false));
            }
        }
    }

    @Override
    public long count() {
        return startRows[startRows.length - 1];
    }

    @Override
    public int width() {
        return width;
    }

    public DroppedRows dropped() {
        return new DroppedRows(
                count(), dropped.values().stream().mapToLong(Long::longValue).sum(), fillable);
    }

    /** What was dropped, in words for the user. */
    public List<String> notes() {
        List<String> causes = new ArrayList<>();
        dropped.forEach((column, rows) -> causes.add(rows + " in " + column));
        long seen = startLines[startLines.length - 1] - startLines[0] - absent;
        List<String> notes = new ArrayList<>();
        if (!dropped.isEmpty()) {
            notes.add("Dropped " + (seen - count()) + " of " + seen + " rows for a gap: " + Names.list(causes) + ".");
        }
        if (absent > 0) {
            notes.add("Left out " + CellWords.count(absent, "row") + " of weight or count 0.");
        }
        return notes;
    }

    @Override
    public <A extends Serializable> A run(Pass<A> pass) {
        Visit<A> visit = new Visit<>(pass, startRows, startLines);
        int fanIn = (int) Math.max(LEAST_FAN_IN, Math.min(MOST_FAN_IN, DRIVER_BYTES / (8.0 * width * width)));
        try {
            return InterruptibleJobs.run(
                    blocks.context(), () -> MergeTree.merge(blocks.mapPartitionsToPair(visit::partition), pass, fanIn));
        } catch (Exception failure) { // SparkException is checked, but Scala does not declare it.
            for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
                if (cause instanceof InvalidInputException refusal) {
                    throw refusal;
                }
            }
            throw failure;
        }
    }

    @Override
    public void close() {
        InterruptibleJobs.cleanUp(() -> blocks.unpersist(false));
    }

    private static InvalidInputException fault(long line, String what) {
        return new InvalidInputException("Row " + line + ": " + what);
    }

    /** A pass on its way to the executors. */
    private record Visit<A extends Serializable>(Pass<A> pass, long[] startRows, long[] startLines)
            implements Serializable {

        Iterator<Tuple2<Integer, byte[]>> partition(Iterator<CachedBlock> cached) {
            int p = TaskContext.getPartitionId();
            A partial = pass.start();
            while (cached.hasNext()) {
                CachedBlock next = cached.next();
                if (next.summary != null && next.summary.kept != startRows[p + 1] - startRows[p]) {
                    throw new InvalidInputException("Partition " + p + " was lost, and came back with other rows. "
                            + "The table changed or is not deterministic: save or checkpoint it before the fit.");
                }
                Block block = next.placed(startRows[p], startLines[p]);
                if (block.rows() > 0) {
                    pass.add(partial, block);
                }
            }
            return List.of(new Tuple2<>(p, MergeTree.pack(partial))).iterator();
        }
    }
}
