package io.github.indexfit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class SubspaceTest {
    @Test
    void aJointLinkFindsTheDimensionOfAProductInAnyUnits() {
        GaussianTable table = GaussianTable.of(1, 600, 7, 0.1, u -> (u[0] + u[1]) * (u[0] - u[1]) * u[2] / 2)
                .recoding(0, u -> 1000 * u);
        IndexModel model = MultiIndex.defaults().withLink(Link.joint()).fit(table.samples());
        Subspace subspace = model.summary().subspace().orElseThrow();
        assertThat(table.score(model)).isGreaterThan(0.9);
        assertThat(subspace.dimension()).isEqualTo(3);
        for (int m = 0; m < 3; m++) {
            double[] inside = Arrays.copyOf(subspace.vectors()[m], 3);
            assertThat(Planted.dot(inside, inside)).isGreaterThan(0.99);
        }
        assertThat(model.terms())
                .hasSameSizeAs(new double[model.indices(table.fresh())[0].length])
                .allMatch(term -> term.linkName().equals("joint"));
        assertThat(model.terms().stream().mapToDouble(Term::share).sum()).isCloseTo(1, within(1e-9));
    }

    /** For y = 3 x₁ + 4 x₂, the one eigenvalue is the variance of the slopes' sum over that of y: 1. */
    @Test
    void aLineHasOneDirection() {
        GaussianTable table =
                GaussianTable.of(2, 3000, 3, 0.01, u -> 3 * u[0] + 4 * u[1]).recoding(1, u -> u / 50);
        Subspace subspace =
                SingleIndex.defaults().fit(table.samples()).summary().subspace().orElseThrow();
        assertThat(subspace.dimension()).isOne();
        assertThat(subspace.eigenvalues()).containsExactly(new double[] {1, 0, 0}, within(0.05));
        assertThat(subspace.vectors()).hasDimensions(1, 3);
        assertThat(subspace.vectors()[0]).containsExactly(new double[] {0.6, 0.8, 0}, within(0.02));
    }

    @Test
    void aPairThatActsOnlyTogetherIsFound() {
        GaussianTable table = GaussianTable.of(3, 2000, 12, 0.1, u -> Math.tanh(u[3]) * Math.cos(3 * u[8]));
        assertThat(table.score(MultiIndex.defaults().fit(table.samples()))).isGreaterThan(0.9);
    }

    @Test
    void aJointLinkNeedsSeveralIndices() {
        Samples samples = GaussianTable.of(4, 50, 3, 1, u -> u[0]).samples();
        assertThatThrownBy(() -> SingleIndex.defaults().withLink(Link.joint()).fit(samples))
                .hasMessageContaining("Add --model multi");
    }
}
