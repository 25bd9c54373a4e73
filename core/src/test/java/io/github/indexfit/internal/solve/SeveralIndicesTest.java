package io.github.indexfit.internal.solve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.indexfit.Planted;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.TestRows;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.term.Curve;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Predictor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A curve of two indices. */
class SeveralIndicesTest {

    /** amplitude · z₁ z₂. */
    private record Product(double amplitude) implements SolverCurve {
        @Override
        public int indices() {
            return 2;
        }

        @Override
        public void evaluate(double[] z, int count, double[] value, double[] slope) {
            for (int i = 0; i < count; i++) {
                value[i] = amplitude * z[i] * z[count + i];
                slope[i] = amplitude * z[count + i];
                slope[count + i] = amplitude * z[i];
            }
        }

        @Override
        public double[] parameters() {
            return new double[] {amplitude};
        }

        @Override
        public Curve withParameters(double[] parameters) {
            return new Product(parameters[0]);
        }

        @Override
        public void jacobian(
                double[] z,
                int count,
                double[] value,
                double[] slope,
                double[] factors,
                double[] out,
                int stride,
                int at) {
            for (int i = 0; i < count; i++) {
                out[i * stride + at] = factors[i] * z[i] * z[count + i];
            }
        }

        @Override
        public boolean absorbsScale() {
            return true;
        }
    }

    private static double truth(double[] x) {
        return 1 + 3 * (x[0] + 0.5 * x[3]) * (x[1] - x[0]);
    }

    private final Planted planted = new Planted(1);
    private final double[][] x = planted.rows(300, 4);
    private final Rows rows = TestRows.of(x, Planted.each(x, SeveralIndicesTest::truth));

    @ParameterizedTest
    @EnumSource
    void theGradientMatchesFiniteDifferences(FreeParameters freedom) {
        List<IndexTerm> terms =
                new ArrayList<>(GaussNewtonTest.everyKindOfTerm(planted).terms());
        terms.add(1, new IndexTerm(new int[] {0, 3}, new double[] {0.6, 0.8, -0.28, 0.96}, new Product(0.7)));
        terms.add(new IndexTerm(Dense.range(4), new double[] {0.5, 0.5, -0.5, 0.5, 0, 0.6, 0.8, 0}, new Product(-1)));
        FiniteDifferences.checkGradient(rows, new Layout(new Predictor(0.1, terms), freedom), Loss.squared());
    }

    @Test
    void aPlantedProductIsRecoveredOnceItsMissingFeatureIsFreed() {
        GaussNewton solver = GaussNewton.over(FreeParameters.ALL).until(100, 1e-6);
        IndexTerm term = new IndexTerm(new int[] {0, 1}, new double[] {1, 0.2, -0.3, 1}, new Product(1));
        Fit narrow = solver.solve(rows, Fit.start(new Predictor(0, List.of(term)), Prior.NONE, Loss.squared()));
        Fit fit = solver.solve(rows, Stepwise.regrow(rows, narrow, 1, (j, feature) -> true));
        assertThat(fit.term(0).support()).containsExactly(0, 1, 3);
        assertThat(fit.converged()).isTrue();

        double[][] fresh = planted.rows(300, 4);
        double[] eta = new double[fresh.length];
        fit.model()
                .evaluate(Arrays.stream(fresh).flatMapToDouble(Arrays::stream).toArray(), fresh.length, 4, eta);
        assertThat(eta).containsExactly(Planted.each(fresh, SeveralIndicesTest::truth), within(1e-6));
    }
}
