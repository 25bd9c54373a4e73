package io.github.indexfit.spark.internal.job;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.io.internal.cells.CellWords;
import io.github.indexfit.io.internal.cells.ColumnType;
import io.github.indexfit.io.internal.parquet.WriterSchema;
import io.github.indexfit.spark.internal.ml.ClusterFiles;
import java.net.URI;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** What Parquet files say of their columns. Spark's schema leaves out what pandas and Arrow note in the footer. */
final class ParquetTypes {
    private ParquetTypes() {}

    /** The first file speaks for all. Spark would mix durations of different units unseen, so those are compared. */
    static List<ColumnType> of(StructType schema, List<String> files, ClusterFiles cluster) {
        List<ColumnType> types = of(schema, files.get(0), cluster);
        if (types.stream().anyMatch(type -> type.unit() != null)) {
            files.stream().skip(1).forEach(file -> checkUnits(schema, types, of(schema, file, cluster), file));
        }
        return types;
    }

    private static void checkUnits(StructType schema, List<ColumnType> first, List<ColumnType> own, String file) {
        for (int k = 0; k < first.size(); k++) {
            if (own.get(k).unit() != first.get(k).unit()) {
                throw new InvalidInputException(file + " has the durations in "
                        + CellWords.quote(schema.fieldNames()[k])
                        + " in another unit than the first file. Write all files with one unit.");
            }
        }
    }

    private static List<ColumnType> of(StructType schema, String file, ClusterFiles cluster) {
        FileMetaData footer = cluster.parquetFooter(URI.create(file));
        WriterSchema writer = new WriterSchema(file, footer.getKeyValueMetaData());
        return Arrays.stream(schema.fields())
                .map(field -> writer.type(CellWords.clean(field.name()), stored(field, footer)))
                .toList();
    }

    private static ColumnType stored(StructField field, FileMetaData footer) {
        return ColumnType.of(field.dataType() instanceof StringType ? ColumnType.Values.TEXT : ColumnType.Values.ANY)
                .from(
                        footer.getSchema().containsField(field.name())
                                ? ColumnType.Origin.DATA
                                : ColumnType.Origin.PARTITION);
    }
}
