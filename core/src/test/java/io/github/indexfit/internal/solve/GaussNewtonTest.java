package io.github.indexfit.internal.solve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.indexfit.Family;
import io.github.indexfit.Planted;
import io.github.indexfit.Samples;
import io.github.indexfit.internal.bridge.Bridge;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.TestRows;
import io.github.indexfit.internal.data.Workers;
import io.github.indexfit.internal.expression.Expression;
import io.github.indexfit.internal.likelihood.LikelihoodTest;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.sample.Sampler;
import io.github.indexfit.internal.sample.Units;
import io.github.indexfit.internal.term.Curve;
import io.github.indexfit.internal.term.ExampleCurves;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Line;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.internal.term.ScaledLink;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class GaussNewtonTest {

    private static final GaussNewton EXACT =
            GaussNewton.over(FreeParameters.ALL).until(60, 1e-14);

    static Predictor everyKindOfTerm(Planted planted) {

        List<IndexTerm> terms = new ArrayList<>();
        for (Curve curve : ExampleCurves.all()) {
            int[] support = terms.size() % 2 == 1 ? new int[] {0, 1, 2, 3} : new int[] {1, 3};
            terms.add(new IndexTerm(support, planted.direction(support.length), curve.rescaled(0.3, 1, 0)));
        }
        return new Predictor(0.1, terms);
    }

    @ParameterizedTest
    @EnumSource
    void theGradientMatchesFiniteDifferences(FreeParameters freedom) {
        Planted planted = new Planted(1);
        for (Loss loss : LikelihoodTest.losses()) {
            double[] labels = LikelihoodTest.labels(loss.likelihood());
            double[][] x = planted.rows(150, 4);
            Samples samples = Samples.of(x, Planted.each(x, row -> labels[(int) (labels.length * planted.uniform())]))
                    .withOffsets(Planted.each(x, row -> 0.2 * planted.normal()));
            Samples weighted = samples.withWeights(Planted.each(x, row -> Math.max(0, planted.uniform() - 0.1)));
            for (Samples given : List.of(samples, weighted)) {
                FiniteDifferences.checkGradient(
                        TestRows.of(given), new Layout(everyKindOfTerm(planted), freedom), loss);
            }
        }
    }

    @Test
    void aGivenLinkMovesFromAmplitudeZero() {
        Planted planted = new Planted(5);
        double[][] x = planted.rows(200, 1);
        Rows rows = TestRows.of(x, Planted.each(x, row -> 2 * Math.tanh(row[0])));
        IndexTerm flat = IndexTerm.of(new double[] {1}, new ScaledLink(Expression.parse("tanh"), 0, 1, 0));
        Fit fit = EXACT.solve(rows, Fit.start(new Predictor(0, List.of(flat)), Prior.NONE, Loss.squared()));
        double[] eta = new double[1];
        fit.model().evaluate(new double[] {0.5}, 1, 1, eta);
        assertThat(eta[0]).isCloseTo(2 * Math.tanh(0.5), within(1e-6));
    }

    @Test
    void aPenaltyThatGrowsWithTheLossCannotRunAway() {
        // The precision 20n shrinks the slope by s = 20φ / (1 + 20φ), and φ = 0.05² + s². Alone, that settles at s =
        // 0.95.
        Planted planted = new Planted(6);
        double[][] x = planted.rows(1000, 1);
        Rows rows = TestRows.of(x, Planted.each(x, row -> row[0] + 0.05 * planted.normal()));
        Predictor truth = new Predictor(0, List.of(IndexTerm.of(new double[] {1}, new Line(1, 0))));
        double start = Evaluation.of(rows, truth, Loss.squared()).total();
        Fit fit = EXACT.solve(rows, Fit.start(truth, new Prior(20_000, 0), Loss.squared()));
        assertThat(fit.total()).isBetween(10 * start, 100 * start);
    }

    @Test
    void rowDerivativesFollowTheSamplesOrder() {
        Planted planted = new Planted(7);
        double[][] x = planted.rows(300, 1);
        Rows rows = TestRows.of(x, Planted.each(x, row -> planted.poisson(2)));
        Sample sample = Sampler.draw(rows, 300, Sampler.Size.SMALL, 0, Workers.of(1));
        Predictor model = new Predictor(0.5, List.of(IndexTerm.of(new double[] {0.3}, new Line(1, 0))));
        RowDerivatives found = RowDerivatives.of(sample, model, Loss.deviance(Family.POISSON));
        // Under Poisson's canonical link the curvature is μ, and the score y − μ.
        double[] means = Arrays.stream(sample.column(0))
                .map(z -> Math.exp(0.5 + 0.3 * z))
                .toArray();
        double[] residuals = sample.labels();
        Arrays.setAll(residuals, i -> residuals[i] - means[i]);
        assertThat(found.curvatures()).containsExactly(means, within(1e-12));
        assertThat(found.scores()).containsExactly(residuals, within(1e-12));
    }

    private static Predictor line(Samples samples, Family family) {
        Predictor flat = new Predictor(0, List.of(new IndexTerm(new int[] {0}, new double[1], new Line(1, 0))));
        Fit fit = EXACT.solve(TestRows.of(samples), Fit.start(flat, Prior.NONE, Loss.deviance(family)));
        assertThat(fit.converged()).isTrue();
        return fit.model();
    }

    @Test
    void twoGroupsGiveTheClosedFormOfEachFamily() {
        // With one indicator, the fit gives each group its own weighted mean.
        double[][] x = {{0}, {0}, {1}, {1}};
        Samples samples = Samples.of(x, new double[] {0, 1, 0, 1}).withWeights(new double[] {3, 1, 1, 4});
        assertThat(line(samples, Family.GAUSSIAN).terms().get(0).weights()[0]).isCloseTo(0.8 - 0.25, within(1e-7));
        assertThat(line(samples, Family.BINOMIAL).terms().get(0).weights()[0]).isCloseTo(Math.log(12), within(1e-6));
        Predictor rates = line(samples.withOffsets(new double[] {0, 0, Math.log(2), Math.log(2)}), Family.POISSON);
        assertThat(rates.intercept()).isCloseTo(Math.log(0.25), within(1e-6));
        assertThat(rates.terms().get(0).weights()[0]).isCloseTo(Math.log(0.4 / 0.25), within(1e-6));
    }

    @Test
    void theRobustScaleIsTheNoisesDeviation() {
        Planted planted = new Planted(2);
        double[][] x = planted.rows(20_000, 1);
        Rows rows = TestRows.of(x, Planted.each(x, row -> 0.3 * planted.normal()));
        assertThat(Evaluation.of(rows, new Predictor(0, List.of()), Loss.robust(1))
                        .scale())
                .isCloseTo(0.3, within(0.01));
    }

    @Test
    void aWarmPassAllocatesNothingForEachRow() {
        Planted planted = new Planted(4);
        int count = 160_000;
        Samples samples = Samples.of(planted.rows(count, 4), new double[count]);
        Rows rows = Units.identity(4).view(Bridge.unwrap(samples).rows(Workers.of(1)));
        // Each block's partial sums hold a matrix, so a few terms keep that cost below the bound. A joint curve takes
        // scratch of its own, which is small beside its work.
        Layout layout = new Layout(
                new Predictor(
                        0,
                        everyKindOfTerm(planted).terms().stream()
                                .filter(term -> !term.curve().name().equals("joint"))
                                .limit(4)
                                .toList()),
                FreeParameters.ALL);
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        long least = Long.MAX_VALUE;
        for (int round = 0; round < 30 && least >= count; round++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            NormalEquations.of(rows, layout, Loss.squared());
            least = threads.getCurrentThreadAllocatedBytes() - before;
        }
        assertThat(least).as("bytes, against one for each row").isLessThan(count);
    }
}
