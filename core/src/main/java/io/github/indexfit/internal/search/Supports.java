package io.github.indexfit.internal.search;

import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.Stepwise;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Line;
import io.github.indexfit.kernels.Kernels;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Sets of features, as increasing lists, and the terms that use them. */
public final class Supports {
    private Supports() {}

    /** The features that the terms from {@code first} on use. */
    public static int[] union(Fit fit, int first) {
        return union(fit.terms().subList(first, fit.terms().size()));
    }

    private static int[] union(List<IndexTerm> terms) {
        BitSet used = new BitSet();
        terms.forEach(term -> Arrays.stream(term.support()).forEach(used::set));
        return used.stream().toArray();
    }

    /** A linear term on these features with all weights 0. */
    public static IndexTerm flat(int... features) {
        return new IndexTerm(features.clone(), new double[features.length], new Line(1, 0));
    }

    /** The term with factor · (the other's weights) added to its own, on the union of their supports. */
    public static IndexTerm plus(IndexTerm term, double factor, IndexTerm other) {
        IndexTerm sum = term.withSupport(union(List.of(term, other)));
        double[] added = other.withSupport(sum.support()).weights();
        Kernels.get().axpy(factor, added, 0, sum.weights(), 0, added.length);
        return sum;
    }

    /** The same function, with term j free to use these features too. */
    public static Fit freeing(Fit fit, int j, int[] features) {
        return fit.withTerm(j, plus(fit.term(j), 0, flat(features)));
    }

    /** The model with at most this many of the removable weights: the largest, and none that is 0. */
    public static Fit largest(Fit fit, int most, Stepwise.Allowed removable) {
        DoubleStream weights = fit.terms().stream().flatMapToDouble(term -> Arrays.stream(term.weights()));
        double[] sizes = Statistics.sorted(weights.map(Math::abs).toArray());
        double cut = most < sizes.length ? sizes[sizes.length - 1 - most] : 0;
        Fit kept = fit;
        for (int j = 0; j < fit.terms().size(); j++) {
            int own = j;
            int[] support = fit.term(j).support();
            IntPredicate stays = k -> Math.abs(fit.term(own).weights()[k]) > cut || !removable.test(own, support[k]);
            IntStream features =
                    IntStream.range(0, support.length).filter(stays).map(k -> support[k]);
            kept = kept.withTerm(j, fit.term(j).withSupport(features.toArray()));
        }
        return kept;
    }
}
