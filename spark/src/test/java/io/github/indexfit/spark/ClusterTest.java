package io.github.indexfit.spark;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.indexfit.internal.bridge.Bridge;
import io.github.indexfit.io.internal.model.ModelJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.scheduler.SparkListenerTaskStart;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.LongAccumulator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A master, two workers and their executor JVMs, all on loopback. Run it with {@code ./mvnw verify -Pcluster}. */
@Tag("cluster")
class ClusterTest {
    private static final int ROWS = 60_000;

    @Test
    void losingAnExecutorInMidFitChangesNoBit() throws Exception {
        try (SparkSession spark = LocalSpark.builder("local-cluster[2,1,1024]")
                .config("spark.executor.extraClassPath", prepareSparkHome())
                // With this, an executor that cannot load the vector kernels fails instead of falling back.
                .config("spark.executor.extraJavaOptions", "-Dindexfit.kernels=vector")
                .config("spark.scheduler.minRegisteredResourcesRatio", 1.0)
                .config("spark.scheduler.maxRegisteredResourcesWaitingTime", "5min")
                .getOrCreate()) {
            LongAccumulator reads = spark.sparkContext().longAccumulator();
            JavaRDD<Row> rows = new Planted(8, Planted.Shape.SQUARE)
                    .rows(spark, ROWS, 20)
                    .map(row -> {
                        reads.add(1L);
                        return row;
                    });
            Dataset<Row> frame = spark.createDataFrame(rows, LocalSpark.LABELLED);
            String undisturbed = fit(frame);
            reads.reset();
            Killer killer = new Killer();
            spark.sparkContext().addSparkListener(killer);

            String disturbed = fit(frame);

            assertThat(killer.killed).isTrue();
            assertThat(reads.sum())
                    .as("rows read, with the lost blocks rebuilt")
                    .isGreaterThan(ROWS);
            assertThat(disturbed).isEqualTo(undisturbed);
        }
    }

    private static String fit(Dataset<Row> frame) {
        return ModelJson.write(Bridge.unwrap(new IndexRegression().fit(frame).toIndexModel()));
    }

    /** Workers insist on a Spark installation. An empty one will do, with this JVM's class path, which is returned. */
    private static String prepareSparkHome() throws IOException {
        Path home = Path.of(System.getenv("SPARK_HOME"));
        Files.createDirectories(home.resolve("jars"));
        Files.writeString(home.resolve("RELEASE"), "");
        return System.getProperty("java.class.path");
    }

    /** Kills an executor during the third job. The workers run in this JVM, so executors are its only children. */
    private static final class Killer extends SparkListener {
        private int jobs;
        private volatile boolean killed;

        @Override
        public void onJobStart(SparkListenerJobStart job) {
            jobs++;
        }

        @Override
        public void onTaskStart(SparkListenerTaskStart task) {
            if (jobs == 3 && !killed) {
                killed = ProcessHandle.current()
                        .children()
                        .findFirst()
                        .map(ProcessHandle::destroyForcibly)
                        .orElse(false);
            }
        }
    }
}
