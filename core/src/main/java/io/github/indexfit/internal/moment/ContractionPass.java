package io.github.indexfit.internal.moment;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.DenseRows;
import io.github.indexfit.internal.data.RaggedSumPass;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.linalg.Dense;
import java.util.List;

/** Several contractions in one pass, each with the centred label as its factor. The total weight comes last. */
record ContractionPass(List<Contraction> terms, int d, double labelMean) implements RaggedSumPass {

    /** Each contraction's weighted mean over the rows. */
    static double[][] means(Rows rows, List<Contraction> terms, double labelMean) {
        double[][] sums = DenseRows.of(rows).run(new ContractionPass(List.copyOf(terms), rows.width(), labelMean));
        double weight = sums[terms.size()][0];
        double[][] means = new double[terms.size()][];
        for (int k = 0; k < means.length; k++) {
            if (terms.get(k).isGram()) {
                Dense.symmetrised(sums[k], rows.width());
            }
            means[k] = Tensors.requireFinite(Dense.scaled(sums[k], weight > 0 ? 1 / weight : 0));
        }
        return means;
    }

    @Override
    public double[][] start() {
        double[][] sums = new double[terms.size() + 1][1];
        for (int k = 0; k < terms.size(); k++) {
            sums[k] = new double[terms.get(k).size(d)];
        }
        return sums;
    }

    @Override
    public void add(double[][] sums, Block block) {
        double[] factors = new double[block.rows()];
        for (int i = 0; i < factors.length; i++) {
            factors[i] = block.weight(i) * (block.y()[i] - labelMean);
            sums[terms.size()][0] += block.weight(i);
        }
        for (int k = 0; k < terms.size(); k++) {
            terms.get(k).add(block.x(), block.rows(), d, factors, sums[k]);
        }
    }
}
