package io.github.indexfit.internal.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.indexfit.FitSummary;
import io.github.indexfit.IndexModel;
import io.github.indexfit.Link;
import io.github.indexfit.MultiIndex;
import io.github.indexfit.Planted;
import io.github.indexfit.Samples;
import io.github.indexfit.SingleIndex;
import io.github.indexfit.SparseNetwork;
import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.ensemble.Ensemble;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.sample.Units;
import io.github.indexfit.internal.search.estimator.IndexClasses;
import io.github.indexfit.internal.search.estimator.NetworkClasses;
import io.github.indexfit.internal.search.transform.TransformSearch;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.ModelKind;
import io.github.indexfit.internal.spec.Option;
import io.github.indexfit.internal.term.IndexTerm;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The model that the held-out rows score must owe nothing to them. */
class HeldOutTest {
    static Stream<Arguments> estimators() {
        FitOptions single = FitOptions.defaults();
        return Stream.of(
                Arguments.of("learned link", single, 400),
                Arguments.of("learned link, in stages", single, 4500),
                Arguments.of("given link", single.with(Option.LINK, "abs"), 400),
                Arguments.of("sparse", single.with(Option.SPARSE, true), 400),
                Arguments.of("multi", Searches.MULTI, 400),
                Arguments.of("network", Searches.NETWORK, 400),
                Arguments.of("transforms", single.with(Option.TRANSFORM, "learn"), 400),
                Arguments.of("auto", single.with(Option.MODEL, "auto"), 400));
    }

    /** Every number of the trained model, followed by its predictions. */
    private static List<Double> trained(Sample sample, FitOptions options) {
        Problem problem = Searches.problem(sample, options);
        Outcome outcome = options.kind() == ModelKind.AUTO
                ? Ensemble.of(problem, Units.identity(sample.width()), sample.size())
                        .outcome()
                : TransformSearch.run(
                        problem,
                        some -> Search.run(
                                some,
                                options.kind() == ModelKind.NETWORK ? NetworkClasses.of(some) : IndexClasses.of(some)));
        Fit fit = Objects.requireNonNull(outcome.trained());
        assertThat(Search.bends(fit)).isPositive();
        List<Double> numbers = new ArrayList<>(List.of(fit.model().intercept(), fit.total()));
        for (IndexTerm term : fit.terms()) {
            Arrays.stream(term.dense(sample.width())).forEach(numbers::add);
            Arrays.stream(term.curve().parameters()).forEach(numbers::add);
        }
        Arrays.stream(sample.predictor(fit.model())).forEach(numbers::add);
        return numbers;
    }

    /** The sample with the labels of one fold made to depend on a feature that the others ignore. */
    private static Sample changed(Sample sample, int fold, double slope) {
        List<Block> inside = sample.fold(fold).blocks();
        return sample.mapped(sample.width(), block -> {
            double[] y = block.y().clone();
            if (inside.contains(block)) {
                Arrays.setAll(y, i -> y[i] + slope * block.x()[i * block.width() + 4]);
            }
            return block.withLabels(y);
        });
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("estimators")
    void theTrainedModelIgnoresTheHeldOutLabelsAndNoOthers(String name, FitOptions options, int rows) {
        Sample sample = Searches.sample(
                1, rows, 5, 0.2, x -> Math.abs(x[0] + x[1]) - 1 + (name.equals("auto") ? x[2] * x[3] : 0));
        List<Double> original = trained(sample, options);
        Sample other = changed(sample, 0, 2);
        assertThat(other.fold(0).labels()).isNotEqualTo(sample.fold(0).labels());
        assertThat(trained(other, options)).as(name).isEqualTo(original);
        assertThat(trained(changed(sample, 2, 0.01), options)).as(name).isNotEqualTo(original);
    }

    @ParameterizedTest
    @ValueSource(strings = {"learned", "sparse", "multi", "network"})
    void pureNoiseScoresNothingAndIntervalsCoverFreshRows(String estimator) {
        int seeds = 8;
        double r2 = 0;
        double covered = 0;
        for (int seed = 0; seed < seeds; seed++) {
            Planted planted = new Planted(seed);
            Samples samples = Samples.of(planted.rows(150, 20), planted.rows(1, 150)[0]);
            IndexModel model = switch (estimator) {
                case "learned" -> SingleIndex.defaults().fit(samples);
                case "sparse" -> SingleIndex.defaults().withSparse(true).fit(samples);
                case "multi" -> MultiIndex.defaults().fit(samples);
                default -> SparseNetwork.defaults().fit(samples);
            };
            r2 += model.summary().heldOut().orElseThrow().r2() / seeds;
            for (double[] interval : model.intervals(planted.rows(500, 20), 0.9)) {
                double y = planted.normal();
                covered += interval[0] <= y && y <= interval[1] ? 1.0 / (500 * seeds) : 0;
            }
        }
        assertThat(r2).isLessThanOrEqualTo(0);
        // From 30 held-out rows, conformal coverage is Beta(28, 3): mean 0.903, deviation 0.052, or 0.019 over 8 seeds.
        assertThat(covered).isCloseTo(0.903, within(3 * 0.019));
    }

    @Test
    void aModelFoundOnlyWithEveryRowHasNoHeldOutScoreAndWarns() {
        int unscored = 0;
        for (int seed = 0; seed < 5; seed++) {
            Planted planted = new Planted(seed);
            double[][] x = planted.rows(90, 50);
            double[] w = planted.direction(50);
            IndexModel model = SingleIndex.defaults()
                    .withLink(Link.of("square"))
                    .fit(Samples.of(x, planted.labels(x, w, z -> z * z, 0)));
            FitSummary summary = model.summary();
            boolean warns = summary.warnings().stream().anyMatch(warning -> warning.contains("only with every row"));
            assertThat(warns).isEqualTo(summary.heldOut().isEmpty());
            if (warns) {
                unscored++;
                // A direction that fitted by chance would have an overlap of about 1 / √50.
                assertThat(Planted.overlap(model, w)).isGreaterThan(4 / Math.sqrt(50));
                assertThatThrownBy(() -> model.intervals(x, 0.9)).hasMessageContaining("interval");
            }
        }
        // The inner split has 1.1 rows for each feature, too few for phase retrieval; the whole sample has 1.8.
        assertThat(unscored).isGreaterThanOrEqualTo(2);
    }
}
