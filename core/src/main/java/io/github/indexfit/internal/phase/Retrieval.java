package io.github.indexfit.internal.phase;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Distributions;
import io.github.indexfit.internal.propagation.DenseMap;
import io.github.indexfit.internal.propagation.Gram;
import io.github.indexfit.internal.propagation.Interleaved;
import io.github.indexfit.internal.propagation.LinearMap;
import io.github.indexfit.internal.propagation.Propagation;
import io.github.indexfit.internal.propagation.Tactic;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Recovers signals under one balanced operator, by propagation from random guesses, and judges each result. */
final class Retrieval {
    /** A signal counts as recovered only if the noise leaves it a relative error below this. */
    static final double LARGEST_ERROR = 0.25;

    /** That error is computed from a bound on the noise, which fails with this chance. */
    private static final double RISK = 1e-4;

    private static final List<Tactic> TACTICS = List.of(Tactic.QUICK, Tactic.RESTLESS, Tactic.STEADY);

    /** A fit is exact at this relative residual, if that would cause no more than five times as large an error. */
    private static final double EXACT = 1e-5;

    /** The rows of all attempts together, between a least and a most number. Small problems fail by chance. */
    private static final int ROW_BUDGET = 10_000;

    private static final int LEAST_ATTEMPTS = 3;
    private static final int MOST_ATTEMPTS = 30;

    private final LinearMap map;
    private final Gram gram;
    private final Balance balance;
    private final Ambiguity ambiguity;
    private final int parts;

    /** The expected ‖error‖ in the caller's units for balanced magnitudes with noise of deviation 1. */
    private final double amplification;

    /** The factor from the estimate of the noise to its upper bound. */
    private final double margin;

    /** The factor from a residual to the noise. Only noise along z shows in |z|, and each unknown absorbs a row's worth. */
    private final double inflation;

    /** The relative residual at which a run ends. */
    private final double goal;

    Retrieval(LinearMap map, Gram gram, Balance balance) {
        this.map = map;
        this.gram = gram;
        this.balance = balance;
        parts = map.parts();
        ambiguity = Ambiguity.of(map, gram, balance.values());
        int spare = ambiguity.spare();
        // With known phases the variance would be tr G⁻¹. Without them, an inverse Wishart's mean gives the factor.
        double factor = parts * (map.rows() - map.columns()) / (double) (map.rows() - Ambiguity.unknowns(map));
        double trace = gram.inverseTrace(Propagation.LEAST_RIDGE * gram.scale());
        boolean decidable = ambiguity.reason() == null;
        amplification =
                decidable ? Dense.length(balance.columns()) * Math.sqrt(factor * trace / map.columns()) : Double.NaN;
        margin = decidable ? Math.sqrt(spare / Distributions.chiSquaredQuantile(RISK, spare)) : Double.NaN;
        inflation = spare > 0 ? Math.sqrt(parts * (1 + (double) Ambiguity.unknowns(map) / spare)) : Double.NaN;
        double sensitivity = inflation * Math.sqrt(factor * trace * gram.scale() / map.rows());
        goal = decidable ? EXACT * Math.min(1, 5 / sensitivity) : EXACT;
    }

    @Nullable
    String ambiguity() {
        return ambiguity.reason();
    }

    /** Tries until a signal is recovered, and else returns the closest fit. */
    SignalEstimate recover(double[] magnitudes, SplittableRandom random) {
        double[] y = new double[magnitudes.length];
        Arrays.setAll(y, i -> magnitudes[i] * rowScale(i));
        double scale = Dense.length(y) / Math.sqrt(y.length);
        if (scale == 0) {
            return new SignalEstimate(new double[map.columns() * parts], ambiguity() == null, 0, 0, 0 * amplification);
        }
        double[] unit = Dense.scaled(y, 1 / scale);
        SignalEstimate best = judged(attempt(unit, TACTICS.get(0), random), unit, scale, magnitudes);
        int attempts =
                ambiguity() != null ? 1 : Math.max(LEAST_ATTEMPTS, Math.min(MOST_ATTEMPTS, ROW_BUDGET / y.length));
        for (int count = 1; count < attempts && !best.recovered(); count++) {
            Tactic tactic = TACTICS.get(count % TACTICS.size());
            SignalEstimate next = judged(attempt(unit, tactic, random), unit, scale, magnitudes);

            best = next.recovered() || next.residual() < best.residual() ? next : best;
        }
        return best;
    }

