package io.github.indexfit.benchmarks.scoreboard;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs each case on each seed and size, and prints successes, the median figure and the mean CPU seconds. */
final class PlantedBoard {
    private record Run(int seed, TrialOutcome outcome, double seconds) {}

    private record Line(String label, String figure, List<CompletableFuture<Run>> runs) {}

    private PlantedBoard() {}

    static void print(Options options, Executor pool) {
        List<Case> cases = Stream.of(SingleCases.all(), NetworkCases.all(), ModelCases.all())
                .flatMap(List::stream)
                .filter(each -> options.selects(each.name()))
                .toList();
        if (cases.isEmpty()) {
            throw new IllegalArgumentException("No case's name contains any of " + options.filters() + ".");
        }
        List<Line> lines = new ArrayList<>();
        for (Case each : cases) {
            for (double factor : options.rowFactors()) {
                List<CompletableFuture<Run>> runs = IntStream.range(options.first(), options.first() + options.seeds())
                        .mapToObj(seed -> CompletableFuture.supplyAsync(() -> run(each, seed, factor), pool))
                        .toList();
                lines.add(new Line(each.name() + (factor == 1 ? "" : " x" + factor), each.figure(), runs));
            }
        }
        Lines.print("case", "%9s %10s %-10s %7s", "passed", "median", "", "CPU s");
        long passed = 0;
        double seconds = 0;
        for (Line line : lines) {
            List<Run> runs = line.runs().stream().map(CompletableFuture::join).toList();
            List<Run> failed =
                    runs.stream().filter(run -> !run.outcome().passed()).toList();
            double median = Vectors.median(
                    runs.stream().mapToDouble(run -> run.outcome().figure()).toArray());
            double mean = Vectors.mean(runs.stream().mapToDouble(Run::seconds).toArray());
            int successes = runs.size() - failed.size();
            Lines.print(
                    line.label(), "%9s %10.6f %-10s %7.2f", successes + "/" + runs.size(), median, line.figure(), mean);
            if (options.verbose()) {
                failed.forEach(run -> System.out.println(Lines.INDENT + "seed " + run.seed() + ": "
                        + run.outcome().failure()));
            }
            passed += successes;
            seconds += mean;
        }
        Lines.print("total", "%9s %21s %7.2f", passed + "/" + lines.size() * options.seeds(), "", seconds);
    }

    private static Run run(Case each, int seed, double rowFactor) {
        Trial trial = new Trial(((long) each.name().hashCode() << 32) + seed, rowFactor);
        TrialOutcome outcome;
        try {
            outcome = each.problem().apply(trial);
        } catch (RuntimeException e) {
            outcome = new TrialOutcome(
                    Double.NaN,
                    e + " at " + Stream.of(e.getStackTrace()).limit(3).toList());
        }
        return new Run(seed, outcome, trial.seconds());
    }
}
