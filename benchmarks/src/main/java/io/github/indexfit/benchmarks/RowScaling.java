package io.github.indexfit.benchmarks;

import io.github.indexfit.Samples;
import io.github.indexfit.SingleIndex;
import io.github.indexfit.io.DataFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/**
 * Reads and fits a CSV of 21 columns, and one with ten times the rows, each in a fresh JVM under -Xmx256m:
 * RowScaling [ROWS]. By default the smaller is just past the size that stays on the heap. Needs Linux for peak memory.
 */
public final class RowScaling {
    private RowScaling() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        if (args.length == 2) {
            fitOnce(Path.of(args[1]));
            return;
        }
        long rows = args.length == 0 ? 700_000 : Long.parseLong(args[0]);
        double[] small = measure(rows);
        double[] large = measure(10 * rows);
        System.out.printf(
                Locale.ROOT,
                "Ten times the rows: %.1f times the time (target at most 11), %.2f times the peak memory (target 1)%n",
                large[0] / small[0],
                large[1] / small[1]);
    }

    /** The seconds, and the peak resident megabytes. */
    private static double[] measure(long rows) throws IOException, InterruptedException {
        try (PlantedCsv csv = PlantedCsv.write(21, rows, Long.MAX_VALUE, true)) {
            String[] words = ChildProcess.java(
                    "-Xmx256m", RowScaling.class, "once", csv.path().toString());
            if (Long.parseLong(words[0]) != rows) {
                throw new IllegalStateException("The fit had " + words[0] + " of " + rows + " rows");
            }
            double read = Double.parseDouble(words[1]);
            double fit = Double.parseDouble(words[2]);
            double peak = Double.parseDouble(words[3]);
            System.out.printf(Locale.ROOT, "%d rows: read %.2f s, fit %.2f s, peak %.0f MB%n", rows, read, fit, peak);
            return new double[] {read + fit, peak};
        }
    }

    private static void fitOnce(Path file) throws IOException {
        long start = System.nanoTime();
        try (Samples samples = DataFiles.read(file)) {
            long read = System.nanoTime();
            long rows = SingleIndex.defaults().fit(samples).summary().fitted().rowCount();
            long end = System.nanoTime();
            String peak = Files.readAllLines(Path.of("/proc/self/status")).stream()
                    .filter(line -> line.startsWith("VmHWM:"))
                    .findFirst()
                    .orElseThrow();
            double megabytes = Double.parseDouble(peak.replaceAll("\\D", "")) / 1024;
            System.out.println(rows + " " + (read - start) / 1e9 + " " + (end - read) / 1e9 + " " + megabytes);
        }
    }
}
