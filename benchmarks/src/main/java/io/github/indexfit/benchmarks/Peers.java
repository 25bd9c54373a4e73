package io.github.indexfit.benchmarks;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.runner.RunnerException;

/**
 * Runs indexfit and its peers side by side, and prints each ratio beside its target: Peers [--percent N] [CASE...].
 * With no case it runs them all. --percent shrinks the rows for a trial run; the cases tables, loops and kernels keep their sizes.
 */
public final class Peers {
    private static final List<String> CASES = List.of(
            "single",
            "network",
            "tables",
            "large",
            "logistic",
            "predict",
            "report",
            "startup",
            "heap",
            "threads",
            "loops",
            "kernels",
            "chow",
            "spark");
    private static final int FULL = 100;

    private Peers() {}

    /** The yardstick for start-up. */
    static final class Empty {
        private Empty() {}

        public static void main(String[] args) {}
    }

    public static void main(String[] args) throws IOException, InterruptedException, RunnerException {
        int percent = FULL;
        List<String> chosen = new ArrayList<>();
        for (int k = 0; k < args.length; k++) {
            if (args[k].equals("--percent") && k + 1 < args.length && args[k + 1].matches("[1-9][0-9]?|100")) {
                percent = Integer.parseInt(args[++k]);
            } else if (CASES.contains(args[k])) {
                chosen.add(args[k]);
            } else {
                System.err.println(
                        "usage: benchmarks/run Peers [--percent 1..100] [CASE...], with cases among " + CASES);
                System.exit(2);
            }
        }
        System.out.println("Java " + Runtime.version() + ", " + System.getProperty("os.name") + " "
                + System.getProperty("os.arch") + ", " + Runtime.getRuntime().availableProcessors() + " cores");
        if (percent < FULL) {
            System.out.println("A trial run on " + percent + "% of the rows. The targets are for all of them.");
        }
        for (String name : chosen.isEmpty() ? CASES : chosen) {
            System.out.println("\n== " + name);
            run(name, percent);
        }
    }

    private static void run(String name, int percent) throws IOException, InterruptedException, RunnerException {
        switch (name) {
            case "single" -> FitComparison.single(200_000 * percent / FULL);
            case "network" -> FitComparison.network(100_000 * percent / FULL);
            case "tables" -> TableComparison.print(System.getenv("TABLES"));
            case "large" -> FitComparison.large(1_000_000 * percent / FULL);
            case "logistic" -> LogisticComparison.print(1_000_000 * percent / FULL);
            case "predict" -> StreamingCosts.predict(2_000_000 * percent / FULL);
            case "report" -> StreamingCosts.report(500_000 * percent / FULL);
            case "loops" -> LoopRates.print();
            case "spark" ->
                System.out.print(
                        ChildProcess.output(List.of("spark/benchmark", Integer.toString(5_000_000 * percent / FULL))));
            case "threads" -> ThreadScaling.print(100_000 * percent / FULL);
            case "startup" -> Startup.print(Empty.class, percent < FULL ? 1 : 9);
            case "heap" -> LiveHeap.print(500_000 * percent / FULL);
            case "kernels" -> {
                if (Peer.NUMPY.isPresent()) {
                    KernelRatios.main(new String[0]);
                }
            }
            case "chow" -> {
                if (Peer.NUMPY.isPresent()) {
                    ChowRatios.main(new String[] {Integer.toString(65_536 * percent / FULL)});
                }
            }
            default -> throw new IllegalArgumentException(name);
        }
    }
}
