package io.github.indexfit.internal.search.move;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.search.SearchContext;
import io.github.indexfit.internal.search.Searches;
import io.github.indexfit.internal.search.Supports;
import io.github.indexfit.internal.search.network.Networks;
import io.github.indexfit.internal.solve.Fit;
import java.util.List;
import org.junit.jupiter.api.Test;

class NeuronMovesTest {
    private final SearchContext context = TwoNeurons.context(Searches.NETWORK, true);

    private Fit winner(List<Fit> proposals) {
        return context.simplified(context.raced(proposals).get(0));
    }

    @Test
    void addFindsTheMissingNeuron() {
        TwoNeurons.assertRecovered(
                context, winner(TwoNeurons.MOVES.add(TwoNeurons.solved(context, TwoNeurons.FIRST), context)));
    }

    @Test
    void mergeJoinsTheHalvesOfANeuron() {
        Fit split = TwoNeurons.solved(
                context,
                TwoNeurons.neuron(1, 0.15, 0.5, 0.42),
                TwoNeurons.SECOND,
                TwoNeurons.neuron(1, 0.15, 0.5, 0.38));
        TwoNeurons.assertRecovered(context, winner(TwoNeurons.MOVES.merge(split, context)));
    }

    @Test
    void mergeLeavesNeededNeuronsUnlessTheirNumberIsSet() {
        Fit truth = TwoNeurons.solved(context, TwoNeurons.FIRST, TwoNeurons.SECOND);
        assertThat(TwoNeurons.MOVES.merge(truth, context)).isEmpty();
        assertThat(TwoNeurons.MOVES.merge(truth, context.withFixedTerms()))
                .extracting(context.problem()::size)
                .containsExactly(1, 1);
    }

    @Test
    void widenAddsANeuronOnTheFeaturesInUse() {
        Fit narrow = TwoNeurons.solved(context, TwoNeurons.FIRST.withSupport(Dense.range(4)));
        Fit wider = context.solve(TwoNeurons.MOVES
                .widen(context.solve(Supports.freeing(narrow, 0, Dense.range(4))), context)
                .get(0));
        assertThat(context.problem().size(wider)).isEqualTo(2);
        assertThat(wider.last().support()).containsExactly(0, 1, 2, 3);
        assertThat(Searches.error(context.rows(), wider)).isLessThan(TwoNeurons.EXACT);
    }

    @Test
    void tidyRemovesDeadAndLinearNeuronsAndKeepsThePredictions() {
        Fit untidy = TwoNeurons.network(
                context, TwoNeurons.neuron(1, -50, 0, 1), TwoNeurons.FIRST, TwoNeurons.neuron(-1, 50, 0, 0, 0, 0, 2));
        Fit tidy = TwoNeurons.MOVES.tidy(untidy, context);
        assertThat(context.problem().size(tidy)).isEqualTo(1);
        assertThat(tidy.term(Networks.LINE).dense(20)[4]).isCloseTo(-2, within(1e-9));
        assertThat(context.rows().predictor(tidy.model()))
                .containsExactly(context.rows().predictor(untidy.model()), within(1e-9));
        assertThat(TwoNeurons.MOVES.tidy(untidy, context.withFixedTerms()).terms())
                .hasSize(4);
    }
}
