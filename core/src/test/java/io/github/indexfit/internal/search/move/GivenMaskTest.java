package io.github.indexfit.internal.search.move;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.search.LocalSearch;
import io.github.indexfit.internal.search.SearchContext;
import io.github.indexfit.internal.search.Searches;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.spec.Option;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class GivenMaskTest {
    private final boolean[][] mask = {
        Arrays.copyOf(new boolean[] {true, true}, 20), Arrays.copyOf(new boolean[] {false, false, true, true}, 20)
    };
    private final SearchContext context =
            TwoNeurons.context(Searches.NETWORK.with(Option.MASK, mask), true).withFixedTerms();
    private final GivenMask given = new GivenMask(TwoNeurons.MOVES, mask, Dense.range(20));

    @Test
    void startsTheNeuronsInTheOrderOfTheMask() {
        Fit fit = context.solve(given.start(context.base(), context).get(0));
        TwoNeurons.assertRecovered(context, fit);
        assertThat(fit.term(1).support()).containsExactly(0, 1);
    }

    @Test
    void aRestartRepairsAWrongSignInPlace() {
        Fit stuck = TwoNeurons.solved(context, TwoNeurons.neuron(-1, 0.3, -1, -0.8), TwoNeurons.SECOND);
        assertThat(Searches.error(context.rows(), stuck)).isGreaterThan(10 * TwoNeurons.EXACT);
        Fit repaired = LocalSearch.improve(stuck, List.of(given.restarts()), context);
        TwoNeurons.assertRecovered(context, repaired);
        assertThat(repaired.term(1).support()).containsExactly(0, 1);
    }

    @Test
    void aRowWithNoUsableFeatureIsRefused() {
        assertThatThrownBy(() -> new GivenMask(TwoNeurons.MOVES, mask, new int[] {0, 1, 5}))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("row 2");
    }
}
