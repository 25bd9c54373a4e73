package io.github.indexfit.internal.search.move;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.LocalSearch;
import io.github.indexfit.internal.search.SearchContext;
import io.github.indexfit.internal.search.Searches;
import io.github.indexfit.internal.solve.Fit;
import java.util.List;
import org.junit.jupiter.api.Test;

class RegrowTest {
    @Test
    void freesTheMissingFeaturesAndKeepsThePredictions() {
        Sample rows = Searches.sample(1, 300, 200, 0.3, x -> x[0] + 0.5 * x[77] - 0.5 * x[150]);
        Fit present = Searches.line(rows, 0);
        Fit grown = new Regrow()
                .propose(present, Searches.context(rows, Searches.MULTI, true))
                .get(0);
        assertThat(grown.last().support()).contains(0, 77, 150).hasSizeLessThan(20);
        assertThat(rows.predictor(grown.model())).containsExactly(rows.predictor(present.model()), within(1e-12));
    }

    @Test
    void freesAWeightInTheNeuronThatLacksIt() {
        SearchContext context = TwoNeurons.context(Searches.NETWORK, true);
        Fit present = TwoNeurons.solved(context, TwoNeurons.FIRST, TwoNeurons.SECOND.withSupport(new int[] {2}));
        TwoNeurons.assertRecovered(context, LocalSearch.improve(present, List.of(new Regrow()), context));
    }

    @Test
    void offersNothingOnceEveryWeightIsFree() {
        Sample rows = Searches.sample(2, 50, 2, 1, x -> x[0]);
        assertThat(new Regrow().propose(Searches.line(rows, 0, 1), Searches.context(rows, Searches.MULTI, true)))
                .isEmpty();
    }
}
