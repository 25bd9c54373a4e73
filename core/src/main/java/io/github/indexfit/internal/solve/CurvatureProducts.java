package io.github.indexfit.internal.solve;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.SumPass;
import io.github.indexfit.kernels.Kernels;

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
            jacobian.forEachChunk(block, chunk -> {
                double[] change = chunk.times(v);
                Kernels.get().accumulate(chunk.core(), 0, chunk.count(), v.inCore().length, change, sums);
                chunk.addByFeature(change, sums, v.inCore().length);
            });
        }
    }
}
