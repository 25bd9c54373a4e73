package io.github.indexfit.internal.search.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.indexfit.internal.expression.Expression;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Searches;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.Prior;
import io.github.indexfit.internal.term.Neuron;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class ActivationTest {
    private final Activation relu = new Activation(Expression.parse("relu"));
    private final Sample rows = Searches.sample(1, 500, 3, 0, x -> 0);
    private final Fit base = Searches.context(rows, Searches.NETWORK, true).base();

    private Fit plus(Fit fit, double amplitude, double bias, double... weights) {
        return fit.plus(relu.neuron(Dense.range(3), weights, bias, amplitude), Prior.WEAK);
    }

    @Test
    void twinsAreAddedTogetherAndOtherNeuronsStay() {
        Fit fit = plus(plus(plus(base, 1, 0.1, 1, 0.2, 0), 1, 0, 0, 0, 1), 1, 0.2, 1, -0.2, 0);
        Fit fused = relu.fused(fit, rows);
        assertThat(fused.terms()).hasSize(3);
        assertThat(fused.term(1).weights()).containsExactly(new double[] {2, 0, 0}, within(1e-12));
        assertThat(Neuron.of(fused.term(1)).bias()).isCloseTo(0.3, within(1e-12));
        assertThat(fused.term(2).weights()).containsExactly(0, 0, 1);
    }

    @Test
    void aReversedTwinLeavesItsLinearPartBehind() {
        // relu(u) + relu(−u) = |u| = relu(2u) − u.
        Fit fused = relu.fused(plus(plus(base, 1, 0.3, 1, 0, 0), 1, -0.3, -1, 0, 0), rows);
        assertThat(fused.terms()).hasSize(2);
        double[] expected =
                Arrays.stream(rows.column(0)).map(x -> Math.abs(x + 0.3)).toArray();
        assertThat(rows.predictor(fused.model())).containsExactly(expected, within(1e-10));
    }

    @Test
    void neuronsOfOppositeSignAreNotTwins() {
        Fit fit = plus(plus(base, 1, 0, 1, 0.2, 0), -1, 0, 1, -0.2, 0);
        assertThat(relu.fused(fit, rows).terms()).isEqualTo(fit.terms());
    }
}
