package io.github.indexfit.internal.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.solve.Fit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LocalSearchTest {
    private static Move freeing(int feature) {
        return (fit, context) -> List.of(Supports.freeing(fit, 0, new int[] {feature}));
    }

    @Test
    void takesGainsAndRefusesLosses() {
        Sample rows = Searches.sample(1, 300, 6, 0.3, x -> x[0] + x[2] - x[4]);
        Move spoil = (fit, context) -> List.of(fit.withTerm(0, Supports.flat(5)));
        List<Move> moves = List.of(spoil, freeing(2), Searches.NO_MOVE, freeing(4));
        Fit best = LocalSearch.improve(Searches.line(rows, 0), moves, Searches.context(rows, Searches.MULTI, false));
        assertThat(best.last().support()).containsExactly(0, 2, 4);
        assertThat(best.last().weights()).containsExactly(new double[] {1, 1, -1}, within(0.07));
    }

    @Test
    void refusesAFallInTheLossThatIsBelowItsPrice() {
        Sample rows = Searches.sample(2, 300, 20, 1, x -> x[0]);
        Fit start = Searches.line(rows, 0);
        Move all = (fit, context) -> List.of(Supports.freeing(fit, 0, Dense.range(20)));
        assertThat(LocalSearch.improve(start, List.of(all), Searches.context(rows, Searches.MULTI, false)))
                .isSameAs(start);
    }

    /** The first step exchanges feature 0 for a useless one; the second brings in both true features. */
    private record TwoSteps(boolean looksAhead) implements Move {
        @Override
        public List<Fit> propose(Fit present, SearchContext context) {
            boolean halfway = present.last().support()[0] == 2;
            return List.of(present.withTerm(0, halfway ? Supports.flat(0, 1) : Supports.flat(2)));
        }
    }

    @ParameterizedTest
    @CsvSource({"true, OUTER, 2", "false, OUTER, 1", "true, WHOLE, 1"})
    void looksPastALossWhereTheHeldOutRowsCanValidateIt(boolean looksAhead, Stage stage, int features) {
        SearchContext whole =
                Searches.context(Searches.sample(3, 300, 3, 0.3, x -> x[0] + x[1]), Searches.MULTI, false);
        SearchContext context = stage == Stage.OUTER ? whole.at(whole.problem().outer(), stage) : whole;
        Fit best = LocalSearch.improve(Searches.line(context.rows(), 0), List.of(new TwoSteps(looksAhead)), context);
        assertThat(best.last().support()).containsExactly(Dense.range(features));
    }

    @Test
    void failedMovesUseUpTheBudget() {
        Sample rows = Searches.sample(4, 2000, 100, 1, x -> x[0]);
        List<Fit> asked = new ArrayList<>();
        Move useless = (fit, context) -> {
            asked.add(fit);
            return List.of(Supports.freeing(fit, 0, Dense.range(100)));
        };
        // A step with p = 101 parameters costs n p² / 2 + p³ / 6.
        int affordable = (int) Math.ceil(Threshold.MOVE_BUDGET.get() / (2000 * 101 * 101 / 2.0 + Math.pow(101, 3) / 6));
        LocalSearch.improve(
                Searches.line(rows, 0),
                Collections.nCopies(3 * affordable, useless),
                Searches.context(rows, Searches.MULTI, false));
        assertThat(asked).hasSize(affordable);
    }
}
