package io.github.indexfit.internal.search.move;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.indexfit.internal.search.Move;
import io.github.indexfit.internal.search.SearchContext;
import io.github.indexfit.internal.search.Searches;
import io.github.indexfit.internal.search.Supports;
import io.github.indexfit.internal.search.network.Networks;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.spec.Option;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ResizingTest {
    private static final Move TO_TERMS = Resizing.toTerms(TwoNeurons.MOVES::add, TwoNeurons.MOVES::merge);

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 4})
    void reachesTheNumberOfTermsWhateverTheCriterionSays(int terms) {
        SearchContext context = TwoNeurons.context(Searches.NETWORK.with(Option.TERMS, terms), true);
        Fit fit = TO_TERMS.propose(TwoNeurons.solved(context, TwoNeurons.FIRST, TwoNeurons.SECOND), context)
                .get(0);
        assertThat(context.problem().size(fit)).isEqualTo(terms);
        assertThat(Searches.error(context.rows(), fit) < TwoNeurons.EXACT).isEqualTo(terms >= 2);
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 4, 9})
    void keepsExactlyTheNumberOfWeights(int keep) {
        SearchContext context = TwoNeurons.context(Searches.NETWORK.with(Option.KEEP, keep), true);
        Fit fit = Resizing.toWeights(TwoNeurons.solved(context, TwoNeurons.FIRST, TwoNeurons.SECOND), context)
                .get(0);
        assertThat(Networks.neuronWeights(fit)).isEqualTo(keep);
        assertThat(Supports.union(fit, 1)).contains(0, 1, 2);
    }

    @Test
    void swapsAWrongWeightForATrueOne() {
        SearchContext context = TwoNeurons.context(Searches.NETWORK.with(Option.KEEP, 4), true);
        Fit wrong = TwoNeurons.solved(context, TwoNeurons.FIRST.withSupport(new int[] {0, 9}), TwoNeurons.SECOND);
        TwoNeurons.assertRecovered(context, Resizing.toWeights(wrong, context).get(0));
    }
}
