package io.github.indexfit.internal.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.indexfit.Planted;
import io.github.indexfit.Samples;
import io.github.indexfit.SingleIndex;
import io.github.indexfit.internal.expression.Expression;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.linalg.Dense;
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
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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

    /** Solves, with learned priors, from the least-squares line under this precision. */
    private static Fit learned(Sample sample, Prior prior) {
        Fit line = Searches.line(sample, Dense.range(sample.width()));
        return new Refiner(Baselines.SOLVER.withTuning(true), 0)
                .solve(sample, Fit.start(line.model(), prior, line.loss()));
    }

    @Test
    void priorsAreLearned() {
        // Weights of size 0.5 have the precision 1 / 0.5².
        Fit fit = learned(
                Searches.sample(2, 400, 10, 0.5, x -> 0.5 * Arrays.stream(x).sum()), new Prior(0.01, 0));
        assertThat(fit.priors().get(0).weights()).isCloseTo(4, within(0.5));
    }

    @Test
    void shrinkingNoiseAwayIsNoRunaway() {
        // That multiplies the loss by about n / (n − d) = 4.
        assertThat(learned(Searches.sample(1, 120, 90, 1, x -> 0), new Prior(0.01, 0))
                        .effectiveParameters())
                .isLessThan(20);
    }

    /** On these tables a learned prior and the robust scale raise each other until the fit is flat, unless that is stopped. */
    @ParameterizedTest
    @ValueSource(longs = {7, 22})
    void aRobustFitDoesNotCollapse(long seed) {
        Planted planted = new Planted(seed);
        double[] w = planted.direction(20);
        double[][] x = planted.rows(60, 20);
        double[] y = planted.labels(x, w, z -> z, 0.1);
        IntStream.range(0, 7).forEach(i -> y[i] = 30 * planted.normal());
        assertThat(Planted.overlap(SingleIndex.defaults().withRobust(true).fit(Samples.of(x, y)), w))
                .isGreaterThan(0.98);
    }

    @Test
    void knotsArePlacedAnewWhereThatIsHarmless() {
        Fit fit = solved(0.01);
        assertThat(Searches.error(rows, fit)).isLessThan(1.3 * 0.05 * 0.05);
        assertThat(fit.term(0).curve().intervals()).isEqualTo(4);
    }
}
