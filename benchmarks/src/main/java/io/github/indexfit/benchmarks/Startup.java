package io.github.indexfit.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A small fit through the launcher, against a JVM that does nothing. The two take turns. */
final class Startup {
    private Startup() {}

    static void print(Class<?> empty, int repeats) throws IOException, InterruptedException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        List<ProcessUsage> fits = new ArrayList<>();
        List<ProcessUsage> idle = new ArrayList<>();
        prepareLauncher();
        for (int k = 0; k < repeats; k++) {
            fits.add(ProcessUsage.run(List.of("./indexfit", "fit", "examples/concrete.csv")));
            idle.add(ProcessUsage.run(List.of(java, "-cp", "benchmarks/target/classes", empty.getName())));
        }
        ProcessUsage fit = ProcessUsage.median(fits);
        ProcessUsage nothing = ProcessUsage.median(idle);
        System.out.printf(
                Locale.ROOT,
                "fit examples/concrete.csv: %.3f s, %.0f MB; an empty main: %.3f s, %.0f MB%n",
                fit.seconds(),
                fit.megabytes(),
                nothing.seconds(),
                nothing.megabytes());
        RatioLine.atMost("time, over that of an empty main", fit.seconds() / nothing.seconds(), 9);
    }

    /** Keeps the launcher's one-off build out of the timings. */
    static void prepareLauncher() throws IOException, InterruptedException {
        ChildProcess.run(List.of("./indexfit", "--version"));
    }
}
