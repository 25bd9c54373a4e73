package io.github.indexfit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SensitivityTest {
    /** For y = u₀ + 2 u₁u₂ the variance is 5, the total indices are 1/5, 4/5 and 4/5, and the mean squared slopes 1, 4 and 4. */
    @Test
    void sobolIndicesAndActivityScoresMatchTheirClosedForms() {
        FitSummary summary = MultiIndex.defaults()
                .fit(GaussianTable.of(1, 2500, 4, 0.05, u -> u[0] + 2 * u[1] * u[2])
                        .samples())
                .summary();
        assertThat(summary.columns().stream()
                        .mapToDouble(ColumnImportance::totalSobol)
                        .toArray())
                .containsExactly(new double[] {0.2, 0.8, 0.8, 0}, within(0.08));
        assertThat(summary.subspace().orElseThrow().activityScores())
                .containsExactly(new double[] {0.2, 0.8, 0.8, 0}, within(0.1));
    }

    @Test
    void theReportedDistanceIsAboutTheTrueOne() {
        double reported = 0;
        double actual = 0;
        for (int seed = 0; seed < 5; seed++) {
            Subspace subspace = SingleIndex.defaults()
                    .fit(GaussianTable.of(seed, 400, 12, 0.7, u -> u[0] + u[0] * u[0] / 2)
                            .samples())
                    .summary()
                    .subspace()
                    .orElseThrow();
            reported += subspace.distances().orElseThrow()[0];
            actual += Math.sqrt(1 - Math.pow(subspace.vectors()[0][0], 2));
            assertThat(subspace.eigenvalues()[0])
                    .isBetween(
                            subspace.eigenvalueRanges().orElseThrow()[0][0],
                            subspace.eigenvalueRanges().orElseThrow()[0][1]);
        }
        assertThat(reported / actual).isBetween(0.5, 2.0);
    }

    @Test
    void aSpanIsStableWhereItsTwoEqualDirectionsAreNot() {
        Subspace subspace = MultiIndex.defaults()
                .fit(GaussianTable.of(2, 600, 5, 0.05, u -> u[0] * u[0] + u[1] * u[1])
                        .samples())
                .summary()
                .subspace()
                .orElseThrow();
        double[] distances = subspace.distances().orElseThrow();
        assertThat(distances[1]).isLessThan(0.02).isLessThan(distances[0] / 5);
        assertThat(subspace.sameDimension()).isEqualTo(1);
    }

    /** For independent columns of equal spread, u₀ + u₁ owes half of its variance to each. In the design they are correlated. */
    @Test
    void sobolIndicesDoNotFollowTheCorrelationsOfTheDesign() {
        Random random = new Random(1);
        double[][] x = new double[40][];
        for (int i = 0; i < x.length; i += 2) {
            double first = random.nextGaussian();
            double second = first + 0.5 * random.nextGaussian();
            x[i] = new double[] {first, second};
            x[i + 1] = new double[] {second, first};
        }
        double[] y = Arrays.stream(x).mapToDouble(row -> row[0] + row[1]).toArray();
        assertThat(SingleIndex.defaults().withLink(Link.of("z")).fit(Samples.of(x, y)).summary().columns().stream()
                        .mapToDouble(ColumnImportance::totalSobol)
                        .toArray())
                .containsExactly(new double[] {0.5, 0.5}, within(0.03));
    }
}
