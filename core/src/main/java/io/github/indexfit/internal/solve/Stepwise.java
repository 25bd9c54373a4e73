package io.github.indexfit.internal.solve;

import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.ParameterBlock;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.kernels.Kernels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The two moves of a search over masks: remove the weights that matter least, and free those that promise most. */
public final class Stepwise {
    private Stepwise() {}

    /** Says whether a term may use a feature. */
    @FunctionalInterface
    public interface Allowed {
        boolean test(int term, int feature);
    }

    /** The extended BIC's price of one weight chosen among many, in units of χ². */
    public static double price(long rows, long candidates) {
        return Math.log((double) rows) + 2 * Math.log((double) Math.max(1, candidates));
    }

    /**
     * Optimal brain surgeon: removes up to {@code most} removable weights, cheapest first, while each costs less than the price,
     * and moves the others to make up. A term whose scale is pinned keeps one weight, and one of several
     * indices keeps all; any other may be left with none. Returns the
     * same fit if nothing is removed, and else one that is still to be solved.
     */
    public static Fit prune(Rows rows, Fit fit, FreeParameters freedom, double price, int most, Allowed removable) {
        double[] prices = new double[fit.terms().size()];
        Arrays.fill(prices, price);
        return prune(rows, fit, freedom, prices, most, removable);
    }

    /** Prunes with a price for each term. A term is left alone once its cheapest weight pays its price. */
    public static Fit prune(Rows rows, Fit fit, FreeParameters freedom, double[] prices, int most, Allowed removable) {
        Quadratic quadratic = Quadratic.around(rows, fit, freedom);
        Layout layout = quadratic.layout();
        int size = layout.size();
        double[] inverse = quadratic.factor(1e-7).inverse();
        double[] theta = quadratic.theta().clone();
        double total = quadratic.equations().total();
        boolean[] removed = new boolean[size];
        int count = 0;
        boolean[] done = new boolean[prices.length];
        Allowed open = (term, feature) -> !done[term] && removable.test(term, feature);
        double highest = Arrays.stream(prices).max().orElse(0);
        while (count < most) {
            int k = cheapest(layout, theta, inverse, removed, open);
            double cost = k < 0 ? Double.POSITIVE_INFINITY : cost(theta, inverse, k);
            double rise = fit.loss()
                    .gain(total + cost, total, (double) quadratic.equations().rows());
            if (k < 0 || rise > highest) {
                break;
            }
            if (rise > prices[termOf(layout, k)]) {
                done[termOf(layout, k)] = true;
                continue;
            }
            count++;
            total += cost;
            removed[k] = true;
            double[] column = Arrays.copyOfRange(inverse, k * size, (k + 1) * size);
            if (column[k] > 0) {
                Kernels.get().axpy(-theta[k] / column[k], column, 0, theta, 0, size);
                for (int a = 0; a < size; a++) {
                    Kernels.get().axpy(-column[a] / column[k], column, 0, inverse, a * size, size);
                }
            }
            theta[k] = 0;
        }
        return count == 0 ? fit : without(fit, layout, theta, removed);
    }

    private static int termOf(Layout layout, int weight) {
        int term = 0;
        while (weight >= layout.block(term).curveAt()) {
            term++;
        }
        return term;
    }

    /** Wald's χ² of every free weight of a solved fit, term by term. */
    public static double[][] worths(Rows rows, Fit fit, FreeParameters freedom) {
        Quadratic quadratic = Quadratic.around(rows, fit, freedom);
        Layout layout = quadratic.layout();
        double[] inverse = quadratic.factor(1e-7).inverse();
        double[][] worths = new double[layout.terms()][];
        for (int j = 0; j < worths.length; j++) {
            worths[j] = new double[layout.block(j).weightCount()];
            for (int k = 0; k < worths[j].length; k++) {
                worths[j][k] =
                        cost(quadratic.theta(), inverse, layout.block(j).weightsAt() + k) / quadratic.dispersion();
            }
        }
        return worths;
    }

