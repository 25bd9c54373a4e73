package io.github.indexfit.spark;

import io.github.indexfit.Family;
import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.BlockStore;
import io.github.indexfit.internal.data.LocalRows;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.data.Workers;
import io.github.indexfit.internal.fit.Estimators;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.paper.TruncatedLoss;
import io.github.indexfit.internal.solve.FreeParameters;
import io.github.indexfit.internal.solve.Layout;
import io.github.indexfit.internal.solve.NormalEquations;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.internal.term.Spline;
import io.github.indexfit.internal.term.SplineBasis;
import io.github.indexfit.spark.internal.ml.VectorTable;
import io.github.indexfit.spark.internal.rows.SparkRows;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.spark.ml.regression.LinearRegression;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerJobEnd;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Times passes and a whole fit on Spark, beside the same in memory and beside MLlib's L-BFGS. It lives here, and not in
 * the benchmarks module, because Spark cannot share a class path with the Parquet reader. Run {@code spark/benchmark}.
 */
public final class SparkBenchmark {
    private static final int WIDTH = 64;
    private static final int ROUNDS = 2;
    private static final int REPEATS = 5;
    private static final String GRADIENT = "Loss and gradient";
    private static final String MLLIB = "MLlib's loss and gradient";

    private final Map<String, List<Double>> seconds = Collections.synchronizedMap(new LinkedHashMap<>());
    private final Planted planted = new Planted(WIDTH, Planted.Shape.SQUARE);
    private final int cores = Runtime.getRuntime().availableProcessors();

    private SparkBenchmark() {}

    /** Takes the number of rows.  */
    public static void main(String[] args) throws Exception {
        new SparkBenchmark().run(args.length > 0 ? Long.parseLong(args[0]) : 5_000_000);
        System.exit(0);
    }

    private void run(long rows) throws Exception {
        try (SparkSession spark = LocalSpark.builder("local[" + cores + "]").getOrCreate()) {
            Dataset<Row> frame = planted.frame(spark, rows, 4 * cores);
            spark.sparkContext().addSparkListener(new MllibJobs());
            Rows memory = inMemory(rows);
            try (SparkRows cached = time(
                    "Making and caching the rows",
                    () -> new VectorTable("features", "label", "", "", "", "", "", List.of(), "refuse").cache(frame))) {
                long bytes = Arrays.stream(spark.sparkContext().getRDDStorageInfo())
                        .mapToLong(info -> info.memSize() + info.diskSize())
                        .sum();
                System.out.printf(
                        Locale.ROOT,
                        "%,d rows x %d features, %d cores, %.1f cached bytes a row%n",
                        rows,
                        WIDTH,
                        cores,
                        (double) bytes / rows);
                for (int round = 0; round < ROUNDS; round++) {
                    timePasses(cached, memory);
                    new LinearRegression()
                            .setSolver("l-bfgs")
                            .setTol(0)
                            .setMaxIter(2 * REPEATS)
                            .fit(frame);
                    FittedModel model = time("Whole fit, Spark", () -> fit(cached));
                    time("Whole fit, memory", () -> fit(memory));
                    System.out.printf(
                            Locale.ROOT,
                            "The fit took %d passes; R2 %.4f%n",
                            model.summary().passes(),
                            model.summary().fitted().r2());
                }
            }
            spark.sparkContext().listenerBus().waitUntilEmpty();
        }
        seconds.forEach((name, times) -> System.out.printf(
                Locale.ROOT,
                "%-30s median %8.3f s, least %8.3f s, of %d%n",
                name,
                median(name),
                Collections.min(times),
                times.size()));
        double ratio = median(GRADIENT + ", Spark") / median(MLLIB);
        System.out.printf(
                Locale.ROOT,
                "Ours over MLlib's: %.2f (target: at most 0.7). Load average: %.1f%n",
                ratio,
                ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage());
    }

    private void timePasses(Rows cached, Rows memory) {
        double[] w = new double[WIDTH];
        Arrays.fill(w, 1 / Math.sqrt(WIDTH));
        Spline link = Spline.straight(
                new SplineBasis(IntStream.rangeClosed(-4, 4).asDoubleStream().toArray()), 1, 0);
        Layout layout = new Layout(new Predictor(0, List.of(IndexTerm.of(w, link))), FreeParameters.ALL);
        for (int repeat = 0; repeat < REPEATS; repeat++) {
            for (Rows rows : List.of(cached, memory)) {
                String where = rows instanceof SparkRows ? ", Spark" : ", memory";
                time(GRADIENT + where, () -> TruncatedLoss.at(w, rows, 2, 1));
                time(
                        "Gauss-Newton pass" + where,
                        () -> NormalEquations.of(rows, layout, Loss.deviance(Family.GAUSSIAN)));
            }
        }
    }

    private static FittedModel fit(Rows rows) {
        return Estimators.fit(rows, Schema.numbered(WIDTH), FitOptions.defaults());
    }

    private Rows inMemory(long rows) {
        int capacity = Block.capacity(WIDTH);
        Workers workers = Workers.of(cores);
        List<Block> blocks = workers.map((int) ((rows + capacity - 1) / capacity), b -> {
            long first = (long) b * capacity;
            int count = (int) Math.min(capacity, rows - first);
            Block block = Block.of(first, count, WIDTH, new double[count * WIDTH], new double[count]);
            for (int i = 0; i < count; i++) {
                double[] x = planted.features(first + i);
                System.arraycopy(x, 0, block.x(), i * WIDTH, WIDTH);
                block.y()[i] = planted.label(first + i, x);
            }
            return block;
        });
        return new LocalRows(BlockStore.inMemory(blocks, WIDTH), workers);
    }

    private <T> T time(String name, Supplier<T> work) {
        long started = System.nanoTime();
        T result = work.get();
        note(name, (System.nanoTime() - started) / 1e9);
        return result;
    }

    private void note(String name, double time) {
        seconds.computeIfAbsent(name, unused -> new ArrayList<>()).add(time);
    }

    private double median(String name) {
        List<Double> sorted = seconds.get(name).stream().sorted().toList();
        return sorted.get(sorted.size() / 2);
    }

    /**
     * Times each of MLlib's evaluations of its loss, but for the first of a fit, which builds its cache. An iteration
     * takes at least one, and its time on the driver is left out, so the comparison favours MLlib.
     */
    private final class MllibJobs extends SparkListener {
        private boolean evaluating;
        private long started = -1;

        @Override
        public void onJobStart(SparkListenerJobStart job) {
            boolean evaluation = job.stageInfos().exists(stage -> stage.name().contains("RDDLossFunction"));
            started = evaluation && evaluating ? job.time() : -1;
            evaluating = evaluation;
        }

        @Override
        public void onJobEnd(SparkListenerJobEnd job) {
            if (started >= 0) {
                note(MLLIB, (job.time() - started) / 1e3);
            }
        }
    }
}
