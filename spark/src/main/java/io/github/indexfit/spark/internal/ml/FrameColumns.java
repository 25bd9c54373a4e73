package io.github.indexfit.spark.internal.ml;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.spec.Names;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.ml.attribute.Attribute;
import org.apache.spark.ml.attribute.AttributeGroup;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Finds and checks the columns of a data frame. */
public final class FrameColumns {
    private FrameColumns() {}

    /** The column of exactly that name, even if it holds dots. */
    public static Column named(String name) {
        return functions.col("`" + name.replace("`", "``") + "`");
    }

    /** The column as doubles, or a constant if the name is empty. */
    public static Column numbers(String name, double otherwise) {
        return name.isEmpty() ? functions.lit(otherwise) : named(name).cast(DataTypes.DoubleType);
    }

    /** NaN for null. */
    public static double number(Row row, int position) {
        return row.isNullAt(position) ? Double.NaN : row.getDouble(position);
    }

    public static StructField require(StructType schema, String param, String name) {
        List<String> names = List.of(schema.fieldNames());
        if (!names.contains(name)) {
            throw new InvalidInputException(
                    param + ": there is no column \"" + name + "\". " + Names.suggestion(name, names));
        }
        return schema.apply(name);
    }

    /** An empty name stands for a role that no column has. */
    public static void requireNumbers(StructType schema, String param, String name) {
        if (!name.isEmpty()) {
            DataType type = require(schema, param, name).dataType();
            if (!(type instanceof NumericType) && !type.equals(DataTypes.BooleanType)) {
                throw new InvalidInputException(param + ": column \"" + name + "\" holds " + type.simpleString()
                        + ", not numbers. Cast it, or code its levels with a StringIndexer.");
            }
        }
    }

    /** Checks what both the estimator and its model need, and adds the column of predictions. */
    public static StructType withPrediction(StructType schema, String features, String offset, String prediction) {
        DataType type = require(schema, "featuresCol", features).dataType();
        if (!type.equals(SQLDataTypes.VectorType())) {
            throw new InvalidInputException("featuresCol: column \"" + features + "\" holds " + type.simpleString()
                    + ", not vectors of org.apache.spark.ml.linalg. Build it with a VectorAssembler.");
        }
        requireNumbers(schema, "offsetCol", offset);
        if (List.of(schema.fieldNames()).contains(prediction)) {
            throw new InvalidInputException("predictionCol: there is already a column \"" + prediction
                    + "\". Drop it, or choose another name.");
        }
        return schema.add(prediction, DataTypes.DoubleType, true);
    }

    /** The names that a column of vectors carries, as from a VectorAssembler; empty unless each entry has its own. */
    public static List<String> featureNames(StructField vectors) {
        scala.Option<Attribute[]> attributes =
                AttributeGroup.fromStructField(vectors).attributes();
        if (attributes.isEmpty()) {
            return List.of();
        }
        List<String> names = Arrays.stream(attributes.get())
                .filter(attribute -> attribute.name().isDefined())
                .map(attribute -> attribute.name().get())
                .distinct()
                .toList();
        return names.size() == attributes.get().length ? names : List.of();
    }
}
