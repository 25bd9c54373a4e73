package io.github.indexfit.spark.internal.rows;

import io.github.indexfit.internal.data.Schema;
import java.io.Serializable;

/**
 * How a table's rows are decoded, checked and numbered on their way into blocks.
 *
 * @param schema names the roles; it has no feature columns if only the rows can tell how many there are
 * @param missing refuse, drop or impute
 * @param firstLine the number by which messages and reports call the first row
 */
public record PackingOptions(NumericRow.Decoder decoder, Schema schema, String missing, long firstLine)
        implements Serializable {}
