package io.github.indexfit.internal.search;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.indexfit.internal.expression.Expression;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.FreeParameters;
import io.github.indexfit.internal.solve.GaussNewton;
import io.github.indexfit.internal.solve.Prior;
import io.github.indexfit.internal.term.Curve;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Knots;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.internal.term.ScaledLink;
import io.github.indexfit.internal.term.SplineBasis;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RefinerTest {
    private static final int OLD_INTERVALS = 60;
    private final Sample rows = Searches.sample(1, 500, 1, 0.05, x -> x[0] * x[0] / 2);

    /** Solves from z²/2 + a·sin 3z on many knots, less a·sin 3z. Four intervals can hold the parabola alone. */
    private Fit solved(double amplitude) {
        double[] knots = IntStream.rangeClosed(0, OLD_INTERVALS)
                .mapToDouble(k -> 8.0 * k / OLD_INTERVALS - 4)
                .toArray();
        Curve sum = new ScaledLink(Expression.parse("z^2/2 + " + amplitude + "*sin(3*z)"), 1, 1, 0);
        List<IndexTerm> terms = List.of(
                IndexTerm.of(new double[] {1}, Knots.transfer(sum, new SplineBasis(knots))),
                IndexTerm.of(new double[] {1}, new ScaledLink(Expression.parse("sin(z)"), -amplitude, 3, 0)));
        Fit start = Fit.start(new Predictor(0, terms), Prior.NONE, Loss.squared());
        return new Refiner(GaussNewton.over(FreeParameters.DIRECTIONS).until(2, 1), 4).solve(rows, start);
    }

    @Test
    void termsThatCancelKeepTheirOldKnots() {
        Fit fit = solved(5);
        assertThat(Searches.error(rows, fit)).isLessThan(1.3 * 0.05 * 0.05);
        assertThat(fit.term(0).curve().intervals()).isEqualTo(OLD_INTERVALS);
    }

    @Test
    void knotsArePlacedAnewWhereThatIsHarmless() {
        Fit fit = solved(0.01);
        assertThat(Searches.error(rows, fit)).isLessThan(1.3 * 0.05 * 0.05);
        assertThat(fit.term(0).curve().intervals()).isEqualTo(4);
    }
}
