package io.github.indexfit.internal.sample;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.indexfit.Family;
import io.github.indexfit.Planted;
import io.github.indexfit.Samples;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.TestRows;
import io.github.indexfit.internal.data.Workers;
import io.github.indexfit.internal.linalg.Statistics;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class SampleTest {
    private static double[][] counting(int rows, double first) {
        return IntStream.range(0, rows)
                .mapToObj(i -> new double[] {first + i, 0.1})
                .toArray(double[][]::new);
    }

    @Test
    void theSurveyKeepsItsDigitsUnderALargeOffset() {
        int n = 50_000;
        ColumnStatistics survey = ColumnStatistics.of(TestRows.of(counting(n, 1e12), new double[n]), Family.GAUSSIAN);
        assertThat(survey.mean(0)).isCloseTo(1e12 + (n - 1) / 2.0, within(1e-3));
        assertThat(survey.deviation(0)).isCloseTo(Math.sqrt(((double) n * n - 1) / 12), within(1e-6));
        assertThat(survey.deviation(1)).isZero();
    }

    @Test
    void everyFoldOfASortedFileSpansIt() {
        int n = 200_000;
        Sample sample =
                Sampler.draw(TestRows.of(counting(n, 0), new double[n]), n, Sampler.Size.USUAL, 0, Workers.of(1));
        assertThat(sample.size()).isBetween(39_000, 41_000);
        for (int fold = 0; fold < Sample.FOLDS; fold++) {
            assertThat(Statistics.mean(sample.fold(fold).first(1000).column(0))).isCloseTo(n / 2.0, within(0.04 * n));
        }
    }

    @Test
    void aGroupStaysInOneFold() {
        long[] groups = LongStream.range(0, 600).map(row -> row % 20).toArray();
        double[] labels = Arrays.stream(groups).asDoubleStream().toArray();
        Rows rows = TestRows.of(Samples.of(counting(600, 0), labels).withGroups(groups));
        Sample sample = Sampler.draw(rows, 600, Sampler.Size.USUAL, 3, Workers.of(1));
        for (int fold = 0; fold < Sample.FOLDS; fold++) {
            assertThat(sample.fold(fold).size()).isEqualTo(120);
            assertThat(Statistics.distinct(sample.fold(fold).labels())).isEqualTo(4);
        }
    }

    @Test
    void whiteningDropsADeterminedFeatureAndLeavesTheIdentity() {
        double[][] x = new Planted(1).rows(300, 4);
        for (double[] row : x) {
            row[1] += 3 * row[0];
            row[2] = row[0] - row[1];
        }
        Whitening whitening =
                Whitening.of(Sampler.draw(TestRows.of(x, new double[300]), 300, Sampler.Size.USUAL, 0, Workers.of(1)));
        assertThat(whitening.sample().covariance())
                .containsExactly(new double[] {1, 0, 0, 0, 1, 0, 0, 0, 1}, within(1e-10));
    }
}
