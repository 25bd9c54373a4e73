package io.github.indexfit.benchmarks.scoreboard;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Fits planted problems, or cross-validates on tables, and prints a line for each. {@link Options} lists the flags. */
public final class Scoreboard {
    private Scoreboard() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        ExecutorService pool = Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors(), task -> {
            Thread thread = new Thread(task);
            thread.setDaemon(true);
            return thread;
        });
        try {
            Options options = Options.parse(List.of(arguments));
            Path tables = options.tables();
            if (!options.vary().isEmpty()) {
                ThresholdSweep.print(options.vary(), List.of(arguments));
            } else if (tables != null) {
                TableBoard.print(tables, options, pool);
            } else {
                PlantedBoard.print(options, pool);
            }
        } catch (IllegalArgumentException e) {
            System.err.println(e.getMessage());
            System.err.print(Options.USAGE);
            System.exit(2);
        }
    }
}
