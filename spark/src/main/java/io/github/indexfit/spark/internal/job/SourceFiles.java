package io.github.indexfit.spark.internal.job;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.io.internal.cells.CellWords;
import io.github.indexfit.io.internal.cells.ColumnType;
import io.github.indexfit.io.internal.cells.Decimal;
import io.github.indexfit.io.internal.cells.Limits;
import io.github.indexfit.io.internal.cells.NumberParser;
import io.github.indexfit.io.internal.parquet.WriterSchema;
import io.github.indexfit.io.internal.table.ReadOption;
import io.github.indexfit.io.internal.table.ReadOptions;
import io.github.indexfit.spark.internal.ml.ClusterFiles;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * A file, folder or pattern of Parquet or CSV, opened by Spark. The first file's first bytes tell the format.
 *
 * @param table for CSV, every cell as text
 * @param columns the names of its columns; x1, x2, … if it has none
 * @param firstLine the number by which the first row is called: 2 below a header line
 */
record SourceFiles(Dataset<Row> table, List<String> columns, List<ColumnType> types, Decimal decimal, long firstLine) {
    private static final List<ReadOption> CSV_ONLY =
            List.of(ReadOption.DELIMITER, ReadOption.ENCODING, ReadOption.HEADER);

    /** The files behind a path, with their file systems. */
    static List<String> list(SparkSession spark, String path) {
        return List.of(spark.read().text(path).inputFiles());
    }

    static SourceFiles open(SparkSession spark, String path, ReadOptions options) {
        List<String> files = list(spark, path);
        if (files.isEmpty()) {
            throw new InvalidInputException(path + " holds no data. Check the path.");
        }
        ClusterFiles cluster = new ClusterFiles(spark);
        if (!cluster.startsWith(URI.create(files.get(0)), "PAR1")) {
            return csv(spark, path, options);
        }
        for (ReadOption option : CSV_ONLY) {
            if (options.get(option) != null) {
                throw new InvalidInputException(
                        option.flag() + " does not apply to " + path + ", which is Parquet. Leave it out.");
            }
        }
        Dataset<Row> table = spark.read().parquet(path);
        return new SourceFiles(
                table,
                Stream.of(table.columns()).map(WriterSchema::shownName).toList(),
                ParquetTypes.of(table.schema(), files, cluster),
                decimal(options, Decimal.POINT_PRESUMED),
                1);
    }

    private static SourceFiles csv(SparkSession spark, String path, ReadOptions options) {
        String first =
                spark.read().textFile(path).takeAsList(1).stream().findFirst().orElse("");
        String delimiter = Objects.requireNonNullElseGet(options.get(ReadOption.DELIMITER), () -> commonest(first));
        String header = options.get(ReadOption.HEADER);
        boolean named = header != null
                ? header.equals("yes")
                : Pattern.compile(delimiter, Pattern.LITERAL)
                        .splitAsStream(first)
                        .allMatch(cell -> !NumberParser.isNumber(CellWords.clean(cell.replace("\"", ""))));
        // Spark notices a row with too few or too many cells only if it parses every column.
        spark.conf().set("spark.sql.csv.parser.columnPruning.enabled", false);
        Dataset<Row> table = spark.read()
                .option("sep", delimiter)
                .option("header", named)
                .option("encoding", Objects.requireNonNullElse(options.get(ReadOption.ENCODING), "UTF-8"))
                .option("escape", "\"")
                .option("maxColumns", Limits.COLUMNS)
                .option("enforceSchema", false)
                .option("mode", "FAILFAST")
                .csv(path);
        List<String> columns = new ArrayList<>();
        for (String name : table.columns()) {
            // Spark calls a column without a name _c0, _c1, …
            boolean unnamed = name.equals("_c" + columns.size());
            columns.add(!named ? "x" + (columns.size() + 1) : unnamed ? "" : CellWords.clean(name));
        }
        return new SourceFiles(
                table,
                columns,
                Collections.nCopies(columns.size(), ColumnType.UNDECLARED),
                decimal(options, delimiter.equals(";") ? Decimal.UNKNOWN : Decimal.POINT_PRESUMED),
                named ? 2 : 1);
    }

    private static Decimal decimal(ReadOptions options, Decimal presumed) {
        String mark = options.get(ReadOption.DECIMAL);
        return mark == null ? presumed : mark.equals(",") ? Decimal.COMMA : Decimal.POINT;
    }

    private static String commonest(String line) {
        return Stream.of(",", ";", "\t", "|")
                .min(Comparator.comparingInt(mark -> line.replace(mark, "").length()))
                .orElseThrow();
    }
}
