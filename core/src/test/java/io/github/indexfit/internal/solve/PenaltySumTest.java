package io.github.indexfit.internal.solve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.indexfit.Planted;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.TestRows;
import io.github.indexfit.internal.expression.Expression;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.term.Curve;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Line;
import io.github.indexfit.internal.term.Neuron;
import io.github.indexfit.internal.term.Predictor;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PenaltySumTest {
    private final Planted planted = new Planted(1);
    private final double[][] x = planted.rows(400, 4);
    private final Rows rows = TestRows.of(x, Planted.each(x, row -> row[0] + row[1] * planted.normal()));

    private Quadratic around(Predictor model, FreeParameters freedom, Prior prior) {
        Layout layout = new Layout(model, freedom);
        return new Quadratic(
                layout,
                NormalEquations.of(rows, layout, Loss.squared()),
                Collections.nCopies(layout.terms(), prior),
                ColumnPriors.NONE,
                0.5);
    }

    @ParameterizedTest
    @EnumSource
    void everyCurvesPenaltiesHaveTheGradientAndMatrixOfTheirValue(FreeParameters freedom) {
        Quadratic quadratic = around(GaussNewtonTest.everyKindOfTerm(planted), freedom, new Prior(3, 7));
        PenaltySum penalty = quadratic.penalty();
        double[] theta = quadratic.theta();
        double[] descent = new double[theta.length];
        double[] matrix = new double[theta.length * theta.length];
        penalty.addProduct(-1, theta, descent);
        penalty.addTo(matrix, true);
        double[] product = Dense.times(matrix, theta);
        assertThat(penalty.value(theta)).isPositive();
        for (int k = 0; k < theta.length; k++) {
            double expected = FiniteDifferences.slope(penalty::value, theta, k);
            assertThat(-2 * descent[k]).isCloseTo(expected, within(1e-5 * (1 + Math.abs(expected))));
            assertThat(2 * product[k]).isCloseTo(expected, within(1e-5 * (1 + Math.abs(expected))));
        }
    }

    @Test
    void aLinePaysRidgeRegressionsPenalty() {
        Predictor line = new Predictor(9, List.of(IndexTerm.of(new double[] {3, 0, 4, 0}, new Line(2, 0))));
        Quadratic quadratic = around(line, FreeParameters.ALL, new Prior(3, 7));
        // φ λ |2w|² = 0.5 · 3 · 100.
        assertThat(quadratic.penalty().value(quadratic.theta())).isCloseTo(150, within(1e-10));
    }

    @Test
    void neuronsLearnOnePrecisionAndOtherTermsTheirOwn() {
        Curve neuron = new Neuron(Expression.parse("tanh"), 1, 0.1);
        Predictor model = new Predictor(
                0,
                List.of(
                        IndexTerm.of(new double[] {2, 0, 0, 0}, neuron),
                                IndexTerm.of(new double[] {0, 1, 0, 0}, neuron),
                        IndexTerm.of(new double[] {0, 0, 2, 0}, new Line(1, 0)),
                                IndexTerm.of(new double[] {0, 0, 0, 1}, new Line(1, 0))));
        Prior weak = new Prior(0.05, 0.05);
        List<Prior> priors = PrecisionUpdate.of(
                        around(model, FreeParameters.ALL, weak), Collections.nCopies(4, weak), ColumnPriors.NONE)
                .priors();
        // The data determine every weight, so λ is their number over their squared length.
        assertThat(priors.stream().mapToDouble(Prior::weights).toArray())
                .containsExactly(new double[] {0.4, 0.4, 0.25, 1}, within(0.01));
        assertThat(priors.get(0)).isEqualTo(priors.get(1));
    }
}
