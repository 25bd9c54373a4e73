package io.github.indexfit.internal.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.solve.ColumnPriors;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.Prior;
import io.github.indexfit.internal.solve.StopReason;
import io.github.indexfit.internal.term.Predictor;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CriterionTest {
    private static final double USUAL = Threshold.PARAMETER_PRICE.get();
    private final Sample rows = Searches.sample(1, 200, 4, 1, x -> x[0] + 0.5 * x[1]);

    private static Fit slope(double slope, double parameters, Loss loss) {
        Predictor model = new Predictor(0, List.of(Supports.flat(0).withWeights(new double[] {slope})));
        return new Fit(
                model, List.of(Prior.NONE), ColumnPriors.NONE, loss, Double.NaN, parameters, StopReason.UNSOLVED);
    }

    @Test
    void theGainOfLeastSquaresIsTheLikelihoodRatioLessThePrice() {
        Fit small = Searches.line(rows, 0);
        Fit large = Searches.line(rows, 0, 1, 2);
        double ratio = 200 * Math.log(Searches.leastSquares(rows, 0) / Searches.leastSquares(rows, 0, 1, 2));
        double expected = ratio - USUAL * 200 * Math.log(198.0 / 196);
        Criterion criterion = Criterion.on(Problem.Split.none(rows));
        assertThat(Criterion.fall(rows, small, large)).isCloseTo(ratio, within(1e-6));
        assertThat(criterion.gain(small, large)).isCloseTo(expected, within(1e-6));
        double[] scores = criterion.scores(List.of(small, large));
        assertThat(scores[0] - scores[1]).isCloseTo(expected, within(1e-6));
    }

    @Test
    void thePriceIsLinearForFewParametersAndGrowsAsTheyNearTheRows() {
        Criterion criterion = new Criterion(Problem.Split.none(rows), 7);
        assertThat(criterion.price(slope(1, 0.01, Loss.squared()))).isCloseTo(0.07, within(1e-5));
        assertThat(criterion.price(slope(1, 100, Loss.squared()))).isCloseTo(7 * 200 * Math.log(2), within(1e-9));
        // A design effect of 4 leaves 50 independent rows.
        assertThat(criterion.price(slope(1, 25, Loss.squared().withDesignEffect(4))))
                .isCloseTo(7 * 50 * Math.log(2), within(1e-9));
        assertThat(criterion.price(slope(1, 300, Loss.squared())))
                .isFinite()
                .isGreaterThan(criterion.price(slope(1, 199, Loss.squared())));
    }

    @ParameterizedTest
    @CsvSource({"1, false", "0.48, false", "0, true"})
    void validationRowsAddTheirGainOrRefuseTheModel(double validatedSlope, boolean refused) {
        Sample fitting = Searches.sample(2, 400, 1, 0.1, x -> x[0]);
        Sample scoring = Searches.sample(3, 30, 1, 0.2, x -> validatedSlope * x[0]);
        Fit flat = slope(0, 2, Loss.squared());
        Fit steep = slope(1, 2, Loss.squared());
        double fitted = 400 * Math.log(Searches.error(fitting, flat) / Searches.error(fitting, steep));
        double validated = 30 * Math.log(Searches.error(scoring, flat) / Searches.error(scoring, steep));
        assertThat(fitted + validated).isPositive();
        assertThat(Criterion.on(new Problem.Split(fitting, scoring)).gain(flat, steep))
                .isCloseTo(refused ? validated : fitted + validated, within(1e-6));
    }

    @Test
    void robustFitsAreComparedOnTheSmallestScale() {
        Fit narrow = slope(0.2, 2, Loss.robust(0.3));
        Fit wide = slope(1, 2, Loss.robust(3));
        // The noise is the scale squared, since the loss beyond that comes from rows that the scale disowns.
        double expected = 200 * Math.log1p(2.385 * 2.385 * (cauchy(0.2, 0.3) - cauchy(1, 0.3)) / 200);
        assertThat(Criterion.fall(rows, narrow, wide)).isCloseTo(expected, within(1e-6));
        assertThat(Criterion.fall(rows, wide, narrow)).isCloseTo(-expected, within(1e-6));
    }

    /** Cauchy's loss up to a factor, with the usual width of 2.385 scales. */
    private double cauchy(double slope, double scale) {
        double[] x = rows.column(0);
        double[] y = rows.labels();
        return IntStream.range(0, y.length)
                .mapToDouble(i -> Math.log1p(Math.pow((y[i] - slope * x[i]) / (2.385 * scale), 2)))
                .sum();
    }

    @Test
    void aModelThatIsNotANumberLosesToAnyOther() {
        Criterion criterion = Criterion.on(Problem.Split.none(rows));
        Fit poor = slope(-50, 2, Loss.squared());
        Fit broken = slope(Double.NaN, 2, Loss.squared());
        assertThat(criterion.gain(poor, broken)).isNegative();
        assertThat(criterion.gain(broken, poor)).isPositive();
    }
}
