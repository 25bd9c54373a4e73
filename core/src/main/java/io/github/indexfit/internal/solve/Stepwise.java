package io.github.indexfit.internal.solve;

import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.term.IndexTerm;
import java.util.Arrays;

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
        Quadratic quadratic = Quadratic.inBlocks(rows, fit, freedom);
        Surgeon surgeon = new Surgeon(quadratic, removable);
        double total = quadratic.equations().total();
        double highest = Arrays.stream(prices).max().orElse(0);
        int count = 0;
        while (count < most) {
            int k = surgeon.cheapest();
            double cost = k < 0 ? Double.POSITIVE_INFINITY : surgeon.cost(k);
            double rise = fit.loss()
                    .gain(total + cost, total, (double) quadratic.equations().rows());
            if (k < 0 || rise > highest) {
                break;
            }
            if (rise > prices[surgeon.termOf(k)]) {
                surgeon.spare(surgeon.termOf(k));
            } else {
                count++;
                total += cost;
                surgeon.remove(k);
            }
        }
        return count == 0 ? fit : fit.withModel(surgeon.model());
    }

    /** Wald's χ² of every free weight of a solved fit, term by term. */
    public static double[][] worths(Rows rows, Fit fit, FreeParameters freedom) {
        Quadratic quadratic = Quadratic.inBlocks(rows, fit, freedom);
        Layout layout = quadratic.layout();
        Surgeon surgeon = new Surgeon(quadratic, (term, feature) -> false);
        double[][] worths = new double[layout.terms()][];
        for (int j = 0; j < worths.length; j++) {
            worths[j] = new double[layout.block(j).weightCount()];
            for (int k = 0; k < worths[j].length; k++) {
                worths[j][k] = surgeon.cost(layout.block(j).weightsAt() + k) / quadratic.dispersion();
            }
        }
        return worths;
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
