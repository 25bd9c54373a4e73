package io.github.indexfit.spark.internal.ml;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Block;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Every output of a model for a vector and an offset; null where there is no prediction. */
public record VectorOutputs(VectorPredictor predictor) implements UDF2<Vector, Double, Vector> {
    public static final String DOC =
            "a column of vectors with every class's probability or every response's mean; empty for none";

    /** The schema with such a column, unless its name is empty. */
    public static StructType added(StructType schema, String name) {
        if (List.of(schema.fieldNames()).contains(name)) {
            throw new InvalidInputException(
                    "outputsCol: there is already a column \"" + name + "\". Drop it, or choose another name.");
        }
        return name.isEmpty() ? schema : schema.add(name, SQLDataTypes.VectorType(), true);
    }

    @Override
    public @Nullable Vector call(@Nullable Vector features, @Nullable Double offset) {
        Block row = predictor.row(features, offset);
        if (row == null) {
            return null;
        }
        double[] outputs = predictor.model().predictOutputs(row).stream()
                .mapToDouble(output -> output[0])
                .toArray();
        return Arrays.stream(outputs).allMatch(Double::isFinite) ? Vectors.dense(outputs) : null;
    }
}
