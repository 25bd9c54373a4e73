package io.github.indexfit.internal.network;

import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.search.Baselines;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.FreeParameters;
import io.github.indexfit.internal.solve.Layout;
import io.github.indexfit.internal.solve.Prior;
import io.github.indexfit.internal.solve.Stepwise;
import io.github.indexfit.internal.term.IndexTerm;
import java.util.Arrays;
import java.util.BitSet;

/** Reads and edits a fit whose term 0 is the linear part, which may be empty, and whose other terms are neurons. */
final class Network {
    static final int LINE = 0;

    private Network() {}

    static int neurons(Fit fit) {
        return fit.terms().size() - 1;
    }

    static int neuronWeights(Fit fit) {
        return fit.weightCount() - fit.term(LINE).support().length;
    }

    static int parameters(Fit fit) {
        return new Layout(fit.model(), FreeParameters.ALL).size();
    }

    /** The features, increasing, that the terms from {@code first} on use. */
    static int[] features(Fit fit, int first) {
        int[] used = new int[0];
        for (int j = first; j < fit.terms().size(); j++) {
            used = union(used, fit.term(j).support());
        }
        return used;
    }

    /** The union of two increasing lists. */
    static int[] union(int[] some, int[] others) {
        BitSet all = new BitSet();
        for (int[] features : new int[][] {some, others}) {
            for (int feature : features) {
                all.set(feature);
            }
        }
        int[] union = new int[all.cardinality()];
        for (int k = 0; k < union.length; k++) {
            union[k] = all.nextSetBit(k == 0 ? 0 : union[k - 1] + 1);
        }
        return union;
    }

    static boolean contains(int[] increasing, int feature) {
        return Arrays.binarySearch(increasing, feature) >= 0;
    }

    /** The term with factor · (the other's weights) added to its own, on the union of their supports. */
    static IndexTerm plus(IndexTerm term, double factor, IndexTerm other) {
        int[] support = union(term.support(), other.support());
        double[] weights = new double[support.length];
        for (int k = 0; k < term.support().length; k++) {
            weights[Arrays.binarySearch(support, term.support()[k])] = term.weights()[k];
        }
        for (int k = 0; k < other.support().length; k++) {
            weights[Arrays.binarySearch(support, other.support()[k])] += factor * other.weights()[k];
        }
        return new IndexTerm(support, weights, term.curve());
    }

    /** The same function, with term j free to use these features too. */
    static Fit freeing(Fit fit, int j, int[] features) {
        return fit.withTerm(j, plus(fit.term(j), 0, Baselines.flat(features)));
    }

    /** The fit with at most this many weights on these features: the largest, and none that is 0. */
    static Fit largest(Fit fit, int most, int[] features) {
        double[] sizes = new double[fit.weightCount()];
        int count = 0;
        for (IndexTerm term : fit.terms()) {
            for (int k = 0; k < term.support().length; k++) {
                sizes[count++] = contains(features, term.support()[k]) ? Math.abs(term.weights()[k]) : 0;
            }
        }
        double cut = most < count ? Statistics.sorted(sizes)[count - 1 - most] : 0;
        Fit kept = fit;
        for (int j = 0; j < fit.terms().size(); j++) {
            IndexTerm term = fit.term(j);
            boolean[] mask =
                    new boolean[term.support().length == 0 ? 0 : term.support()[term.support().length - 1] + 1];
            for (int k = 0; k < term.support().length; k++) {
                mask[term.support()[k]] = Math.abs(term.weights()[k]) > cut || !contains(features, term.support()[k]);
            }
            kept = kept.withTerm(j, Stepwise.masked(term, mask));
        }
        return kept;
    }

    /** The fit plus slope · (a term's index) + level. */
    static Fit plusLine(Fit fit, double slope, IndexTerm term, double level) {
        return fit.withTerm(LINE, plus(fit.term(LINE), slope, term))
                .withIntercept(fit.model().intercept() + level);
    }

    /** The fit with one more neuron, which shares the prior of the others, or takes this one if it is the first. */
    static Fit plusNeuron(Fit fit, IndexTerm neuron, Prior first) {
        return fit.plus(neuron, neurons(fit) > 0 ? fit.priors().get(1) : first);
    }

    /** A fit of one or two linear terms as a network without neurons. */
    static Fit joined(Fit lines) {
        if (lines.terms().size() == 1) {
            return lines;
        }
        Fit sum = plusLine(lines.without(0), 1, lines.term(0), 0);
        return new Fit(
                sum.model(),
                sum.priors(),
                lines.loss(),
                lines.total(),
                lines.effectiveParameters(),
                lines.stopReason());
    }

    /** The solved fit as other code expects it: without a linear part if that is empty. */
    static Fit published(Fit fit) {
        if (fit.term(LINE).support().length > 0) {
            return fit;
        }
        Fit rest = fit.without(LINE);
        return new Fit(
                rest.model(), rest.priors(), fit.loss(), fit.total(), fit.effectiveParameters(), fit.stopReason());
    }
}