    private double[] attempt(double[] y, Tactic tactic, SplittableRandom random) {
        double[] guess = Dense.scaled(Dense.gaussian(y.length * parts, random), Math.sqrt(1.0 / parts));
        Propagation run = propagated(y, guess, tactic);
        return (tactic.isCalibrated() ? run : propagated(y, run.index(), Tactic.FINISHING)).weights();
    }

    private Propagation propagated(double[] y, double[] guess, Tactic tactic) {
        Propagation run =
                new Propagation(map, gram, new MagnitudeChannel(y, parts, tactic.isCalibrated()), guess, tactic);
        boolean going = true;
        while (going) {
            going = run.step() && misfit(run.index(), y) > goal * goal;
        }
        return run;
    }

    /** The mean of (|z| − y)². */
    private double misfit(double[] z, double[] y) {
        double sum = 0;
        for (int i = 0; i < y.length; i++) {
            double gap = Math.sqrt(Interleaved.square(z, i, parts)) - y[i];
            sum += gap * gap;
        }
        return sum / y.length;
    }

    /** A wrong signal leaves a residual that, read as noise, would cause a large error. */
    private SignalEstimate judged(double[] weights, double[] y, double scale, double[] magnitudes) {
        double[] z = map.times(weights);
        double[] gaps = new double[y.length];
        Arrays.setAll(gaps, i -> (Math.sqrt(Interleaved.square(z, i, parts)) - y[i]) / rowScale(i));
        double residual = scale * Dense.length(gaps) / Dense.length(magnitudes);

        double[] signal = new double[weights.length];
        Arrays.setAll(signal, k -> weights[k] * balance.columns()[k / parts]);
        double misfit = misfit(z, y);
        double error = Math.sqrt(misfit) * inflation * amplification / Dense.length(signal);
        boolean recovered =
                margin * error < LARGEST_ERROR && isProportional(z, y) && (parts == 2 || beatsChance(misfit));
        return new SignalEstimate(
                turned(Dense.scaled(signal, scale)), recovered, residual, residual * inflation, error);
    }

    /**
     * Whether y follows |z| better than it follows a constant, √|z| or |z|². With many rows, unrelated magnitudes would
     * otherwise pass for a signal in noise, and so would intensities.
     */
    private boolean isProportional(double[] z, double[] y) {
        double[] products = new double[4];
        double[] squares = new double[4];
        for (int i = 0; i < y.length; i++) {
            double length = Math.sqrt(Interleaved.square(z, i, parts));
            double[] powers = {length, 1, Math.sqrt(length), length * length};
            for (int k = 0; k < powers.length; k++) {
                products[k] += powers[k] * y[i];
                squares[k] += powers[k] * powers[k];
            }
        }
        // When all magnitudes are equal, so are the four fits.
        return IntStream.range(1, 4)
                .allMatch(k -> products[k] / Math.sqrt(squares[k])
                        < (1 + EXACT * EXACT) * products[0] / Math.sqrt(squares[0]));
    }

    /**
     * Whether no choice of signs would fit real magnitudes this well by luck. Signals give at most e^(n H) patterns of
     * signs, by Cover's count, and each leaves a share r of ‖y‖² with a chance below e^(−n KL(1 − d/n ‖ r) / 2).
     */
    private boolean beatsChance(double misfit) {
        double rows = ambiguity.spare() + (double) map.columns();
        double spare = ambiguity.spare() / rows;
        double patterns = Math.log(2) - divergence(Math.max(0.5, spare), 0.5);
        return misfit < spare && rows * (patterns - divergence(spare, misfit) / 2) < Math.log(RISK);
    }

    /** Kullback and Leibler's, between two coins. */
    private static double divergence(double p, double q) {
        return p * Math.log(p / q) + (1 - p) * Math.log((1 - p) / (1 - q));
    }

    /** All the rows of one mask share its scale. */
    private double rowScale(int row) {
        return balance.rows()[row / (map.rows() / balance.rows().length)];
    }

    /** The signal times the phase that makes its largest entry positive. */
    private double[] turned(double[] signal) {
        int top = Dense.largest(Interleaved.moduli(Dense.unit(signal), parts), 1)[0];
        double[] phase = Dense.unit(Arrays.copyOfRange(signal, top * parts, (top + 1) * parts));
        return new DenseMap(signal, map.columns(), 1, parts).times(Interleaved.conjugate(phase, parts));
    }
}
