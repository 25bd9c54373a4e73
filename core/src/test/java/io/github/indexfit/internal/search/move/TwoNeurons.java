package io.github.indexfit.internal.search.move;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.indexfit.internal.expression.Expression;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.ModelClass;
import io.github.indexfit.internal.search.SearchContext;
import io.github.indexfit.internal.search.Searches;
import io.github.indexfit.internal.search.network.Activation;
import io.github.indexfit.internal.search.network.Networks;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Neuron;

/** The planted network relu(x₀ + 0.8 x₁ + 0.3) − relu(1.2 x₂ − 0.6 x₃ − 0.2), among 20 features. */
final class TwoNeurons {
    static final NeuronMoves MOVES = new NeuronMoves(new Activation(Expression.parse("relu")));
    static final IndexTerm FIRST = neuron(1, 0.3, 1, 0.8);
    static final IndexTerm SECOND = neuron(-1, -0.2, 0, 0, 1.2, -0.6);
    private static final double NOISE = 0.05;
    /** A mean squared error that only the true network reaches. */
    static final double EXACT = 1.25 * NOISE * NOISE;

    private TwoNeurons() {}

    static SearchContext context(FitOptions options, boolean selects) {
        Sample rows = Searches.sample(
                1,
                600,
                20,
                NOISE,
                x -> Math.max(0, x[0] + 0.8 * x[1] + 0.3) - Math.max(0, 1.2 * x[2] - 0.6 * x[3] - 0.2));
        return Searches.context(
                Searches.problem(rows, options),
                ModelClass.of(Searches.PLAIN, selects, Searches.NO_MOVE).tidiedBy(MOVES::tidy));
    }

    /** Weights of exactly 0 are left out. */
    static IndexTerm neuron(double sign, double bias, double... weights) {
        return IndexTerm.of(weights, new Neuron(MOVES.activation().link(), sign, bias));
    }

    static Fit network(SearchContext context, IndexTerm... neurons) {
        Fit fit = context.base().withIntercept(0);
        for (IndexTerm neuron : neurons) {
            fit = fit.plus(neuron, Networks.STEADYING);
        }
        return fit;
    }

    static Fit solved(SearchContext context, IndexTerm... neurons) {
        return context.solve(network(context, neurons));
    }

    static void assertRecovered(SearchContext context, Fit fit) {
        assertThat(fit.terms().subList(1, fit.terms().size()))
                .extracting(IndexTerm::support)
                .containsExactlyInAnyOrder(FIRST.support(), SECOND.support());
        assertThat(Searches.error(context.rows(), fit)).isLessThan(EXACT);
    }
}
