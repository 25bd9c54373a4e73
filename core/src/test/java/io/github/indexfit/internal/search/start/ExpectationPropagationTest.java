package io.github.indexfit.internal.search.start;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.indexfit.IndexModel;
import io.github.indexfit.Link;
import io.github.indexfit.Planted;
import io.github.indexfit.Samples;
import io.github.indexfit.SingleIndex;
import io.github.indexfit.internal.expression.Expression;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.propagation.Tactic;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Searches;
import io.github.indexfit.internal.search.Stage;
import org.junit.jupiter.api.Test;

/** Planted phase retrieval with too few rows for least squares from any moment start. */
class ExpectationPropagationTest {
    private final Planted planted = new Planted(3);

    @Test
    void aFitFindsAScaledAndShiftedLinkFromFewRows() {
        double[] truth = planted.direction(150);
        double[][] x = planted.rows(215, truth.length);
        double[] y = planted.labels(x, truth, z -> 5 - 3 * Math.abs(z), 0);
        IndexModel model = SingleIndex.defaults().withLink(Link.of("abs")).fit(Samples.of(x, y));
        assertThat(Planted.overlap(model.terms().get(0).weights(), truth)).isGreaterThan(0.9999);
    }

    /** Above 1,200 features, no matrix is formed. */
    @Test
    void thereIsNoCapOnTheFeatures() {
        double[] truth = planted.direction(1210);
        double[][] x = planted.rows(1900, truth.length);
        Sample sample = Searches.sample(x, planted.labels(x, truth, Math::abs, 0));
        Residuals residuals =
                new Residuals(sample, Loss.squared(), new GivenLink(Expression.parse("abs")), Stage.WHOLE, 1);
        assertThat(residuals.rotated).isFalse();
        Start start = ExpectationPropagation.fromScratch(Tactic.QUICK)
                .starts(residuals)
                .get(0);
        assertThat(Planted.overlap(residuals.whitening.restore(start.direction()), truth))
                .isGreaterThan(0.99);
    }
}
