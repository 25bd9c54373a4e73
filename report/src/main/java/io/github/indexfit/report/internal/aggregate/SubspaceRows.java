package io.github.indexfit.report.internal.aggregate;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.likelihood.InverseLink;
import io.github.indexfit.internal.linalg.RunningMoments;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.model.Gradients;
import io.github.indexfit.internal.model.SubspaceSummary;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A sample of the rows, projected on the leading vectors of a model's subspace.
 *
 * @param coordinates for each of up to two vectors, a value for each row. A gap counts as its column's mean
 * @param responses with any offset taken out, where the link allows that
 */
public record SubspaceRows(List<double[]> coordinates, double[] responses) {
    private static final int MOST_VECTORS = 2;

    /** Takes one pass. */
    public static SubspaceRows of(FittedModel model, Rows rows, SubspaceSummary subspace) {
        ColumnSample sample = ColumnSample.of(model, rows);
        Block block = sample.block(model.schema());
        RunningMoments moments = sample.features();
        int[] features = new Gradients(model).features();
        List<double[]> coordinates = new ArrayList<>();
        for (double[] vector : subspace.vectors().stream()
                .limit(Math.min(MOST_VECTORS, subspace.dimension()))
                .toList()) {
            double[] along = new double[block.rows()];
            for (int k = 0; k < features.length; k++) {
                for (int i = 0; moments.deviation(features[k]) > 0 && i < along.length; i++) {
                    double value = block.value(i, features[k]) - moments.mean(features[k]);
                    along[i] += Double.isNaN(value) ? 0 : vector[k] * value / moments.deviation(features[k]);
                }
            }
            coordinates.add(along);
        }
        InverseLink link = model.likelihood().inverseLink();
        double[] responses = new double[block.rows()];
        Arrays.setAll(
                responses,
                i -> link.offsetMultiplies()
                        ? block.y()[i] / link.mean(block.offset(i))
                        : block.y()[i] - (link.offsetAdds() ? block.offset(i) : 0));
        return new SubspaceRows(coordinates, responses);
    }
}
