package io.github.indexfit.internal.solve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.github.indexfit.Family;
import io.github.indexfit.Planted;
import io.github.indexfit.Samples;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.TestRows;
import io.github.indexfit.internal.data.Workers;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.sample.Sampler;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Knots;
import io.github.indexfit.internal.term.Line;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.internal.term.Spline;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Steps in blocks, against those from the whole matrix. */
class PartitionTest {
    private final Planted planted = new Planted(3);

    private static Sample sample(double[][] x, double[] y) {
        return Sampler.draw(TestRows.of(x, y), x.length, Sampler.Size.USUAL, 0, Workers.of(2));
    }

    private static Fit line(int width, double precision) {
        IndexTerm flat = new IndexTerm(Dense.range(width), new double[width], new Line(1, 0));
        return Fit.start(new Predictor(0, List.of(flat)), new Prior(precision, 0), Loss.squared());
    }

    private static GaussNewton.Solution solved(GaussNewton solver, Rows rows, Fit start, boolean whole) {
        Layout layout = new Layout(start.model(), solver.freedom());
        return solver.run(
                rows,
                start,
                Thinning.NONE,
                whole ? Partition.whole(layout) : Partition.withCore(layout, rows.width(), new int[0]));
    }

    /** Each feature is this share of the last, and noise. */
    private double[][] chained(int rows, int width, double correlation) {
        double[][] x = planted.rows(rows, width);
        for (double[] row : x) {
            for (int k = 1; k < width; k++) {
                row[k] = correlation * row[k - 1] + Math.sqrt(1 - correlation * correlation) * row[k];
            }
        }
        return x;
    }

    @ParameterizedTest
    @EnumSource
    void productsMatchTheWholeMatrix(FreeParameters freedom) {
        double[][] x = planted.rows(300, 4);
        double[] y = Planted.each(x, row -> planted.poisson(2));
        Rows weighted =
                TestRows.of(Samples.of(x, y).withWeights(Planted.each(x, row -> Math.max(0, planted.uniform() - 0.1))));
        Fit fit = Fit.start(GaussNewtonTest.everyKindOfTerm(planted), new Prior(3, 7), Loss.deviance(Family.POISSON));
        Layout layout = new Layout(fit.model(), freedom);
        double[] v = planted.direction(layout.size());
        for (Rows rows : List.of(weighted, sample(x, y))) {
            Quadratic whole = Quadratic.around(rows, fit, freedom);
            Quadratic split = Quadratic.around(rows, fit, layout, Partition.withCore(layout, 4, new int[] {2}));
            double[] expected = Dense.times(whole.damped(0.1).core(), v);
            assertThat(split.damped(0.1).times(v)).containsExactly(expected, within(1e-10 * Dense.length(expected)));
            assertThat(split.descent()).containsExactly(whole.descent(), within(1e-8));
            assertThat(split.dampingScale()).containsExactly(whole.dampingScale(), within(1e-8));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void bothReachOneOptimum(boolean monotone) {
        double[][] x = chained(1500, 30, 0.7);
        double[] w = planted.direction(30);
        Sample rows = sample(x, planted.labels(x, w, Math::tanh, 0.1));
        IndexTerm rough = IndexTerm.of(
                Arrays.stream(w).map(entry -> entry + 0.05 * planted.normal()).toArray(), new Line(1, 0));
        IndexTerm term = rough.withCurve(Spline.straight(Knots.place(rows.index(rough), 8), 0.5, 0));
        Fit start = Fit.start(new Predictor(0, List.of(term)), Prior.WEAK, Loss.squared());
        GaussNewton solver =
                GaussNewton.over(FreeParameters.ALL).until(100, 1e-4).withMonotone(monotone);
        Fit whole = solved(solver, rows, start, true).fit();
        Fit split = solved(solver, rows, start, false).fit();
        assertThat(split.converged()).isTrue();
        assertThat(split.total()).isCloseTo(whole.total(), withinPercentage(0.02));
        assertThat(Planted.overlap(split.last().weights(), whole.last().weights()))
                .isGreaterThan(0.99999);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.9})
    void aLearnedRidgeHasAboutTheExactEffectiveParameters(double correlation) {
        double[][] x = chained(400, 300, correlation);
        Sample rows = sample(x, planted.labels(x, planted.direction(300), z -> z, 1));
        GaussNewton solver = GaussNewton.over(FreeParameters.ALL).withTuning(true);
        Fit whole = solved(solver, rows, line(300, 300), true).fit();
        Fit split = solved(solver, rows, line(300, 300), false).fit();
        // The probe's standard error is about √(2γ), for γ near 100.
        assertThat(split.effectiveParameters())
                .isCloseTo(whole.effectiveParameters(), within(2 * Math.sqrt(2 * whole.effectiveParameters())));
        assertThat(Planted.overlap(split.last().weights(), whole.last().weights()))
                .isGreaterThan(0.99);
    }

    @Test
    void onlyManyParametersGoWithoutTheMatrix() {
        for (int width : new int[] {200, 600}) {
            Sample rows = sample(planted.rows(2000, width), new double[2000]);
            Layout layout = new Layout(line(width, 1).model(), FreeParameters.ALL);
            assertThat(Partition.cheapest(rows, layout, 1).isWhole()).isEqualTo(width == 200);
        }
    }

    @Test
    void correlatedFeaturesBringTheMatrixBack() {
        for (double correlation : new double[] {0, 0.99}) {
            double[][] x = chained(3000, 500, correlation);
            Sample rows = sample(x, planted.labels(x, planted.direction(500), z -> z, 0.001));
            GaussNewton.Solution solution = GaussNewton.over(FreeParameters.ALL).run(rows, line(500, 0), Thinning.NONE);
            assertThat(solution.quadratic() != null).isEqualTo(correlation > 0);
            // Least squares leaves the noise of n − p rows.
            assertThat(solution.fit().total()).isCloseTo(1e-6 * 2500, withinPercentage(10));
            assertThat(Quadratic.inBlocks(rows, solution.fit(), FreeParameters.ALL)
                            .equations()
                            .partition()
                            .isWhole())
                    .isEqualTo(correlation > 0);
        }
    }

    @Test
    void pruningInBlocksKeepsThePlantedWeights() {
        double[][] x = planted.rows(3000, 500);
        Sample rows = sample(x, Planted.each(x, row -> row[3] - row[400] + planted.normal()));
        Fit fit = GaussNewton.over(FreeParameters.ALL).solve(rows, line(500, 0));
        Fit pruned = Stepwise.prune(rows, fit, FreeParameters.ALL, 30, 500, (term, feature) -> true);
        assertThat(pruned.last().support()).containsExactly(3, 400);
    }
}
