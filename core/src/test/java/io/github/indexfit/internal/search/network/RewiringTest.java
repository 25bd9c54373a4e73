package io.github.indexfit.internal.search.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.indexfit.Family;
import io.github.indexfit.Planted;
import io.github.indexfit.internal.expression.Expression;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.search.Supports;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.Prior;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Predictor;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class RewiringTest {
    private static final int WIDTH = 60;
    private static final int ROWS = 37;

    /** Neurons on about a quarter of the features each, and no linear part. */
    private static Fit network(Activation activation, int neurons, Planted planted) {
        Fit fit = Fit.start(
                new Predictor(1, List.of(Supports.flat(new int[0]))), Prior.WEAK, Loss.deviance(Family.GAUSSIAN));
        for (int j = 0; j < neurons; j++) {
            int own = j;
            int[] support = Arrays.stream(Dense.range(WIDTH))
                    .filter(k -> k == own || planted.uniform() < 0.25)
                    .toArray();
            fit = fit.plus(
                    activation.neuron(support, planted.direction(support.length), planted.normal(), j % 2 - 0.5),
                    Prior.WEAK);
        }
        return fit;
    }

    private static double[] values(Fit fit, double[] x) {
        double[] eta = new double[ROWS];
        fit.model().evaluate(x, ROWS, WIDTH, eta);
        return eta;
    }

    @Property(tries = 20, seed = "3")
    void reversalsKeepTheFunctionAndAreUndone(
            @ForAll long seed, @ForAll @IntRange(min = 1, max = 40) int neurons, @ForAll boolean smooth) {
        Planted planted = new Planted(seed);
        Activation activation = new Activation(Expression.parse(smooth ? "softplus" : "relu"));
        Fit original = network(activation, neurons, planted);
        Fit turned = original;
        for (int j = 1; j <= neurons; j++) {
            turned = planted.normal() > 0 ? Reversal.reversed(activation, turned, j) : turned;
        }
        double[] x = planted.rows(1, ROWS * WIDTH)[0];
        assertThat(values(turned, x)).containsExactly(values(original, x), within(1e-10));
        Fit oriented = Reversal.oriented(activation, turned);
        assertThat(values(oriented, x)).containsExactly(values(original, x), within(1e-10));
        assertThat(Dense.length(oriented.term(Networks.LINE).weights())).isLessThan(1e-10);
    }

    @Property(tries = 20, seed = "4")
    void manyRowsAtOnceGiveTheBitsOfOneRowAtATime(@ForAll long seed, @ForAll @IntRange(min = 1, max = 40) int neurons) {
        Planted planted = new Planted(seed);
        Fit fit = network(new Activation(Expression.parse("relu")), neurons, planted);
        double[] x = planted.rows(1, ROWS * WIDTH)[0];
        double[] expected = new double[ROWS];
        for (int i = 0; i < ROWS; i++) {
            expected[i] = fit.model().intercept();
            for (IndexTerm term : fit.terms()) {
                expected[i] += term.curve()
                        .value(Planted.dot(term.dense(WIDTH), Arrays.copyOfRange(x, i * WIDTH, (i + 1) * WIDTH)));
            }
        }
        assertThat(values(fit, x)).containsExactly(expected);
    }
}
