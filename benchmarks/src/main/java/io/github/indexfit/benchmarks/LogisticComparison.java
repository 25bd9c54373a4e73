package io.github.indexfit.benchmarks;

import io.github.indexfit.Family;
import io.github.indexfit.IndexModel;
import io.github.indexfit.Link;
import io.github.indexfit.Samples;
import io.github.indexfit.SingleIndex;
import io.github.indexfit.internal.likelihood.Likelihoods;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.io.DataFiles;
import io.github.indexfit.lab.internal.simulate.FamilyLabels;
import io.github.indexfit.lab.internal.simulate.Simulation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;

/** A plain logistic regression on 50 features. Ours also gives standard errors, tests, effects and intervals. */
final class LogisticComparison {
    private LogisticComparison() {}

    static void print(int rows) throws IOException, InterruptedException {
        Simulation simulation = PlantedArrays.singleIndex("z", 50);
        Path file = PlantedArrays.npy(FamilyLabels.of(simulation, Likelihoods.of(Family.BINOMIAL), 1, 0, 0)
                .on(simulation.streamed(rows)));
        try (Samples samples = DataFiles.read(file)) {
            SingleIndex plain = SingleIndex.defaults()
                    .withFamily(Family.BINOMIAL)
                    .withLink(Link.of("z"))
                    .withShrink(false);
            ToolResult.Warm ours = ToolResult.Warm.of(() -> plain.fit(samples));
            System.out.printf(Locale.ROOT, "%d x 50: indexfit, warm fit %.2f s%n", rows, ours.seconds());
            if (Peer.GLUM.isPresent()) {
                double fastest = Math.min(peer("glum", file, ours.model()), peer("sklearn", file, ours.model()));
                RatioLine.atLeast("warm fit, times as fast as the faster peer", fastest / ours.seconds(), 1.5);
            }
        } finally {
            Files.delete(file);
        }
    }

    /** The peer's seconds. It must find our direction. */
    private static double peer(String name, Path file, IndexModel ours) throws IOException, InterruptedException {
        double[] numbers = Arrays.stream(ChildProcess.python("logistic.py", file, name))
                .mapToDouble(Double::parseDouble)
                .toArray();
        double miss = 1
                - Math.abs(Dense.dot(
                        Dense.unit(Arrays.copyOfRange(numbers, 1, numbers.length)),
                        ours.terms().get(0).weights()));
        if (!(miss < 1e-6)) {
            throw new IllegalStateException(name + " found another direction: 1 - overlap is " + miss);
        }
        System.out.printf(Locale.ROOT, "  %s, call alone %.2f s%n", name, numbers[0]);
        return numbers[0];
    }
}
