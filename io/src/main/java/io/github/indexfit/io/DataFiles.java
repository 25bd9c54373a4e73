package io.github.indexfit.io;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.Samples;
import java.nio.file.Path;

/**
 * Reads samples from delimited text (also gzipped), xlsx, Parquet, .npy, ARFF or LIBSVM. The content tells the format.
 * Text columns are categorical, identifiers and dates are left out, and rows with gaps are dropped unless too few would
 * be left; {@link Samples#notes} says so.
 *
 * <p>Every method throws {@link InvalidInputException}, with the place and the remedy, if the file cannot be read or
 * could be read in two ways.
 */
public final class DataFiles {
    private DataFiles() {}

    /**
     * Reads a table whose last column is the response.
     *
     * @param file a file, or a folder of Parquet files
     * @return the samples
     */
    public static Samples read(Path file) {
        return DataReader.defaults().read(file);
    }

    /**
     * Reads a table with a named response.
     *
     * @param file a file, or a folder of Parquet files
     * @param target the response column; case, spaces and underscores may differ
     * @return the samples
     */
    public static Samples read(Path file, String target) {
        return DataReader.defaults().withTarget(target).read(file);
    }
}
