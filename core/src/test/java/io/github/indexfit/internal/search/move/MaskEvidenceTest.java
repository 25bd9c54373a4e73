package io.github.indexfit.internal.search.move;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.SearchContext;
import io.github.indexfit.internal.search.Searches;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.spec.Option;
import io.github.indexfit.internal.term.IndexTerm;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class MaskEvidenceTest {
    private final SearchContext context = TwoNeurons.context(Searches.NETWORK, true);

    private boolean isClear(IndexTerm first) {
        return MaskEvidence.isClear(TwoNeurons.solved(context, first, TwoNeurons.SECOND), context);
    }

    @Test
    void onlyTheTrueMaskIsClear() {
        assertThat(isClear(TwoNeurons.FIRST)).isTrue();
        assertThat(isClear(TwoNeurons.FIRST.withSupport(new int[] {0})))
                .as("a weight is missing")
                .isFalse();
        assertThat(isClear(TwoNeurons.FIRST.withSupport(new int[] {0, 1, 7})))
                .as("a weight is idle")
                .isFalse();
    }

    @Test
    void aMaskThatHidesManySmallEffectsIsNotClear() {
        // Each of the 198 small weights is worth χ² ≈ 1, far below its price of 17.
        Sample rows = Searches.sample(
                2,
                600,
                200,
                0.02,
                x -> Math.max(0, x[0] + 0.8 * x[1] + 0.3)
                        + 0.01 * Arrays.stream(x).skip(2).sum());
        SearchContext wide = Searches.context(rows, Searches.NETWORK, true);
        assertThat(MaskEvidence.isClear(TwoNeurons.solved(wide, TwoNeurons.FIRST), wide))
                .isFalse();
    }

    @Test
    void idleWeightsGoUnlessAllAreToBeKept() {
        Fit dense = TwoNeurons.solved(
                context, TwoNeurons.FIRST.withSupport(Dense.range(20)), TwoNeurons.SECOND.withSupport(Dense.range(20)));
        Fit thinned = MaskEvidence.withoutIdleWeights(dense, context).get(0);
        // A χ² with one degree of freedom is below 0.2 with probability 0.35, so about 12 of the 36 go.
        assertThat(thinned.weightCount()).isBetween(20, 36);
        assertThat(Searches.error(context.rows(), thinned)).isLessThan(TwoNeurons.EXACT);
        assertThat(MaskEvidence.withoutIdleWeights(
                        dense, TwoNeurons.context(Searches.NETWORK.with(Option.KEEP, "all"), false)))
                .isEmpty();
    }
}
