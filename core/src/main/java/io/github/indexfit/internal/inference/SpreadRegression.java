package io.github.indexfit.internal.inference;

import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.model.Polyline;
import io.github.indexfit.kernels.Kernels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Fits log s = a sum of curves to the sizes |r| of residuals, by gamma regression with the sizes clipped at 3 s. A curve
 * is a polyline in its variable's rank. It starts flat, and gains a slope or bends only where a score test asks for them.
 *
 * <p>A vector here holds a value for each row, and then for each variable's knots. Inner products take the rows alone, and
 * sums carry the knots along, so the curves can be read off the fitted vector.
 */
public final class SpreadRegression {
    private static final double CLIP = 3;
    private static final int MOST_STEPS = 12;
    private static final double SMALL_STEP = 0.03;

    /** Knots lie at equal steps of logit(rank) / 1.7, which is nearly the normal score, from −4 to 4. */
    private static final int KNOTS = 17;

    private static final double SCORE_STEP = 0.5;
    private static final double LOGIT_PER_SCORE = 1.7;

    /** The scores at which a curve may bend, in groups that are tested together. A bend below every score is a slope. */
    private static final double[][] BENDS = {{-5}, {0}, {-1, 1}, {-2, -1.5, -0.5, 0.5, 1.5, 2}};

    private final Kernels kernels = Kernels.get();
    private final double[] sizes;
    private final int rows;
    private final double designEffect;
    private final double[] logs;
    private final double[] working;
    private final List<double[]> basis = new ArrayList<>();
    private final List<double[]> knots = new ArrayList<>();
    private double workingVariance;

    /** Starts from a constant. The χ² of every test is divided by the design effect. */
    public SpreadRegression(double[] sizes, int mostVariables, double designEffect) {
        this.sizes = sizes;
        this.designEffect = designEffect;
        rows = sizes.length;
        logs = new double[rows + mostVariables * KNOTS];
        working = new double[rows];
        // The first variable's curve takes the constant, and so the others have mean 0.
        double[] constant = new double[logs.length];
        Arrays.fill(constant, 0, rows + KNOTS, 1 / Math.sqrt(rows));
        basis.add(constant);
        double typical = Statistics.quantile(Statistics.sorted(sizes), 0.6);
        typical = typical > 0 ? typical : Statistics.mean(sizes);
        Arrays.fill(logs, 0, rows + KNOTS, typical > 0 ? Math.log(typical) : 0);
        solve();
    }

    /**
     * Adds a variable, whose curve may stay flat, and tells whether it did not.
     *
     * @param price the χ² that the curve's first part must bring, beyond twice its parameters
     */
    public boolean add(double[] variable, double price) {
        double[] sorted = Statistics.sorted(variable);
        double[] places = new double[KNOTS];
        for (int k = 0; k < KNOTS; k++) {
            places[k] = sorted[(int) ((rows - 1) / (1 + Math.exp(-LOGIT_PER_SCORE * score(k))) + 0.5)];
        }
        int from = rows + knots.size() * KNOTS;
        knots.add(places);
        double[] scores = tiedScores(places);
        Polyline toScore = new Polyline(places, scores);
        double[] rowScores = new double[rows];
        for (int i = 0; i < rows; i++) {
            rowScores[i] = toScore.at(variable[i]);
        }
        int before = basis.size();
        for (double[] group : BENDS) {
            int kept = basis.size();
            double chiSquare = 0;
            for (double bend : group) {
                chiSquare += extend(hinge(rowScores, scores, from, bend));
            }
            int added = basis.size() - kept;
            if (added > 0 && chiSquare > (kept == before ? price : 0) + 2 * added + (group == BENDS[0] ? 0 : 4)) {
                solve();
            } else {
                basis.subList(kept, basis.size()).clear();
            }
        }
        return basis.size() > before;
    }

