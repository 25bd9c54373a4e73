package io.github.indexfit.spark.internal.job;

import io.github.indexfit.cli.internal.shell.Terminal;
import java.util.List;
import org.apache.spark.sql.SparkSession;

/** The main class of the jar for {@code spark-submit}: Parquet or CSV in, a model file out. */
public final class FitJob {
    private FitJob() {}

    /**
     * Fits a model, and exits with 2 on bad usage or input and with 1 on any other failure.
     *
     * @param args the table and the options of {@code indexfit fit}
     */
    public static void main(String[] args) {
        int status = new SparkFitCommand(
                        () -> SparkSession.builder().appName("indexfit").getOrCreate())
                .execute(List.of(args), Terminal.ofProcess());
        if (SparkSession.getDefaultSession().isDefined()) {
            SparkSession.getDefaultSession().get().stop();
        }
        // YARN takes any call of exit for a failure.
        if (status != 0) {
            System.exit(status);
        }
    }
}
