package io.github.indexfit.benchmarks;

import io.github.indexfit.IndexModel;
import io.github.indexfit.Samples;
import io.github.indexfit.SingleIndex;
import io.github.indexfit.io.DataFiles;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The most heap that survives a full collection while a file is read and fitted, in bytes: LiveHeap FILE. */
public final class LiveHeap {
    private static final int FEATURES = 50;

    private LiveHeap() {}

    public static void main(String[] args) throws InterruptedException {
        if (args.length != 1) {
            System.err.println("usage: benchmarks/run LiveHeap FILE");
            System.exit(2);
        }
        CompletableFuture<IndexModel> fit = CompletableFuture.supplyAsync(() -> {
            try (Samples samples = DataFiles.read(Path.of(args[0]))) {
                return SingleIndex.defaults().fit(samples);
            }
        });
        long most = 0;
        while (!fit.isDone()) {
            long start = System.nanoTime();
            most = Math.max(most, liveBytes());
            // A collection stops the fit, which then gets as long again to run.
            TimeUnit.NANOSECONDS.sleep(System.nanoTime() - start);
        }
        fit.join();
        System.out.println(most);
    }

    private static long liveBytes() {
        System.gc();
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                .sum();
    }

    /** Measures a planted table in a JVM of its own. */
    static void print(int rows) throws IOException, InterruptedException {
        try (PlantedArrays data = PlantedArrays.write(PlantedArrays.singleIndex("tanh", FEATURES), rows)) {
            String[] words =
                    ChildProcess.java("-Xmx4g", LiveHeap.class, data.train().toString());
            double live = Double.parseDouble(words[0]) / 1e6;
            double size = (double) rows * (FEATURES + 1) * Double.BYTES / 1e6;
            if (live < size) {
                throw new IllegalStateException("The live heap is smaller than the data: the fit was not in memory");
            }
            System.out.printf(Locale.ROOT, "%d x %d: data %.0f MB, live heap %.0f MB%n", rows, FEATURES, size, live);
            RatioLine.atMost("live heap, over 1.3 x data + 100 MB", live / (1.3 * size + 100), 1);
        }
    }
}
