package io.github.indexfit.internal.sample;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.indexfit.Samples;
import io.github.indexfit.internal.data.Counts;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.TestRows;
import io.github.indexfit.internal.data.Workers;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ScoredRowsTest {
    private static final int ROWS = 70_000;

    private static Set<Double> labels(Sample sample) {
        return Arrays.stream(sample.labels()).boxed().collect(Collectors.toSet());
    }

    @Test
    void samplesOfEverySizeAreScoredOnTheSameRowsAndNeverFitThem() {
        Samples numbered = Samples.of(
                new double[ROWS][1], IntStream.range(0, ROWS).asDoubleStream().toArray());
        Samples grouped = numbered.withGroups(
                IntStream.range(0, ROWS).mapToLong(i -> i / 3).toArray());
        for (Rows rows : List.of(TestRows.of(numbered), TestRows.of(grouped))) {
            Set<Double> expected = labels(Sampler.draw(rows, ROWS, Sampler.Size.USUAL, 1, Workers.of(1))
                    .fold(0));
            assertThat(expected).hasSizeBetween(7600, 8400);
            for (Sampler.Size size : Sampler.Size.values()) {
                Sample sample = Sampler.draw(rows, ROWS, size, 1, Workers.of(2));
                assertThat(labels(sample.scored()).equals(expected)).isTrue();
                assertThat(labels(sample.withoutFold(0))).noneMatch(expected::contains);
            }
        }
    }

    @Test
    void copiesArePickedAsABinomialDrawWould() {
        for (double[] law : new double[][] {{1, 0.3}, {7, 0.2}, {7, 0.8}, {1e12, 2e-12}, {1e4, 0.25}}) {
            double mean = law[0] * law[1];
            double variance = mean * (1 - law[1]);
            double[] standardised = IntStream.range(0, 20_000)
                    .mapToDouble(row -> (Counts.picked(0, row, law[0], law[1]) - mean) / Math.sqrt(variance))
                    .toArray();
            assertThat(Arrays.stream(standardised).average().orElseThrow()).isCloseTo(0, within(0.03));
            assertThat(Arrays.stream(standardised).map(z -> z * z).average().orElseThrow())
                    .isCloseTo(1, within(0.04));
        }
    }
}
