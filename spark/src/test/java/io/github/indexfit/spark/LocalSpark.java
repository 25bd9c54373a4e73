package io.github.indexfit.spark;

import java.util.List;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** The one session that the local tests share, and small tables for it. */
final class LocalSpark {
    static final StructType LABELLED =
            new StructType().add("features", SQLDataTypes.VectorType()).add("label", DataTypes.DoubleType);

    private LocalSpark() {}

    /** Everything on loopback, with no web pages. */
    static SparkSession.Builder builder(String master) {
        return SparkSession.builder()
                .master(master)
                .config("spark.ui.enabled", false)
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.sql.shuffle.partitions", 2);
    }

    /** With Kryo, the stricter of Spark's two serializers. The cluster test runs with the other. */
    static SparkSession session() {
        return builder("local[2]")
                .config("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
                .getOrCreate();
    }

    static JavaSparkContext context() {
        return JavaSparkContext.fromSparkContext(session().sparkContext());
    }

    static Dataset<Row> frame(List<Row> rows, StructType schema, int partitions) {
        return session().createDataFrame(context().parallelize(rows, partitions), schema);
    }

    static Row row(Double label, double... features) {
        return RowFactory.create(Vectors.dense(features), label);
    }

    static double[] predictions(Dataset<Row> predicted) {
        return predicted.select("prediction").collectAsList().stream()
                .mapToDouble(row -> row.getDouble(0))
                .toArray();
    }
}
