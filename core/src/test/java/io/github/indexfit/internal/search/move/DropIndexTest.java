package io.github.indexfit.internal.search.move;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.indexfit.Planted;
import io.github.indexfit.internal.expression.Expression;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.search.SearchContext;
import io.github.indexfit.internal.search.Searches;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.Prior;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.internal.term.ScaledLink;
import java.util.List;
import org.junit.jupiter.api.Test;

class DropIndexTest {
    private final SearchContext context =
            Searches.context(Searches.sample(1, 500, 3, 1, x -> 0), Searches.MULTI, false);

    private static IndexTerm square(double amplitude, double... weights) {
        return IndexTerm.of(weights, new ScaledLink(Expression.parse("square"), amplitude, 1, 0));
    }

    private List<Fit> dropped(IndexTerm... terms) {
        return new DropIndex()
                .propose(Fit.start(new Predictor(1, List.of(terms)), Prior.WEAK, Loss.squared()), context);
    }

    @Test
    void dropsTheWeakestAndHandsItsMeanToTheIntercept() {
        IndexTerm first = square(1, 1);
        IndexTerm last = square(2, 0, 0, 1);
        Fit fit = dropped(first, square(0.2, 0, 1), last).get(0);
        assertThat(fit.terms()).containsExactly(first, last);
        double[] x = context.rows().column(1);
        assertThat(fit.model().intercept()).isCloseTo(1 + 0.2 * Planted.dot(x, x) / x.length, within(1e-12));
    }

    @Test
    void dropsARepeatBeforeAWeakerIndexThatStandsAlone() {
        IndexTerm strong = square(2, 1);
        IndexTerm weak = square(0.3, 0, 0, 1);
        assertThat(dropped(strong, square(1, 1, 0.05), weak).get(0).terms()).containsExactly(strong, weak);
    }

    @Test
    void keepsTheOnlyIndex() {
        assertThat(dropped(square(1, 1))).isEmpty();
    }
}
