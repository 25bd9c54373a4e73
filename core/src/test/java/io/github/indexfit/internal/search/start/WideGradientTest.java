package io.github.indexfit.internal.search.start;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.indexfit.Family;
import io.github.indexfit.Planted;
import io.github.indexfit.internal.expression.Expression;
import io.github.indexfit.internal.likelihood.Likelihood;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.search.Searches;
import io.github.indexfit.internal.term.Predictor;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WideGradientTest {
    private static final int WIDTH = 5;
    private static final double[] AMPLITUDES = {1, 0.7, -0.4};
    private static final int UNITS = AMPLITUDES.length;

    @ParameterizedTest
    @EnumSource(
            value = Family.class,
            names = {"GAUSSIAN", "BINOMIAL", "POISSON"})
    void matchesFiniteDifferencesOfTheLoss(Family family) {
        Planted planted = new Planted(1);
        double[][] x = planted.rows(37, WIDTH);
        double[] y = Planted.each(x, row -> planted.uniform() < 0.5 ? 0 : 1);
        double[] theta = Dense.scaled(planted.rows(1, (WIDTH + 1) * UNITS)[0], 0.3);
        Likelihood likelihood = Loss.deviance(family).likelihood();
        double[] weights = Arrays.copyOf(theta, WIDTH * UNITS);
        double[] biases = Arrays.copyOfRange(theta, weights.length, theta.length);
        double[] sums = Searches.sample(x, y)
                .beyond(new Predictor(0.2, List.of()))
                .run(new WideGradient(Expression.parse("tanh"), likelihood, AMPLITUDES, weights, biases));
        assertThat(sums[theta.length]).isCloseTo(loss(likelihood, x, y, theta), within(1e-8));
        for (int k = 0; k < theta.length; k++) {
            double[] up = theta.clone();
            double[] down = theta.clone();
            up[k] += 1e-5;
            down[k] -= 1e-5;
            double slope = (loss(likelihood, x, y, up) - loss(likelihood, x, y, down)) / 2e-5;
            // The weights come in by feature, and their gradient goes out by unit.
            int at = k < weights.length ? k % UNITS * WIDTH + k / UNITS : k;
            assertThat(sums[at]).as("parameter %d", k).isCloseTo(-slope / 2, within(1e-5));
        }
    }

    /** The loss of a linear unit and two tanh neurons, with an offset of 0.2. */
    private static double loss(Likelihood likelihood, double[][] x, double[] y, double[] theta) {
        double total = 0;
        for (int i = 0; i < y.length; i++) {
            double eta = 0.2;
            for (int j = 0; j < UNITS; j++) {
                double z = theta[WIDTH * UNITS + j];
                for (int k = 0; k < WIDTH; k++) {
                    z += theta[k * UNITS + j] * x[i][k];
                }
                eta += j == 0 ? z : AMPLITUDES[j] * Math.tanh(z);
            }
            total += likelihood.loss(y[i], eta);
        }
        return total;
    }
}
