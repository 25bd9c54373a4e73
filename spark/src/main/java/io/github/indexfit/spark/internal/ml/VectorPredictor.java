package io.github.indexfit.spark.internal.ml;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.FeatureRow;
import io.github.indexfit.internal.data.RowBuffer;
import io.github.indexfit.internal.model.FittedModel;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.api.java.UDF2;
import org.jspecify.annotations.Nullable;

/** The predicted mean for a vector and an offset; null where there is none. */
public record VectorPredictor(FittedModel model, int width) implements UDF2<Vector, Double, Double> {

    public static VectorPredictor of(FittedModel model) {
        return new VectorPredictor(model, model.schema().featureNames().size());
    }

    @Override
    public @Nullable Double call(@Nullable Vector features, @Nullable Double offset) {
        Block row = row(features, offset);
        if (row == null) {
            return null;
        }
        double mean = (model.schema().otherTargets().isEmpty()
                        ? model.predict(row)
                        : model.predictOutputs(row).get(0))
                [0];
        return Double.isFinite(mean) ? mean : null;
    }

    @Nullable
    Block row(@Nullable Vector features, @Nullable Double offset) {
        if (features == null || offset == null) {
            return null;
        }
        if (features.size() != width) {
            throw new InvalidInputException("A vector has " + features.size() + " features, but the model has " + width
                    + ". Assemble the columns that it was fitted on.");
        }
        FeatureRow values = VectorTable.features(features);
        RowBuffer x = RowBuffer.of(width, values.features() != null, 1, values.count());
        x.add(values);
        return x.fill(new Block(0, 1, 0, new double[0], new double[1], null, new double[] {offset}, null, null));
    }
}
