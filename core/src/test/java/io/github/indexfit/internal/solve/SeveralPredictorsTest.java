package io.github.indexfit.internal.solve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.indexfit.Family;
import io.github.indexfit.Planted;
import io.github.indexfit.Samples;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.data.TestRows;
import io.github.indexfit.internal.likelihood.Likelihoods;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.spec.ResponseRoles;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Line;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.internal.term.Spline;
import io.github.indexfit.internal.term.SplineBasis;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** K linear predictors, through a multinomial likelihood whose labels are 0 to K. Class 0 is the reference. */
class SeveralPredictorsTest {
    private static final GaussNewton EXACT =
            GaussNewton.over(FreeParameters.ALL).until(100, 1e-13);

    private static Loss multinomial(int predictors) {
        return new Loss(
                Likelihoods.of(
                        Family.MULTINOMIAL,
                        ResponseRoles.withClasses(Schema.numbered(0), Family.MULTINOMIAL, predictors)),
                1);
    }

    @ParameterizedTest
    @EnumSource
    void theGradientMatchesFiniteDifferences(FreeParameters freedom) {
        Planted planted = new Planted(1);
        double[][] x = planted.rows(150, 4);
        Samples samples = Samples.of(x, Planted.each(x, row -> Math.floor(4 * planted.uniform())))
                .withWeights(Planted.each(x, row -> Math.max(0, planted.uniform() - 0.1)));
        List<IndexTerm> terms = GaussNewtonTest.everyKindOfTerm(planted).terms().stream()
                .map(term -> term.withLoadings(planted.direction(3)))
                .toList();
        Predictor model = new Predictor(new double[] {0.1, -0.2, 0.3}, terms);
        FiniteDifferences.checkGradient(TestRows.of(samples), new Layout(model, freedom), multinomial(3));
    }

    @Test
    void theMatrixIsTheSlopeOfTheGradientWhereEtaIsLinear() {
        Planted planted = new Planted(2);
        double[][] x = planted.rows(150, 2);
        Rows rows = TestRows.of(x, Planted.each(x, row -> Math.floor(4 * planted.uniform())));
        IndexTerm line = IndexTerm.of(planted.direction(2), new Line(1, 0)).withLoadings(planted.direction(3));
        Layout layout =
                new Layout(new Predictor(new double[] {0.1, -0.2, 0.3}, List.of(line)), FreeParameters.DIRECTIONS);
        double[] matrix = NormalEquations.of(rows, layout, multinomial(3)).matrix();
        for (int entry = 0; entry < matrix.length; entry++) {
            int k = entry / layout.size();
            double expected = FiniteDifferences.slope(
                    theta -> -NormalEquations.of(
                                    rows, new Layout(layout.modelAt(theta), layout.freedom()), multinomial(3))
                            .gradient()[k],
                    layout.parameters(),
                    entry % layout.size());
            assertThat(matrix[entry]).isCloseTo(expected, within(1e-6));
        }
    }

    @Test
    void twoGroupsGetTheirOwnLogOdds() {
        // With one indicator the model is saturated, so each group's probabilities are its shares of the weight.
        double[][] x = {{0}, {0}, {0}, {1}, {1}, {1}};
        Samples samples = Samples.of(x, new double[] {0, 1, 2, 0, 1, 2}).withWeights(new double[] {2, 3, 5, 4, 1, 12});
        IndexTerm line = IndexTerm.of(new double[] {0.1}, new Line(1, 0));
        Fit fit = EXACT.solve(
                TestRows.of(samples),
                Fit.start(new Predictor(new double[2], List.of()), Prior.NONE, multinomial(2))
                        .plusEach(line, Prior.NONE));
        double[] eta = new double[4];
        fit.model().evaluate(new double[] {0, 1}, 2, 1, eta);
        assertThat(fit.converged()).isTrue();
        assertThat(eta)
                .containsExactly(
                        new double[] {Math.log(1.5), Math.log(0.25), Math.log(2.5), Math.log(3)}, within(1e-6));
    }

    @Test
    void classesShareALearnedCurveAndItsMissingFeatureIsFound() {
        Planted planted = new Planted(3);
        double[][] x = planted.rows(4000, 4);
        double[] w = {0.8, 0, 0.6, 0};
        Rows rows = TestRows.of(x, Planted.each(x, row -> {
            double g = 2 * Math.tanh(2 * Planted.dot(row, w));
            double draw = planted.uniform() * (1 + Math.exp(g) + Math.exp(-0.5 * g));
            return draw < 1 ? 0 : draw < 1 + Math.exp(g) ? 1 : 2;
        }));
        Spline spline = Spline.straight(new SplineBasis(new double[] {-3, -1, -0.3, 0.3, 1, 3}), 0.5, 0);
        IndexTerm term = IndexTerm.of(new double[] {1, 0.1, 0, 0}, spline).withLoadings(new double[] {1, 0});
        GaussNewton solver = GaussNewton.over(FreeParameters.ALL).withTuning(true);
        Fit fit =
                solver.solve(rows, Fit.start(new Predictor(new double[2], List.of(term)), Prior.WEAK, multinomial(2)));
        fit = solver.solve(rows, Stepwise.regrow(rows, fit, 1, (j, feature) -> true));
        fit = solver.solve(rows, Stepwise.prune(rows, fit, FreeParameters.ALL, 15, 3, (j, feature) -> true));
        assertThat(fit.converged()).isTrue();
        assertThat(fit.term(0).support()).containsExactly(0, 2);
        assertThat(Planted.overlap(fit.term(0).dense(4), w)).isGreaterThan(0.995);
        assertThat(fit.term(0).loading(1) / fit.term(0).loading(0)).isCloseTo(-0.5, within(0.12));
    }

    @Test
    void aModelAndALikelihoodMustAgreeOnTheirPredictors() {
        Rows rows = TestRows.of(new double[][] {{0}, {1}}, new double[] {0, 1});
        Layout one = new Layout(new Predictor(0, List.of()), FreeParameters.ALL);
        assertThatThrownBy(() -> NormalEquations.of(rows, one, multinomial(2)))
                .hasMessageContaining("takes 2 linear predictors");
        List<IndexTerm> unloaded = List.of(IndexTerm.of(new double[] {1}, new Line(1, 0)));
        assertThatThrownBy(() -> new Predictor(new double[2], unloaded)).hasMessageContaining("needs 2 loadings");
    }
}
