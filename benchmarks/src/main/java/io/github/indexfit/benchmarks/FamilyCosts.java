package io.github.indexfit.benchmarks;

import io.github.indexfit.Family;
import io.github.indexfit.internal.data.BlockStore;
import io.github.indexfit.internal.data.LocalRows;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.data.Trials;
import io.github.indexfit.internal.data.Workers;
import io.github.indexfit.internal.fit.Estimators;
import io.github.indexfit.internal.likelihood.Likelihood;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.Names;
import io.github.indexfit.internal.spec.Option;
import io.github.indexfit.internal.spec.ResponseRoles;
import io.github.indexfit.lab.internal.simulate.FamilyLabels;
import io.github.indexfit.lab.internal.simulate.Simulation;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;

/**
 * The warm CPU time of each family's fit on one thread, over that of a Gaussian fit to the same features and index:
 * FamilyCosts [ROWS [FEATURES]]. It should be at most 2 for each linear predictor.
 */
public final class FamilyCosts {
    private static final int REPEATS = 5;
    private static final int OUTPUTS = 4;
    private static final int TRIALS = 20;

    private FamilyCosts() {}

    public static void main(String[] args) {
        int rows = args.length > 0 ? Integer.parseInt(args[0]) : 20_000;
        Simulation simulation = PlantedArrays.singleIndex("abs", args.length > 1 ? Integer.parseInt(args[1]) : 20);
        Schema plain = Schema.numbered(simulation.scenario().features());
        Map<String, DoubleSupplier> fits = new LinkedHashMap<>();
        for (Family family : Family.values()) {
            fits.put(
                    Names.word(family),
                    timed(simulation, rows, ResponseRoles.withClasses(plain, family, OUTPUTS - 1), family));
        }
        fits.put(
                "binomial with trials",
                timed(simulation, rows, plain.withTrials(new Trials("n", true)), Family.BINOMIAL));
        fits.put(
                "several responses",
                timed(
                        simulation,
                        rows,
                        plain.withTargets(Schema.numbered(OUTPUTS).columns()),
                        Family.GAUSSIAN));
        Map<String, Double> least = new LinkedHashMap<>();
        for (int repeat = 0; repeat < REPEATS; repeat++) {
            fits.forEach((name, fit) -> least.merge(name, fit.getAsDouble(), Math::min));
        }
        double gaussian = Objects.requireNonNull(least.remove("gaussian"));
        System.out.printf(Locale.ROOT, "gaussian: %.3f s%n", gaussian);
        least.forEach((name, seconds) -> RatioLine.atMost(name + ", for each predictor", seconds / gaussian, 2));
    }

    /** Fits once, and gives the seconds for each linear predictor. */
    private static DoubleSupplier timed(Simulation simulation, int count, Schema schema, Family family) {
        FitOptions options = FitOptions.defaults().with(Option.FAMILY, family).with(Option.THREADS, 1);
        Likelihood likelihood = options.likelihood(schema);
        BlockStore drawn = FamilyLabels.of(simulation, likelihood, 0.5, schema.trials() == null ? 0 : TRIALS, 0)
                .on(simulation.streamed(count));
        Rows rows = new LocalRows(
                BlockStore.inMemory(
                        IntStream.range(0, drawn.blockCount())
                                .mapToObj(drawn::block)
                                .toList(),
                        drawn.width()),
                Workers.of(1));
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        return () -> {
            long start = threads.getCurrentThreadCpuTime();
            Estimators.fit(rows, schema, options);
            return (threads.getCurrentThreadCpuTime() - start) / 1e9 / likelihood.predictors();
        };
    }
}
