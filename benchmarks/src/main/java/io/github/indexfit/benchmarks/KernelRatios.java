package io.github.indexfit.benchmarks;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Prints the fused pass beside a plain read, and the weighted Gram matrix beside numpy's: medians, on one thread. */
public final class KernelRatios {
    private KernelRatios() {}

    public static void main(String[] args) throws RunnerException, IOException, InterruptedException {
        for (int d : new int[] {64, 512}) {
            Map<String, Double> millis = measure(d);
            double fused = Objects.requireNonNull(millis.get("fusedPass"));
            double read = Objects.requireNonNull(millis.get("plainRead"));
            double touch = Objects.requireNonNull(millis.get("touchLines"));
            double gram = Objects.requireNonNull(millis.get("weightedGram"));
            print("d = %d, %d rows", d, KernelBenchmark.totalRows(d));
            print(
                    "  fused pass %.1f ms: %.2f times a plain read (%.1f ms; target at most 1.3)",
                    fused, fused / read, read);
            print("    and %.2f times touching each cache line in four streams (%.1f ms)", fused / touch, touch);
            String[] peer = ChildProcess.python("weighted_gram.py", KernelBenchmark.totalRows(d), d);
            double numpy = Double.parseDouble(peer[0]);
            print(
                    "  weighted Gram %.1f ms: %.2f times as fast as numpy (%.1f ms, %s; target at least 1.5)",
                    gram, numpy / gram, numpy, String.join(" ", List.of(peer).subList(1, peer.length)));
        }
    }

    private static Map<String, Double> measure(int d) throws RunnerException {
        Options options = new OptionsBuilder()
                .include(KernelBenchmark.class.getName())
                .param("d", Integer.toString(d))
                .verbosity(VerboseMode.SILENT)
                .shouldFailOnError(true)
                .build();
        Map<String, Double> millis = new HashMap<>();
        for (RunResult result : new Runner(options).run()) {
            millis.put(
                    result.getPrimaryResult().getLabel(),
                    result.getPrimaryResult().getStatistics().getPercentile(50));
        }
        return millis;
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is not a dependency.
    private static void print(String format, Object... values) {
        System.out.println(String.format(Locale.ROOT, format, values));
    }
}
