package io.github.indexfit.internal.search;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.Prior;
import io.github.indexfit.internal.solve.StopReason;
import io.github.indexfit.internal.term.Predictor;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Entrant k is a line in feature k, and its intercept stands for its score. */
class RaceTest {
    private static final int STEPS = Threshold.FIRST_STEPS.count();
    private final Sample rows = Searches.sample(1, 100, 8, 1, x -> 0);
    private final List<List<Integer>> calls = new ArrayList<>();

    private static Race.Entrant entrant(String name, int feature, double score) {
        Predictor model = new Predictor(score, List.of(Supports.flat(feature).withWeights(new double[] {1})));
        return new Race.Entrant(name, Fit.start(model, Prior.NONE, Loss.squared()), Double.POSITIVE_INFINITY);
    }

    /** Eight entrants, worst first. */
    private static List<Race.Entrant> eight() {
        return IntStream.range(0, 8).mapToObj(k -> entrant("e" + k, k, 8 - k)).toList();
    }

    private Race race(UnaryOperator<Fit> step) {
        BiFunction<Fit, Integer, Fit> advance = (fit, steps) -> {
            calls.add(List.of(fit.last().support()[0], steps));
            return step.apply(fit);
        };
        return new Race(
                rows,
                advance,
                fits -> fits.stream()
                        .mapToDouble(fit -> fit.model().intercept())
                        .toArray());
    }

    private List<Integer> took(int steps) {
        return calls.stream()
                .filter(call -> call.get(1) == steps)
                .map(call -> call.get(0))
                .toList();
    }

    @Test
    void eachRoundHasTheBetterHalfAndTwiceTheSteps() {
        List<Race.Entrant> standings = race(fit -> fit).run(eight(), 4, field -> false);
        assertThat(took(STEPS)).hasSize(8);
        assertThat(took(2 * STEPS)).containsExactlyInAnyOrder(4, 5, 6, 7);
        assertThat(took(4 * STEPS)).containsExactlyInAnyOrder(6, 7);
        assertThat(took(8 * STEPS)).containsExactly(7);
        assertThat(standings).extracting(Race.Entrant::score).containsExactly(1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0);
    }

    @Test
    void aSlowStarterWinsIfItSurvivesTheFirstCut() {
        Race race = race(fit ->
                fit.last().support()[0] == 4 ? fit.withIntercept(fit.model().intercept() - 2) : fit);
        assertThat(race.run(eight(), 3, field -> false).get(0).name()).isEqualTo("e4");
    }

    @Test
    void repeatsOfABetterEntrantAndFailuresDropOut() {
        List<Race.Entrant> field = List.of(
                entrant("repeat", 0, 2),
                entrant("undefined", 1, Double.NaN),
                entrant("other", 2, 3),
                entrant("infinite", 3, Double.POSITIVE_INFINITY),
                entrant("best", 0, 1));
        assertThat(race(fit -> fit).run(field, 1, left -> false))
                .extracting(Race.Entrant::name)
                .containsExactly("best", "other");
    }

    @Test
    void aDecidedRaceEnds() {
        race(fit -> fit).run(eight(), 4, field -> field.get(0).score() <= 1);
        assertThat(calls).hasSize(8);
    }

    @Test
    void aConvergedEntrantTakesNoMoreSteps() {
        race(fit -> new Fit(fit.model(), fit.priors(), fit.columns(), fit.loss(), 1, 2, StopReason.SMALL_GAIN))
                .run(eight(), 4, field -> false);
        assertThat(calls).hasSize(8);
    }
}
