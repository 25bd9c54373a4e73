package io.github.indexfit.internal.solve;

import io.github.indexfit.internal.data.RowHash;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.linalg.Cholesky;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.kernels.Kernels;
import java.io.Serializable;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Picks the rows of a long table that enter a Gram matrix, by their leverage. The loss and the gradient still come from
 * every row, so the optimum stays where it is, and a pass costs about rows × parameters operations.
 *
 * @param rate the chance that a row of mean leverage is picked; 1 for every row
 * @param probes vectors v for which Σ (J·v)² estimates the leverage of a Jacobian row J, over the mean
 */
public record Thinning(double rate, double[][] probes) implements Serializable {
    public static final Thinning NONE = new Thinning(1, new double[0][]);

    private static final int PROBES = 4;
    /** With m rows picked, a step leaves about p/m of the χ² that it could gain, and a standard error is off by 2/√m. */
    private static final double LEAST_ROWS = 30_000;

    private static final double ROWS_PER_PARAMETER = 40;
    /** At a rate of this over p, the matrix costs about as much as the rest of the pass. */
    private static final double FEW_PARAMETERS = 48;

    private static final int LEAST_GUIDE_ROWS = 4000;
    private static final int GUIDE_ROWS_PER_PARAMETER = 8;
    private static final long SEED = 0x7411;

    /** For a table with this many rows that count; none if steps form no matrix. Leverages are taken against the sample, so a row unlike any there is sure to be picked. */
    public static Thinning of(Rows all, long rows, Sample sample, Fit fit, FreeParameters freedom) {
        Layout layout = new Layout(fit.model(), freedom);
        int size = layout.size();
        double rate = Math.max(Math.max(LEAST_ROWS, ROWS_PER_PARAMETER * size) / (double) rows, FEW_PARAMETERS / size);
        if (rate > 0.5 || !Partition.cheapest(all, layout, rate).isWhole()) {
            return NONE;
        }
        Sample guide = sample.first(Math.max(LEAST_GUIDE_ROWS, (long) GUIDE_ROWS_PER_PARAMETER * size));
        Cholesky factor = Quadratic.around(guide, fit, freedom).factor(1e-9);
        SplittableRandom random = new SplittableRandom(SEED);
        double[][] probes = new double[PROBES][];
        for (int k = 0; k < PROBES; k++) {
            // v = L⁻ᵀg has covariance A⁻¹, and the mean of JᵀA⁻¹J is about size / rows.
            double[] probe = factor.backward(Dense.gaussian(size, random));
            probes[k] = Dense.scaled(probe, Math.sqrt(guide.size() / ((double) size * PROBES)));
        }
        return new Thinning(rate, probes);
    }

    public boolean thins() {
        return rate < 1;
    }

    /** Overwrites {@code out} with each Jacobian row's estimated leverage, over the mean, and {@code spare} too. */
    void leverages(double[] jacobian, int count, double[] out, double[] spare) {
        Arrays.fill(out, 0);
        for (double[] probe : probes) {
            Kernels.get().project(jacobian, 0, count, probe.length, probe, spare);
            for (int i = 0; i < count; i++) {
                out[i] += spare[i] * spare[i];
            }
        }
    }

    /** 0 for a row that is left out, and else 1 over its chance. Half the chance is even, as the estimates are rough. */
    double weight(long row, double importance) {
        double chance = rate * (1 + importance) / 2;
        return !(chance < 1) ? 1 : RowHash.uniform(SEED, row) < chance ? 1 / chance : 0;
    }
}
