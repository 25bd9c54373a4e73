package io.github.indexfit.internal.fit;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.kernels.Kernels;
import java.util.ArrayList;
import java.util.List;

/** The subspace that a model's indices span. */
public final class Span {
    private static final double DEPENDENT = 1e-10;

    private Span() {}

    /**
     * An orthonormal basis in the file's units, a row for each vector, by Gram-Schmidt in the order of the terms. The
     * linear part does not count, and a term within the span of earlier ones adds no vector.
     */
    public static double[][] basis(FittedModel model) {
        int width = model.schema().featureNames().size();
        List<double[]> basis = new ArrayList<>();
        for (IndexTerm term : model.withoutGapIndicators().indices()) {
            double[] rest = term.dense(width);
            for (int sweep = 0; sweep < 2; sweep++) {
                for (double[] earlier : basis) {
                    Kernels.get().axpy(-Dense.dot(earlier, rest), earlier, 0, rest, 0, width);
                }
            }
            if (!term.curve().isLinear() && Dense.length(rest) > DEPENDENT && basis.size() < width) {
                basis.add(Dense.unit(rest));
            }
        }
        return basis.toArray(new double[0][]);
    }
}
