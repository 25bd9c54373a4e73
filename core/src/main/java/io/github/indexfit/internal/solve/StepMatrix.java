package io.github.indexfit.internal.solve;

import io.github.indexfit.internal.linalg.ConjugateGradients;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.penalty.RootRow;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleBiFunction;
import org.jspecify.annotations.Nullable;

/**
 * The matrix A = H + S + pins + damping of a step. Its diagonal blocks M are factored. If they are not all of it,
 * solutions come from conjugate gradients, with M as the preconditioner.
 */
final class StepMatrix {
    /** The share of a step's gain that its conjugate gradients may leave to the next step. */
    private static final double SHORTFALL = 0.02;
    /** The error that a count of effective parameters may have: this share of it, or of the rest, and a little more. */
    private static final double COUNT_ERROR = 0.05;

    private static final long SEED = 0x9b0be;

    private final NormalEquations equations;
    private final PenaltySum penalty;
    private final List<Pin> pins;
    private final double[] damping;
    private final BlockMatrix blocks;
    private final List<Pin> across = new ArrayList<>();
    private @Nullable BlockFactor factor;

    /**
     * Leaves its arguments as they are.
     *
     * @param penalised the blocks of H + S
     * @param damping what is added to the diagonal
     */
    StepMatrix(NormalEquations equations, PenaltySum penalty, BlockMatrix penalised, List<Pin> pins, double[] damping) {
        this.equations = equations;
        this.penalty = penalty;
        this.pins = pins;
        this.damping = damping;
        blocks = penalised.copy();
        for (Pin pin : pins) {
            if (!blocks.add(pin)) {
                across.add(pin);
            }
        }
        for (int k = 0; k < damping.length; k++) {
            blocks.add(k, k, damping[k]);
        }
    }

    /** The core of A, row-major. Not a copy. */
    double[] core() {
        return blocks.blocks()[0];
    }

    BlockFactor factor() {
        if (factor == null) {
            factor = new BlockFactor(blocks, across);
        }
        return factor;
    }

    /** A v. */
    double[] times(double[] vector) {
        double[] product = equations.times(vector);
        penalty.addProduct(1, vector, product);
        pins.forEach(pin -> pin.addProduct(vector, product));
        for (int k = 0; k < product.length; k++) {
            product[k] += damping[k] * vector[k];
        }
        return product;
    }

    /** A⁻¹b, or nearly. */
    double[] solve(double[] right) {
        return solve(right, gain -> SHORTFALL * gain);
    }

    private double[] solve(double[] right, DoubleUnaryOperator tolerance) {
        Partition partition = blocks.partition();
        return partition.isWhole()
                ? factor().solve(right)
                : new ConjugateGradients(this::times, factor()::solve, partition.mostProducts())
                        .solve(right, tolerance);
    }

    /**
     * For a row r of a penalty of strength s, the share s rᵀA⁻¹r of it that the prior determines. M overlooks what
     * features have in common, so outside the core the data's share is scaled to Hutchinson's estimate of its total,
     * Σ 1 − uᵀA⁻¹u for u = Σ ±√s r. The same u in M⁻¹ cancels most of that estimate's noise.
     */
    ToDoubleBiFunction<PenaltySum.Entry, RootRow> priorShares() {
        Partition partition = blocks.partition();
        double overlap = partition.isWhole() ? 1 : determinedOverBlocks();
        return (entry, row) -> {
            double share = entry.strength(row) * factor().variance(row);
            return isOutside(entry, row) ? 1 - overlap * (1 - share) : share;
        };
    }

    private boolean isOutside(PenaltySum.Entry entry, RootRow row) {
        return blocks.partition().blockOf(row.columns()[0]) > 0 && entry.strength(row) * row.weight() > 0;
    }

    private double determinedOverBlocks() {
        SplittableRandom random = new SplittableRandom(SEED);
        double[] probe = new double[damping.length];
        int count = 0;
        for (PenaltySum.Entry entry : penalty.entries()) {
            for (RootRow row : entry.penalty().root()) {
                if (isOutside(entry, row)) {
                    row.addRow(Math.sqrt(entry.strength(row)) * (random.nextBoolean() ? 1 : -1), probe);
                    count++;
                }
            }
        }
        double rows = count;
        double byBlocks = rows - Dense.dot(probe, factor().solve(probe));
        double[] solved = solve(probe, gain -> COUNT_ERROR * (1 + Math.min(gain, rows - gain)));
        double determined = Math.min(rows - Dense.dot(probe, solved), (double) equations.rows());
        return byBlocks > 1 ? Math.max(1, Math.min(byBlocks, determined)) / byBlocks : 1;
    }

    /**
     * About mean λ² / (mean λ)² over the eigenvalues of M⁻¹A, from one product. It is 1 if the blocks are all there is,
     * 1 + p/n for independent features, and large for correlated ones.
     */
    double coupling() {
        SplittableRandom random = new SplittableRandom(SEED);
        double[] probe = new double[damping.length];
        for (int k = 0; k < probe.length; k++) {
            probe[k] = blocks.partition().blockOf(k) > 0
                    ? Math.sqrt(blocks.get(k, k)) * (random.nextBoolean() ? 1 : -1)
                    : 0;
        }
        double[] solved = factor().solve(probe);
        double[] product = times(solved);
        return Dense.dot(probe, solved)
                * Dense.dot(product, factor().solve(product))
                / Math.pow(Dense.dot(solved, product), 2);
    }
}
