package io.github.indexfit.internal.solve;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.indexfit.Planted;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.TestRows;
import io.github.indexfit.internal.expression.Expression;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.term.Curve;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Neuron;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.internal.term.ScaledLink;
import io.github.indexfit.internal.term.Spline;
import io.github.indexfit.internal.term.SplineBasis;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class StopReasonTest {
    private static final GaussNewton SOLVER =
            GaussNewton.over(FreeParameters.ALL).until(200, 0.01);

    /** sin(z + phase), whose derivatives in z and in the phase are multiplied by these factors. */
    private record Sine(double phase, double inIndex, double inPhase) implements SolverCurve {
        @Override
        public void evaluate(double[] z, int count, double[] value, double[] slope) {
            for (int i = 0; i < count; i++) {
                value[i] = Math.sin(z[i] + phase);
                slope[i] = inIndex * Math.cos(z[i] + phase);
            }
        }

        @Override
        public double[] parameters() {
            return new double[] {phase};
        }

        @Override
        public Curve withParameters(double[] parameters) {
            return new Sine(parameters[0], inIndex, inPhase);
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
                out[i * stride + at] = factors[i] * inPhase * Math.cos(z[i] + phase);
            }
        }

        @Override
        public boolean absorbsScale() {
            return false;
        }
    }

    private static Fit solve(GaussNewton solver, int seed, int count, DoubleUnaryOperator link, Curve start) {
        Planted planted = new Planted(seed);
        double[][] x = planted.rows(count, 3);
        Rows rows = TestRows.of(x, planted.labels(x, new double[] {0.6, 0.8, 0}, link, 0.3));
        Predictor model = new Predictor(0, List.of(IndexTerm.of(Dense.unit(new double[] {0.8, 0.5, 0.2}), start)));
        return solver.solve(rows, Fit.start(model, Prior.WEAK, Loss.squared()));
    }

    @Test
    void aSmoothMinimumIsASmallGain() {
        Fit fit = solve(SOLVER, 1, 500, Math::sin, new Sine(0.5, 1, 1));
        assertThat(fit.stopReason()).isEqualTo(StopReason.SMALL_GAIN);
        assertThat(fit.converged()).isTrue();
        assertThat(fit.withIntercept(1).stopReason()).isEqualTo(StopReason.UNSOLVED);
    }

    @Test
    void tooFewStepsAreNotCalledConverged() {
        Fit fit = solve(SOLVER.until(1, 0.01), 1, 500, Math::sin, new Sine(0.5, 1, 1));
        assertThat(fit.stopReason()).isEqualTo(StopReason.STEP_LIMIT);
        assertThat(fit.converged()).isFalse();
    }

    @Test
    void aWrongJacobianIsNotCalledConverged() {
        List<StopReason> reasons = new ArrayList<>();
        for (int seed = 0; seed < 10; seed++) {
            for (Curve wrong : List.of(new Sine(0.5, -1, -1), new Sine(0.5, 1, -1), new Sine(0.5, -1, 1))) {
                for (double tolerance : new double[] {1e-12, 0.01, 1}) {
                    Fit fit = solve(SOLVER.until(200, tolerance), seed, seed % 2 == 0 ? 100 : 1000, Math::sin, wrong);
                    assertThat(fit.converged())
                            .as("%s, seed %d, tolerance %s", wrong, seed, tolerance)
                            .isFalse();
                    reasons.add(fit.stopReason());
                }
            }
        }
        // A Jacobian that is partly right may instead creep on until the steps run out.
        assertThat(Collections.frequency(reasons, StopReason.WRONG_DERIVATIVES)).isGreaterThan(reasons.size() / 2);
    }

    @ParameterizedTest
    @EnumSource
    void aMinimumOnAKinkIsConverged(FreeParameters freedom) {
        List<StopReason> reasons = new ArrayList<>();
        for (int seed = 0; seed < 30; seed++) {
            GaussNewton exact = SOLVER.withFreedom(freedom).until(500, 1e-6);
            reasons.add(solve(exact, seed, 150, z -> Math.max(0, z), new Neuron(Expression.parse("relu"), 1, 0.1))
                    .stopReason());
            reasons.add(solve(exact, seed, 150, Math::abs, new ScaledLink(Expression.parse("abs"), 1, 1, 0.1))
                    .stopReason());
        }
        assertThat(reasons).contains(StopReason.KINK_OR_BOUND).allMatch(StopReason::converged);
    }

    @Test
    void aMinimumAgainstTheMonotoneConstraintIsConverged() {
        Spline start = Spline.straight(new SplineBasis(new double[] {-3, -1, 0, 1, 3}), 1, 0);
        for (int seed = 0; seed < 10; seed++) {
            Fit fit = solve(SOLVER.withMonotone(true), seed, 300, Math::sin, start);
            assertThat(fit.converged()).isTrue();
            assertThat(fit.term(0).curve().parameters()).isSorted();
        }
    }

    @Test
    void aLossOrASlopeThatIsNotFiniteIsNamed() {
        assertThat(solve(SOLVER, 1, 100, Math::sin, new Sine(Double.NaN, 1, 1)).stopReason())
                .isEqualTo(StopReason.NOT_FINITE);
        assertThat(solve(SOLVER, 1, 100, Math::sin, new Sine(0.5, 1, Double.NaN))
                        .stopReason())
                .isEqualTo(StopReason.NOT_FINITE);
    }
}
