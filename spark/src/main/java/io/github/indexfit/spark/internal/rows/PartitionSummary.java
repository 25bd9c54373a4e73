package io.github.indexfit.spark.internal.rows;

import java.io.Serializable;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What one partition held. A fault in the data travels here, and not as an exception, so that Spark does not retry the
 * task and the driver can say which row of the whole table it was.
 */
final class PartitionSummary implements Serializable {
    private static final long serialVersionUID = 1L;

    /** The rows that were read without a fault. */
    long seen;

    long kept;

    /** The rows of weight or count 0. */
    long absent;
    /** −1 until a row is kept. */
    int width = -1;

    long firstKept;
    /** Dropped rows, by the first column in which they have a gap. */
    final TreeMap<String, Long> dropped = new TreeMap<>();
    /** The dropped rows that imputation would keep. */
    long fillable;

    /** What is wrong with the row after those seen. */
    @Nullable
    String fault;

    static String unequalLengths(int length, int earlier) {
        return "its vector has " + length + " features, but earlier rows have " + earlier
                + ". Give every row the same number.";
    }
}
