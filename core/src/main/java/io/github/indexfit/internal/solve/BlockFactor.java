package io.github.indexfit.internal.solve;

import io.github.indexfit.internal.linalg.Cholesky;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.penalty.RootRow;
import io.github.indexfit.kernels.Kernels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Solves with M = B + Σ s n nᵀ, for diagonal blocks B and the pins that reach across them. By Sherman and Morrison's
 * formula, M⁻¹ = B⁻¹ − Σ q qᵀ, with a vector q for each pin. If there is one block, M is the whole matrix.
 */
final class BlockFactor {
    private final Partition partition;
    private final Cholesky[] factors;
    private final List<double[]> corrections = new ArrayList<>();

    /** Each block's inverse root; empty until it is needed. */
    private final double[][] roots;

    BlockFactor(BlockMatrix matrix, List<Pin> across) {
        partition = matrix.partition();
        factors = new Cholesky[partition.count()];
        Arrays.setAll(factors, b -> new Cholesky(matrix.blocks()[b], partition.block(b).length));
        roots = new double[factors.length][0];
        for (Pin pin : across) {
            double[] normal = new double[partition.size()];
            pin.addNormal(1, normal);
            double[] solved = solve(normal);
            corrections.add(Dense.scaled(solved, Math.sqrt(pin.stiffness() / (1 + pin.stiffness() * pin.dot(solved)))));
        }
    }

    /** M⁻¹ b. */
    double[] solve(double[] right) {
        double[] solved = new double[right.length];
        for (int b = 0; b < factors.length; b++) {
            partition.scatter(b, factors[b].solve(partition.gather(b, right)), solved);
        }
        for (double[] q : corrections) {
            Kernels.get().axpy(-Dense.dot(q, right), q, 0, solved, 0, solved.length);
        }
        return solved;
    }

    /** rᵀM⁻¹r. */
    double variance(RootRow row) {
        return row.variance(this::inverseEntry);
    }

    private double inverseEntry(int a, int b) {
        int block = partition.blockOf(a);
        double entry = 0;
        if (block == partition.blockOf(b)) {
            if (roots[block].length == 0) {
                roots[block] = factors[block].inverseRoot();
            }
            entry = Cholesky.inverseEntry(
                    roots[block], partition.block(block).length, partition.position(a), partition.position(b));
        }
        for (double[] q : corrections) {
            entry -= q[a] * q[b];
        }
        return entry;
    }

    /** The diagonal blocks of M⁻¹. */
    BlockMatrix inverse() {
        double[][] blocks = new double[factors.length][];
        for (int b = 0; b < blocks.length; b++) {
            blocks[b] = factors[b].inverse();
            for (double[] q : corrections) {
                double[] part = partition.gather(b, q);
                for (int k = 0; k < part.length; k++) {
                    Kernels.get().axpy(-part[k], part, 0, blocks[b], k * part.length, part.length);
                }
            }
        }
        return new BlockMatrix(partition, blocks);
    }
}
