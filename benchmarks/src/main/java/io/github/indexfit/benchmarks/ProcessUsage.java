package io.github.indexfit.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * One whole process, from start to exit.
 *
 * @param megabytes the peak resident memory; NaN without GNU time
 * @param words what it printed
 */
record ProcessUsage(double seconds, double megabytes, String[] words) {

    static ProcessUsage run(List<String> command) throws IOException, InterruptedException {
        Path peak = Files.createTempFile("indexfit-benchmark-", ".txt");
        try {
            List<String> line = new ArrayList<>(List.of("time", "-f", "%M", "-o", peak.toString()));
            boolean hasTime = succeeds(List.of("time", "-f", "%M", "true"));
            line.addAll(command);
            long start = System.nanoTime();
            String[] words = ChildProcess.run(hasTime ? line : command);
            double seconds = (System.nanoTime() - start) / 1e9;
            double kibibytes = hasTime ? Double.parseDouble(Files.readString(peak)) : Double.NaN;
            return new ProcessUsage(seconds, kibibytes * 1024 / 1e6, words);
        } finally {
            Files.delete(peak);
        }
    }

    static ProcessUsage median(List<ProcessUsage> runs) {
        return runs.stream()
                .sorted(Comparator.comparingDouble(ProcessUsage::seconds))
                .toList()
                .get(runs.size() / 2);
    }

    static boolean succeeds(List<String> command) throws InterruptedException {
        try {
            Process process = new ProcessBuilder(command)
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start();
            return process.waitFor() == 0;
        } catch (IOException notInstalled) {
            return false;
        }
    }
}
