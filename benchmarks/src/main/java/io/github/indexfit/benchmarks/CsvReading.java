package io.github.indexfit.benchmarks;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Table;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.io.internal.table.ReadOptions;
import io.github.indexfit.io.internal.table.Tables;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * Reads a numeric CSV of 64 columns beside pandas and pyarrow, on all cores: CsvReading [MEGABYTES]. Each reading is
 * the first in a fresh process, so ours includes the JIT's warm-up. Start-up and imports are not timed.
 */
public final class CsvReading {
    private static final List<String> READERS = List.of("indexfit", "pandas", "pyarrow");
    private static final int REPEATS = 5;

    private CsvReading() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        if (args.length == 2) {
            readOnce(args[1]);
            return;
        }
        long megabytes = args.length == 0 ? 200 : Long.parseLong(args[0]);
        for (boolean rounded : new boolean[] {false, true}) {
            try (PlantedCsv csv = PlantedCsv.write(64, Long.MAX_VALUE, megabytes * 1_000_000, rounded)) {
                double[] seconds = medians(csv.path().toString());
                System.out.printf(
                        Locale.ROOT,
                        "%d MB, %s, %d rows: %.2f s%n"
                                + "  %.2f times as fast as pandas (%.2f s; target at least 3)%n"
                                + "  %.2f times as fast as pyarrow (%.2f s; target at least 1)%n",
                        megabytes,
                        rounded ? "six decimals" : "all digits",
                        csv.rows(),
                        seconds[0],
                        seconds[1] / seconds[0],
                        seconds[1],
                        seconds[2] / seconds[0],
                        seconds[2]);
            }
        }
    }

    /** The readers take turns, and must agree on the sum of the last column. */
    private static double[] medians(String file) throws IOException, InterruptedException {
        double[][] seconds = new double[READERS.size()][REPEATS];
        double expected = 0;
        for (int repeat = 0; repeat < REPEATS; repeat++) {
            for (int k = 0; k < READERS.size(); k++) {
                String[] words = k == 0
                        ? ChildProcess.java("-XX:MaxRAMPercentage=70", CsvReading.class, "once", file)
                        : ChildProcess.python("read_csv.py", READERS.get(k), file);
                seconds[k][repeat] = Double.parseDouble(words[0]);
                double sum = Double.parseDouble(words[1]);
                expected = k == 0 ? sum : expected;
                if (!(Math.abs(sum - expected) < 1e-7)) {
                    throw new IllegalStateException(READERS.get(k) + " sums y to " + sum + ", and we to " + expected);
                }
            }
        }
        return Arrays.stream(seconds).mapToDouble(Statistics::median).toArray();
    }

    private static void readOnce(String file) {
        long start = System.nanoTime();
        try (Table table = Tables.read(file, ReadOptions.defaults())) {
            double seconds = (System.nanoTime() - start) / 1e9;
            double sum = 0;
            for (int b = 0; b < table.store().blockCount(); b++) {
                Block block = table.store().block(b);
                sum += Arrays.stream(block.y(), 0, block.rows()).sum();
            }
            System.out.println(seconds + " " + sum);
        }
    }
}
