package io.github.indexfit.internal.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.indexfit.Planted;
import io.github.indexfit.Samples;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.data.TestRows;
import io.github.indexfit.internal.model.Scores;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.Option;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CrossValidationTest {
    private final Planted planted = new Planted(8);

    private static CrossValidation.Result run(Samples samples, int folds, boolean contiguous) {
        Schema schema = Schema.numbered(samples.featureNames().size());
        return CrossValidation.run(
                TestRows.of(samples), schema, FitOptions.defaults().with(Option.CONTIGUOUS, contiguous), folds);
    }

    @Test
    void scoresMatchWhatTheTruthExplains() {
        double[][] x = planted.rows(3000, 3);
        // The variances are 1 for z, 2 for z² and 1 for the noise.
        double[] y = Planted.each(x, row -> row[0] + row[0] * row[0] + planted.normal());
        CrossValidation.Result result = run(Samples.of(x, y), 3, false);
        assertThat(result.folds()).extracting(Scores::rows).containsOnly(1000L);
        assertThat(result.pooled().r2()).isCloseTo(0.75, within(0.03));
        assertThat(result.linearPooled().r2()).isCloseTo(0.25, within(0.05));
    }

    @Test
    void groupsDoNotLeakAcrossFolds() {
        double[][] people = planted.rows(30, 25);
        double[] levels = Planted.each(people, row -> planted.normal());
        double[][] x = IntStream.range(0, 300).mapToObj(i -> people[i % 30]).toArray(double[][]::new);
        Samples samples = Samples.of(
                x,
                IntStream.range(0, 300)
                        .mapToDouble(i -> levels[i % 30] + 0.01 * planted.normal())
                        .toArray());
        Samples grouped = samples.withGroups(
                IntStream.range(0, 300).mapToLong(i -> i % 30).toArray());
        assertThat(run(samples, 3, false).pooled().r2()).isGreaterThan(0.7);
        assertThat(run(grouped, 3, false).pooled().r2()).isLessThan(0.1);
        assertThatThrownBy(() -> run(grouped, 31, false)).hasMessageContaining("30 groups");
    }

    @Test
    void contiguousFoldsAreRuns() {
        double[][] x = planted.rows(90, 1);
        double[] y = IntStream.range(0, 90).mapToDouble(i -> i < 60 ? 0 : 5).toArray();
        assertThat(run(Samples.of(x, y), 3, true).folds().get(2).rmse()).isCloseTo(5, within(1e-9));
    }
}
