package io.github.indexfit.internal.linalg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class RunningMomentsTest {
    @Property(tries = 40, seed = "1")
    void wholeRowsWithGapsGiveEachColumnsWeightedMoments(
            @ForAll @IntRange(min = 3, max = 300) int rows,
            @ForAll @IntRange(min = 1, max = 20) int width,
            @ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        double[] x = random.doubles((long) rows * width, 1e6, 1e6 + 1).toArray();
        double[] weights = random.doubles(rows, 0.5, 2).toArray();
        x[random.nextInt(width)] = Double.NaN;
        RunningMoments moments = new RunningMoments(width);
        moments.addRows(x, rows, weights);
        moments.addRows(x, rows, weights);
        for (int k = 0; k < width; k++) {
            int column = k;
            int[] present = IntStream.range(0, rows)
                    .filter(i -> !Double.isNaN(x[i * width + column]))
                    .toArray();
            double weight = Arrays.stream(present).mapToDouble(i -> weights[i]).sum();
            double mean = Arrays.stream(present)
                            .mapToDouble(i -> weights[i] * x[i * width + column])
                            .sum()
                    / weight;
            double variance = Arrays.stream(present)
                            .mapToDouble(i -> weights[i] * Math.pow(x[i * width + column] - mean, 2))
                            .sum()
                    / weight;
            DoubleSummaryStatistics ends = Arrays.stream(present)
                    .mapToDouble(i -> x[i * width + column])
                    .summaryStatistics();
            assertThat(new double[] {
                        moments.weight(k), moments.mean(k), moments.deviation(k), moments.low(k), moments.high(k)
                    })
                    .containsExactly(
                            new double[] {2 * weight, mean, Math.sqrt(variance), ends.getMin(), ends.getMax()},
                            within(1e-8));
        }
    }
}
