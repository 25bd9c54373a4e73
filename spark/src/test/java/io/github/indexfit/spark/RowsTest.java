package io.github.indexfit.spark;

import static io.github.indexfit.spark.LocalSpark.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Pass;
import io.github.indexfit.internal.data.SumPass;
import io.github.indexfit.spark.internal.ml.VectorTable;
import io.github.indexfit.spark.internal.rows.SparkRows;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.FilterFunction;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.functions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Row order, gaps and faults, and what is left in the cache. */
class RowsTest {
    private static final AtomicInteger READS = new AtomicInteger();
    private static final Semaphore STARTED = new Semaphore(0);
    private static final Semaphore KILLED = new Semaphore(0);

    /** Lists each row's number, line and label, in the order of the merges. */
    private record Listing() implements Pass<ArrayList<String>> {
        @Override
        public ArrayList<String> start() {
            return new ArrayList<>();
        }

        @Override
        public void add(ArrayList<String> seen, Block block) {
            for (int i = 0; i < block.rows(); i++) {
                seen.add((block.firstRow() + i) + " " + block.line(i) + " " + (int) block.y()[i]);
            }
        }

        @Override
        public void merge(ArrayList<String> seen, ArrayList<String> later) {
            seen.addAll(later);
        }
    }

    private static SparkRows cache(List<Row> rows, int partitions, String missing) {
        return new VectorTable("features", "label", "", "", "", "", "", List.of(), missing)
                .cache(LocalSpark.frame(rows, LocalSpark.LABELLED, partitions));
    }

    @AfterEach
    void nothingStaysCached() {
        assertThat(LocalSpark.context().getPersistentRDDs()).isEmpty();
    }

    /** At this width a block holds 4 rows and the tree merges in pairs, so 40 partitions make 5 levels. */
    @ParameterizedTest
    @ValueSource(ints = {1, 3, 40})
    void rowsKeepTheirOrderThroughBlocksDropsEmptyPartitionsAndMerges(int partitions) {
        List<Row> rows = new ArrayList<>();
        List<String> expected = new ArrayList<>();
        for (int i = 0; i < 30; i++) {
            boolean gap = i % 7 == 5;
            rows.add(RowFactory.create(
                    Vectors.sparse(30_000, new int[] {i}, new double[] {1}), gap ? null : (double) i));
            if (!gap) {
                expected.add(expected.size() + " " + (i + 1) + " " + i);
            }
        }
        try (SparkRows cached = cache(rows, partitions, "drop")) {
            assertThat(cached.run(new Listing())).isEqualTo(expected);
            assertThat(cached.notes()).containsExactly("Dropped 4 of 30 rows for a gap: 4 in \"label\".");
        }
    }

    @Test
    void aFaultNamesItsRowInTheWholeTable() {
        Map<String, Row> faults = Map.of(
                "Row 4: \"label\" is null or NaN", row(null, 1, 2),
                "Row 4: \"x2\" is null or NaN", row(1.0, 1, Double.NaN),
                "Row 4: \"x1\" is infinite", row(1.0, Double.NEGATIVE_INFINITY, 2),
                "Row 4: the vector of features is null", RowFactory.create(null, 1.0),
                "Row 4: its vector has 3 features, but earlier rows have 2", row(1.0, 1, 2, 3));
        faults.forEach((message, bad) -> {
            for (int partitions : new int[] {2, 4}) {
                List<Row> rows = List.of(row(1.0, 1, 2), row(2.0, 3, 4), row(3.0, 5, 6), bad);
                assertThatThrownBy(() -> cache(rows, partitions, "refuse"))
                        .isInstanceOf(InvalidInputException.class)
                        .hasMessageStartingWith(message);
            }
        });
    }

    @Test
    void aTableWithNoUsableRowIsRefused() {
        assertThatThrownBy(() -> cache(List.of(), 2, "drop")).hasMessageContaining("has no rows");
        assertThatThrownBy(() ->
                        new IndexRegression().fit(LocalSpark.session().createDataFrame(List.of(), LocalSpark.LABELLED)))
                .hasMessageContaining("has no rows");
        assertThatThrownBy(() -> cache(List.of(row(null, 1)), 2, "impute")).hasMessageContaining("No row is left");
    }

    @Test
    void aFitThatFailsAfterCachingReleasesTheCache() {
        Dataset<Row> frame = new Planted(3, Planted.Shape.SQUARE).frame(LocalSpark.session(), 100, 2);
        assertThatThrownBy(() -> new IndexRegression().setFamily("binomial").fit(frame))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("binomial");
        assertThatThrownBy(() -> new IndexRegression().setWeightCol("w").fit(frame.withColumn("w", functions.lit(-1))))
                .hasMessageContaining("cannot be negative");
    }

    /** The body of a task that ends only if Spark kills it. */
    private static boolean runUntilKilled() {
        STARTED.release();
        while (!TaskContext.get().isInterrupted()) {
            LockSupport.parkNanos(1_000_000);
        }
        KILLED.release();
        return true;
    }

    private record Endless() implements SumPass {
        @Override
        public double[] start() {
            return new double[0];
        }

        @Override
        public void add(double[] sums, Block block) {
            runUntilKilled();
        }
    }

    private static void assertAnInterruptKillsTheTask(Runnable job) throws InterruptedException {
        Thread caller = Thread.currentThread();
        new Thread(() -> {
                    STARTED.acquireUninterruptibly();
                    caller.interrupt();
                })
                .start();
        assertThatThrownBy(job::run).isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).as("the interrupt status").isTrue();
        KILLED.acquire();
    }

    @Test
    @Timeout(300) // only stops a hang
    void anInterruptCancelsTheJobThatCachesOrPasses() throws InterruptedException {
        Dataset<Row> endless = new Planted(3, Planted.Shape.SQUARE)
                .frame(LocalSpark.session(), 1, 1)
                .filter((FilterFunction<Row>) row -> runUntilKilled());
        assertAnInterruptKillsTheTask(() -> new IndexRegression().fit(endless));
        try (SparkRows cached = cache(List.of(row(7.0, 1, 2)), 1, "refuse")) {
            assertAnInterruptKillsTheTask(() -> cached.run(new Endless()));
            assertThat(cached.run(new Listing())).containsExactly("0 1 7");
            Thread.currentThread().interrupt();
        }
        assertThat(Thread.interrupted()).as("the status after closing").isTrue();
    }

    @Test
    void aPartitionThatComesBackDifferentIsAnError() {
        Dataset<Row> changing = new Planted(3, Planted.Shape.SQUARE)
                .frame(LocalSpark.session(), 10, 1)
                .filter((FilterFunction<Row>) row -> READS.incrementAndGet() < 15);
        try (SparkRows cached =
                new VectorTable("features", "label", "", "", "", "", "", List.of(), "drop").cache(changing)) {
            LocalSpark.context().getPersistentRDDs().values().forEach(blocks -> blocks.unpersist(true));
            assertThatThrownBy(() -> cached.run(new Listing()))
                    .isInstanceOf(InvalidInputException.class)
                    .hasMessageContaining("came back with other rows");
        }
    }
}