    /** θ_k² / (A⁻¹)_kk: the rise in the loss when weight k goes to 0 and the others follow. */
    private static double cost(double[] theta, double[] inverse, int k) {
        return theta[k] == 0 ? 0 : theta[k] * theta[k] / Math.max(inverse[k * theta.length + k], Double.MIN_NORMAL);
    }

    private static int cheapest(Layout layout, double[] theta, double[] inverse, boolean[] removed, Allowed removable) {
        int cheapest = -1;
        for (int j = 0; j < layout.terms(); j++) {
            if (layout.term(j).curve().indices() > 1) {
                continue;
            }
            int left = 0;
            int own = -1;
            for (int k = layout.block(j).weightsAt(); k < layout.block(j).curveAt(); k++) {
                if (!removed[k]
                        && removable.test(
                                j, layout.term(j).support()[k - layout.block(j).weightsAt()])) {
                    left++;
                    own = own < 0 || cost(theta, inverse, k) < cost(theta, inverse, own) ? k : own;
                }
            }
            if (left > (layout.pinsScale(j) ? 1 : 0)
                    && (cheapest < 0 || cost(theta, inverse, own) < cost(theta, inverse, cheapest))) {
                cheapest = own;
            }
        }
        return cheapest;
    }

    private static Fit without(Fit fit, Layout layout, double[] theta, boolean[] removed) {
        Predictor moved = layout.modelAt(theta);
        List<IndexTerm> terms = new ArrayList<>();
        for (int j = 0; j < layout.terms(); j++) {
            IndexTerm term = moved.terms().get(j);
            ParameterBlock block = layout.block(j);
            int[] kept = IntStream.range(0, term.support().length)
                    .filter(k -> block.weightCount() == 0 || !removed[block.weightsAt() + k])
                    .map(k -> term.support()[k])
                    .toArray();
            terms.add(term.withSupport(kept));
        }

        return fit.withModel(moved.withTerms(terms));
    }

    /**
     * The score statistic (Σ score·g′·x)² / Σ W·g′²·x² of every weight, term by term: about the fall in the loss if it
     * were freed, and 0 if it is free already or not allowed. One pass of rows × features × terms operations, which
     * forms no matrix of features by features.
     */
    public static double[] promises(Rows rows, Fit fit, Allowed allowed) {
        int width = rows.width();
        double[] statistics = ScoreStatistics.of(rows, fit.model(), fit.loss());
        for (int at = 0; at < statistics.length; at++) {
            if (statistics[at] != 0 && !allowed.test(at / width, at % width)) {
                statistics[at] = 0;
            }
        }
        for (int j = 0; j < fit.terms().size(); j++) {
            for (int feature : fit.term(j).support()) {
                statistics[j * width + feature] = 0;
            }
        }
        return statistics;
    }

    /** Frees, at 0, the {@code count} allowed weights with the largest {@link #promises}. */
    public static Fit regrow(Rows rows, Fit fit, int count, Allowed allowed) {
        int width = rows.width();
        double[] statistics = promises(rows, fit, allowed);
        boolean[][] free = new boolean[fit.terms().size()][width];
        for (int at : Dense.largest(statistics, count)) {
            free[at / width][at % width] = statistics[at] > 0;
        }
        Fit grown = fit;
        for (int j = 0; j < free.length; j++) {
            for (int feature : fit.term(j).support()) {
                free[j][feature] = true;
            }
            grown = grown.withTerm(j, masked(fit.term(j), free[j]));
        }
        return grown;
    }

    /** The term with this mask as its support. Weights that join it start at 0. */
    public static IndexTerm masked(IndexTerm term, boolean[] mask) {
        int[] support = new int[mask.length];
        int kept = 0;
        for (int k = 0; k < mask.length; k++) {
            if (mask[k]) {
                support[kept++] = k;
            }
        }
        return term.withSupport(Arrays.copyOf(support, kept));
    }
}
