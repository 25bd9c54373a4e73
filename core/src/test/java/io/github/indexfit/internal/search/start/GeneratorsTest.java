package io.github.indexfit.internal.search.start;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.indexfit.Planted;
import io.github.indexfit.internal.expression.Expression;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Searches;
import io.github.indexfit.internal.search.Stage;
import io.github.indexfit.internal.search.Threshold;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A random direction among 20 features has an overlap of about 0.22 with the truth. */
class GeneratorsTest {
    private final Planted planted = new Planted(1);
    private double[] truth = planted.direction(20);

    private Residuals residuals(int rows, String formula, boolean given) {
        Expression link = Expression.parse(formula);
        double[][] x = planted.rows(rows, truth.length);
        Sample sample = Searches.sample(x, planted.labels(x, truth, link::value, 0.01));
        Residuals residuals = new Residuals(sample, Loss.squared(), given ? new GivenLink(link) : null, Stage.WHOLE, 1);
        residuals.budget = Threshold.LAST_RESORT_BUDGET.get();
        return residuals;
    }

    /** The best overlap with the truth among the starts whose names contain this text. */
    private double best(StartGenerator generator, Residuals residuals, String name) {
        return generator.starts(residuals).stream()
                .filter(start -> start.name().contains(name))
                .mapToDouble(start -> Planted.overlap(residuals.whitening.restore(start.direction()), truth))
                .max()
                .orElseThrow();
    }

    @ParameterizedTest
    @CsvSource({
        "tanh(z), least squares",
        "exp(2*z), 'ranks, degree 1'",
        "z^2, 'degree 2, highest'",
        "-abs(z), 'degree 2, lowest'",
        "z^3-3*z, squared ranks"
    })
    void ranksFindLinksWithALowDegreeInSomeTransform(String link, String name) {
        assertThat(best(Generators::ranks, residuals(3000, link, false), name)).isGreaterThan(0.85);
    }

    @ParameterizedTest
    @CsvSource({"sigmoid, degree 1", "square, degree 2"})
    void aGivenLinkIsInverted(String link, String name) {
        assertThat(best(Generators::inverted, residuals(600, link, true), name)).isGreaterThan(0.9);
    }

    @ParameterizedTest
    @CsvSource({"z^3-3*z, degree 3", "z^4-6*z^2+3, degree 4"})
    void tracesFindHermiteLinks(String link, String name) {
        assertThat(best(Generators::traces, residuals(20_000, link, false), name))
                .isGreaterThan(0.8);
    }

    @ParameterizedTest
    @CsvSource({"z, 1", "z^2-1, 2", "z^3-3*z, 3"})
    void thePublishedEstimatorFindsTheLinkOfItsDegree(String link, int degree) {
        assertThat(best(Generators.published(degree), residuals(6000, link, false), "published"))
                .isGreaterThan(0.9);
    }

    @Test
    void anOscillationInOneFeatureIsFound() {
        truth = new double[20];
        truth[13] = 1;
        assertThat(best(Generators::features, residuals(600, "cos(4*z)", false), ""))
                .isCloseTo(1, within(1e-9));
    }

    @Test
    void blendsFindADirectionInTheSpanOfEarlierStarts() {
        truth = Arrays.copyOf(new double[] {0.5, -0.5, 0.5, 0.5}, 20);
        Residuals residuals = residuals(1000, "cos(2*z)", false);
        for (int k = 0; k < 4; k++) {
            residuals.offered.add(Start.of("half right", residuals.whitening.along(residuals.centred.column(k))));
        }
        assertThat(best(Generators::blends, residuals, "")).isGreaterThan(0.9);
    }

    @Test
    void propagationSharpensTheMomentsOfPhaseRetrieval() {
        truth = planted.direction(80);
        Residuals residuals = residuals(240, "abs", true);
        double moment = best(Generators::inverted, residuals, "");
        assertThat(best(ExpectationPropagation.of(Generators::inverted), residuals, ""))
                .isGreaterThan(0.97)
                .isGreaterThan((1 + moment) / 2);
    }
}
