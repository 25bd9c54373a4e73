package io.github.indexfit.internal.solve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.github.indexfit.Family;
import io.github.indexfit.Planted;
import io.github.indexfit.internal.coding.CodedModel;
import io.github.indexfit.internal.coding.Coding;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.data.TestRows;
import io.github.indexfit.internal.data.Workers;
import io.github.indexfit.internal.inference.Covariance;
import io.github.indexfit.internal.inference.Reliability;
import io.github.indexfit.internal.inference.TermErrors;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.sample.ColumnStatistics;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.sample.Sampler;
import io.github.indexfit.internal.sample.Units;
import io.github.indexfit.internal.search.Supports;
import io.github.indexfit.internal.term.Predictor;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Least squares on a long table, in which feature 0 marks one row and features 1 and 2 differ in four rows alone. */
class ThinningTest {
    private static final int ROWS = 80_000;
    private static final int WIDTH = 120;
    private static final GaussNewton SOLVER =
            GaussNewton.over(FreeParameters.ALL).withDamping(1e-9);

    @Test
    void keepsTheOptimumAndTheStandardErrorsEvenOfRareDirections() {
        Planted planted = new Planted(3);
        double[][] x = planted.rows(ROWS, WIDTH);
        for (int i = 0; i < ROWS; i++) {
            x[i][0] = i == 12_345 ? 30 : 0;
            x[i][1] = x[i][2] + (i % 20_000 == 77 ? 10 : 0);
        }
        double[] w = planted.direction(WIDTH);
        Rows rows = TestRows.of(x, planted.labels(x, w, z -> z, 1));
        Sample sample = Sampler.draw(rows, ROWS, Sampler.Size.SMALL, 0, Workers.of(2));
        Predictor flat = new Predictor(0, List.of(Supports.flat(Dense.range(WIDTH))));
        Fit start = SOLVER.solve(sample, Fit.start(flat, Prior.NONE, Loss.deviance(Family.GAUSSIAN)));

        Thinning thinning = Thinning.of(rows, ROWS, sample, start, FreeParameters.ALL);
        GaussNewton.Solution thinned = SOLVER.run(rows, start, thinning);
        GaussNewton.Solution exact = SOLVER.run(rows, start, Thinning.NONE);
        assertThat(thinning.rate()).isLessThan(0.5);
        assertThat(thinned.quadratic().equations().thinning().thins()).isTrue();
        assertThat(thinned.fit().total()).isCloseTo(exact.fit().total(), within(0.01));

        double[] errors = errors(rows, thinned);
        double[] expected = errors(rows, exact);
        for (int k = 1; k < WIDTH; k++) {
            assertThat(errors[k]).isCloseTo(expected[k], withinPercentage(k < 3 ? 40 : 5));
        }
        // Noise of deviation 1, over the one value of 30.
        double length = Dense.length(thinned.fit().term(0).weights());
        assertThat(errors[0] * length).isCloseTo(1.0 / 30, withinPercentage(5));
    }

    private static double[] errors(Rows rows, GaussNewton.Solution solution) {
        Units units = Units.identity(WIDTH);
        CodedModel model = new CodedModel(
                Coding.plain(Schema.numbered(WIDTH), null),
                units,
                solution.fit().model());
        Reliability reliability = Reliability.of(
                rows,
                ColumnStatistics.of(rows, Family.GAUSSIAN),
                units,
                solution.fit().loss().likelihood(),
                new int[0],
                new boolean[WIDTH]);
        return new TermErrors(Covariance.of(rows, solution.fit(), solution.quadratic(), true), model, reliability, 0)
                .ofCoefficients();
    }
}
