package io.github.indexfit.io;

import io.github.indexfit.Family;
import io.github.indexfit.InvalidInputException;
import io.github.indexfit.Samples;
import io.github.indexfit.internal.bridge.Bridge;
import io.github.indexfit.io.internal.table.ReadOption;
import io.github.indexfit.io.internal.table.ReadOptions;
import io.github.indexfit.io.internal.table.Tables;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/**
 * Reads samples as {@link DataFiles} does, with the roles of columns or the format given. Whatever is not given is
 * detected. Immutable and safe to share between threads.
 */
public final class DataReader {
    private final ReadOptions options;

    private DataReader(ReadOptions options) {
        this.options = options;
    }

    /** {@return a reader that detects everything, and takes the last column as the response} */
    public static DataReader defaults() {
        return new DataReader(ReadOptions.defaults());
    }

    /**
     * Reads a table.
     *
     * @param file a file, or a folder of Parquet files
     * @return the samples, which should be closed if the file may be larger than the heap
     * @throws InvalidInputException if the file cannot be read, or could be read in two ways
     */
    public Samples read(Path file) {
        return Bridge.wrap(Tables.read(file, options));
    }

    /**
     * Names the response, or several numeric ones with commas between them.
     *
     * @param column its name; here and below, case, spaces and underscores may differ
     * @return the changed reader
     */
    public DataReader withTarget(String column) {
        return with(ReadOption.TARGET, column);
    }

    /**
     * Chooses the features, which keep the file's order.
     *
     * @param columns their names; empty for all columns that have no other role
     * @return the changed reader
     */
    public DataReader withFeatures(List<String> columns) {
        return new DataReader(options.withFeatures(columns));
    }

    /**
     * Leaves columns out.
     *
     * @param columns their names
     * @return the changed reader
     */
    public DataReader withIgnore(List<String> columns) {
        return new DataReader(options.withIgnore(columns));
    }

    /**
     * Takes columns as categories, even if they hold numbers, dates or identifiers.
     *
     * @param columns their names
     * @return the changed reader
     */
    public DataReader withCategorical(List<String> columns) {
        return new DataReader(options.withCategorical(columns));
    }

    /**
     * Names the column of row weights. Rows of weight 0 are left out.
     *
     * @param column its name
     * @return the changed reader
     */
    public DataReader withWeights(String column) {
        return with(ReadOption.WEIGHTS, column);
    }

    /**
     * Names a column of frequency weights: each row stands for that many equal rows.
     *
     * @param column its name
     * @return the changed reader
     */
    public DataReader withCounts(String column) {
        return with(ReadOption.COUNTS, column);
    }

    /**
     * Names the column of trials, for {@link Family#BINOMIAL}. The response is then a number of successes, or a proportion
     * if any of its values is a fraction.
     *
     * @param column its name
     * @return the changed reader
     */
    public DataReader withTrials(String column) {
        return with(ReadOption.TRIALS, column);
    }

    /**
     * Names a column that is added to the linear predictor.
     *
     * @param column its name
     * @return the changed reader
     */
    public DataReader withOffset(String column) {
        return with(ReadOption.OFFSET, column);
    }

    /**
     * Names a column that is equal within each group of dependent rows.
     *
     * @param column its name
     * @return the changed reader
     */
    public DataReader withGroup(String column) {
        return with(ReadOption.GROUP, column);
    }

    /**
     * Says what becomes of a row with a gap.
     *
     * @param policy "drop", "refuse", or "impute" to let the fit fill gaps in features. By default rows are dropped,
     *     unless that would leave too few to fit
     * @return the changed reader
     */
    public DataReader withMissing(String policy) {
        return with(ReadOption.MISSING, policy);
    }

    /**
     * Names the marks of a gap, in place of the usual ones such as NA. A model that is fitted to the samples keeps them.
     *
     * @param marks words or numbers. An empty cell is always a gap
     * @return the changed reader
     */
    public DataReader withGapMarks(List<String> marks) {
        return new DataReader(options.withGapMarks(marks));
    }

    /**
     * Checks the response for a family. For {@link Family#BINOMIAL}, its two values become 0 and 1, and for {@link Family#MULTINOMIAL} its sorted values become 0, 1, 2, …
     *
     * @param family the family that will be fitted
     * @return the changed reader
     */
    public DataReader withFamily(Family family) {
        return new DataReader(options.withFamily(Objects.requireNonNull(family)));
    }

    /**
     * Sets the delimiter of text.
     *
     * @param delimiter the character between cells; a space stands for runs of spaces and tabs
     * @return the changed reader
     */
    public DataReader withDelimiter(char delimiter) {
        return with(ReadOption.DELIMITER, delimiter);
    }

    /**
     * Sets the decimal mark of numbers that are written as text.
     *
     * @param mark a point or a comma
     * @return the changed reader
     */
    public DataReader withDecimal(char mark) {
        return with(ReadOption.DECIMAL, mark);
    }

    /**
     * Sets the character set of text that has no byte-order mark.
     *
     * @param charset the character set
     * @return the changed reader
     */
    public DataReader withEncoding(Charset charset) {
        return with(ReadOption.ENCODING, charset.name());
    }

    /**
     * Says whether the table's first row holds names. Without one, the columns are x1, x2, …
     *
     * @param present whether there is a header
     * @return the changed reader
     */
    public DataReader withHeader(boolean present) {
        return with(ReadOption.HEADER, present);
    }

    /**
     * Skips lines of text, or rows of a sheet, above the table.
     *
     * @param count how many
     * @return the changed reader
     */
    public DataReader withSkip(int count) {
        return with(ReadOption.SKIP, count);
    }

    /**
     * Chooses a sheet of a workbook.
     *
     * @param sheet its name, or its position from 1
     * @return the changed reader
     */
    public DataReader withSheet(String sheet) {
        return with(ReadOption.SHEET, sheet);
    }

    private DataReader with(ReadOption option, Object value) {
        return new DataReader(options.with(option, Objects.requireNonNull(value)));
    }
}
