package io.github.indexfit.internal.solve;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.kernels.Kernels;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;

/**
 * What the normal equations need of the weights outside the core, as sums for every feature x. With f an index's factor
 * in the Jacobian, z its value and r the residual, these are Σ f r x, Σ f² z x, and Σ f f′ x² for each pair of indices.
 */
final class FeatureSums implements Serializable {
    private static final long serialVersionUID = 1L;

    private final int indices;
    private final int width;
    private final double[] sums;

    FeatureSums(int indices, int width) {
        this.indices = indices;
        this.width = width;
        sums = new double[(2 * indices + pair(indices, 0)) * width];
    }

    private static int pair(int later, int earlier) {
        return later * (later + 1) / 2 + earlier;
    }

    void add(JacobianChunk chunk) {
        double[][] linear = new double[2 * indices][];
        double[][] pairs = new double[pair(indices, 0)][];
        for (int m = 0; m < indices; m++) {
            linear[m] = chunk.scaled(m, chunk.residuals());
            linear[indices + m] = chunk.scaled(m, chunk.scaled(m, chunk.indices()[m]));
            for (int other = 0; other <= m; other++) {
                pairs[pair(m, other)] = chunk.scaled(m, chunk.factors()[other]);
            }
        }
        chunk.x().addGradient(chunk.from(), chunk.count(), linear, sums, 0);
        chunk.x().addSquares(chunk.from(), chunk.count(), pairs, sums, 2 * indices * width);
    }

    void merge(FeatureSums later) {
        Kernels.get().axpy(1, later.sums, 0, sums, 0, sums.length);
    }

    /** Writes g on every free weight. */
    void writeGradient(Layout layout, double[] out) {
        layout.writeWeights(sums, 0, width, out);
    }

    /** Writes H w on the weights w of every index, where H is that index's own square. */
    void writeScaleNormals(Layout layout, double[] out) {
        layout.writeWeights(sums, indices * width, width, out);
    }

    /** H's blocks, given its core. */
    BlockMatrix blocks(Layout layout, Partition partition, double[] core) {
        int[] indexOf = new int[layout.size()];
        List<Layout.Index> free = layout.indices();
        for (int m = 0; m < indices; m++) {
            Arrays.fill(
                    indexOf, free.get(m).at(), free.get(m).at() + free.get(m).support().length, m);
        }
        double[][] blocks = new double[partition.count()][];
        blocks[0] = core;
        for (int b = 1; b < blocks.length; b++) {
            int[] weights = partition.block(b);
            Layout.Index first = free.get(indexOf[weights[0]]);
            int feature = first.support()[weights[0] - first.at()];
            blocks[b] = new double[weights.length * weights.length];
            for (int k = 0; k < weights.length; k++) {
                for (int l = k; l < weights.length; l++) {
                    int row = 2 * indices + pair(indexOf[weights[l]], indexOf[weights[k]]);
                    blocks[b][k * weights.length + l] = sums[row * width + feature];
                }
            }
            Dense.symmetrised(blocks[b], weights.length);
        }
        return new BlockMatrix(partition, blocks);
    }
}
