package io.github.indexfit.internal.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.indexfit.Link;
import io.github.indexfit.Planted;
import io.github.indexfit.Samples;
import io.github.indexfit.SingleIndex;
import io.github.indexfit.Term;
import org.junit.jupiter.api.Test;

class OrientationTest {

    /** The link is flat for 98% of the rows, so it has no clear trend, and its heaviest weight is negative. */
    @Test
    void aMonotoneLinkRisesWhetherOrNotTheTableIsSubsampled() {
        double[] w = {-0.8, 0.6, 0};
        for (int count : new int[] {3000, 20_000}) {
            Planted planted = new Planted(1);
            double[][] x = planted.rows(count, 3);
            Samples samples = Samples.of(x, planted.labels(x, w, z -> 5 * Math.max(0, z - 2), 0.05));
            Term term = SingleIndex.defaults()
                    .withLink(Link.monotone())
                    .fit(samples)
                    .terms()
                    .get(0);
            assertThat(term.weights()).as("%d rows", count).containsExactly(w, within(0.02));
            assertThat(term.linkAt(3) - term.linkAt(0)).isCloseTo(5, within(0.5));
        }
    }
}
