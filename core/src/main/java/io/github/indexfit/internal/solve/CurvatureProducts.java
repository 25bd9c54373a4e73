package io.github.indexfit.internal.solve;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Memory;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.SumPass;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.kernels.Kernels;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Multiplies by H = JᵀWJ without forming it. A product is one pass, of about 2 operations for each stored value and
 * index. A sample's Jacobian is kept between products; on other rows it is worked out again.
 */
final class CurvatureProducts {
    private final Rows rows;
    private final Partition partition;
    private final Jacobian jacobian;
    private int count;

    CurvatureProducts(Rows rows, Partition partition, Jacobian jacobian) {
        this.rows = rows;
        this.partition = partition;
        this.jacobian = jacobian;
    }

    /**
     * A model's Jacobian on any block.
     *
     * @param kept the chunks of the blocks met so far, by identity; null if they are not kept
     */
    record Jacobian(
            Layout layout, Layout core, Loss loss, @Nullable Map<Block, List<JacobianChunk>> kept)
            implements Serializable {
        static Jacobian on(Rows rows, Layout layout, Partition partition, Loss loss) {
            double doubles = (double) rows.count()
                    * loss.likelihood().predictors()
                    * (partition.block(0).length + layout.terms());
            // Keeping them changes no bit, so it may depend on the heap.
            boolean keeps =
                    rows instanceof Sample && !partition.isWhole() && Memory.fits(2.0 * Memory.partials(), doubles);
            return new Jacobian(
                    layout,
                    partition.core(layout),
                    loss,
                    keeps ? Collections.synchronizedMap(new IdentityHashMap<>()) : null);
        }

        /** Entry a of the rows that the workspace holds, whose core columns have just been written. */
        JacobianChunk chunk(Workspace work, Block block, int from, int count, int a, double[] columns) {
            JacobianChunk chunk = JacobianChunk.of(work, block, from, count, a, columns, layout, core);
            if (kept != null) {
                kept.computeIfAbsent(block, unused -> new ArrayList<>()).add(chunk);
            }
            return chunk;
        }

        private void forEach(Block block, Consumer<JacobianChunk> action) {
            List<JacobianChunk> known = kept == null ? null : kept.get(block);
            if (known != null) {
                known.forEach(action);
                return;
            }
            for (int from = 0; from < block.rows(); from += Workspace.ROWS) {
                int count = Math.min(Workspace.ROWS, block.rows() - from);
                Workspace work = Workspace.of(layout.model(), block, from, count);
                work.weigh(loss, block, from, count);
                for (int a = 0; a < layout.model().predictors(); a++) {
                    action.accept(chunk(work, block, from, count, a, work.jacobian(core, block, from, count, a)));
                }
            }
        }
    }

    /** H v. */
    double[] times(double[] vector) {
        count++;
        Layout layout = jacobian.layout();
        JacobianChunk.Operand operand = JacobianChunk.Operand.of(vector, layout, partition, rows.width());
        double[] sums = rows.run(new Product(jacobian, operand));
        double[] product = new double[vector.length];
        layout.writeWeights(sums, operand.inCore().length, rows.width(), product);
        partition.scatter(0, sums, product);
        return product;
    }

    /** The products so far. */
    int count() {
        return count;
    }

    /** JᵀJv on the core, and then on every feature for each index. */
    private record Product(Jacobian jacobian, JacobianChunk.Operand v) implements SumPass {
        @Override
        public double[] start() {
            return new double[v.inCore().length + v.weights().length * v.all().length];
        }

        @Override
        public void add(double[] sums, Block block) {
            jacobian.forEach(block, chunk -> {
                double[] change = chunk.times(v);
                Kernels.get().accumulate(chunk.core(), 0, chunk.count(), v.inCore().length, change, sums);
                chunk.addByFeature(change, sums, v.inCore().length);
            });
        }
    }
}