    /** The curve of a variable, counted from 0 in the order of {@link #add}. */
    public Polyline curve(int variable) {
        int from = rows + variable * KNOTS;
        return new Polyline(knots.get(variable), Arrays.copyOfRange(logs, from, from + KNOTS));
    }

    public double spread(int row) {
        return Math.exp(logs[row]);
    }

    public int parameters() {
        return basis.size();
    }

    /** What the curves leave unexplained, scaled so that its squared inner product with a centred unit vector is a χ². */
    public double[] unexplained() {
        double[] centred = Statistics.centred(working);
        double unit = workingVariance > 0 ? 1 / Math.sqrt(workingVariance * designEffect) : 0;
        for (int i = 0; i < rows; i++) {
            centred[i] *= unit;
        }
        return centred;
    }

    private static double score(int knot) {
        return SCORE_STEP * (knot - (KNOTS - 1) / 2.0);
    }

    /** Knots that share a place share their mean score. */
    private static double[] tiedScores(double[] places) {
        double[] scores = new double[KNOTS];
        for (int k = 0; k < KNOTS; k++) {
            int first = Statistics.countBelow(places, places[k]);
            int last = Statistics.countBelow(places, Math.nextUp(places[k])) - 1;
            scores[k] = (score(first) + score(last)) / 2;
        }
        return scores;
    }

    /** max(0, score − bend), with the bend moved up to a knot, so that the polyline through the knots is exact. */
    private double[] hinge(double[] rowScores, double[] scores, int from, double bend) {
        double corner = scores[Math.min(KNOTS - 1, Statistics.countBelow(scores, bend))];
        double[] vector = new double[logs.length];
        for (int i = 0; i < rows; i++) {
            vector[i] = Math.max(0, rowScores[i] - corner);
        }
        for (int k = 0; k < KNOTS; k++) {
            vector[from + k] = Math.max(0, scores[k] - corner);
        }
        // Centring here keeps the constant in this variable's own curve, unless it is the first.
        double mean = kernels.dot(vector, 0, basis.get(0), 0, rows) / Math.sqrt(rows);
        for (int i = 0; i < rows; i++) {
            vector[i] -= mean;
        }
        for (int k = 0; k < KNOTS; k++) {
            vector[from + k] -= mean;
        }
        return vector;
    }

    /** Appends the vector's part that is orthogonal to the basis, unless little is left, and returns its χ². */
    private double extend(double[] vector) {
        double whole = kernels.dot(vector, 0, vector, 0, rows);
        for (double[] other : basis) {
            kernels.axpy(-kernels.dot(vector, 0, other, 0, rows), other, 0, vector, 0, vector.length);
        }
        double left = kernels.dot(vector, 0, vector, 0, rows);
        if (!(left > 1e-4 * whole && left > 1e-9 && workingVariance > 0)) {
            return 0;
        }
        double unit = 1 / Math.sqrt(left);
        for (int i = 0; i < vector.length; i++) {
            vector[i] *= unit;
        }
        basis.add(vector);
        double score = kernels.dot(vector, 0, working, 0, rows);
        return score * score / (workingVariance * designEffect);
    }

    /** Fisher scoring, which under a log link is a projection of |r| / s − 1 on the basis. */
    private void solve() {
        refresh();
        for (int step = 0; step < MOST_STEPS; step++) {
            double moved = 0;
            for (double[] vector : basis) {
                double change = kernels.dot(vector, 0, working, 0, rows);
                kernels.axpy(change, vector, 0, logs, 0, logs.length);
                moved += change * change;
            }
            refresh();
            if (moved < SMALL_STEP * SMALL_STEP * rows) {
                return;
            }
        }
    }

    private void refresh() {
        for (int i = 0; i < rows; i++) {
            working[i] = sizes[i] > 0 ? Math.min(CLIP, sizes[i] * Math.exp(-logs[i])) - 1 : -1;
        }
        workingVariance = kernels.dot(working, 0, working, 0, rows) / rows;
    }
}
