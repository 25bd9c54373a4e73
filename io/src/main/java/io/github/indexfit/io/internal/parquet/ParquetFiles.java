package io.github.indexfit.io.internal.parquet;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.io.internal.cells.CellSource;
import io.github.indexfit.io.internal.cells.FormatHints;
import io.github.indexfit.io.internal.cells.Input;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Finds Parquet files, and reaches their reader only if its libraries are present. */
public final class ParquetFiles {
    private ParquetFiles() {}

    public static CellSource open(Input input, FormatHints hints) throws IOException {
        link(input.name());
        return ParquetSource.of(input.name(), List.of(new Part(input.name(), null, input.channel())), hints);
    }

    /** The parts of one table, as Spark writes them, in the order of their names. */
    public static CellSource openFolder(Path folder, FormatHints hints) throws IOException {
        List<Path> files = new ArrayList<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
            for (Path entry : entries) {
                String name = String.valueOf(entry.getFileName());
                if (name.contains("=") && Files.isDirectory(entry)) {
                    throw new InvalidInputException(
                            folder + " is partitioned by " + name.substring(0, name.indexOf('='))
                                    + ", a column that is not in its files. Write it without partitions, or name one of them.");
                }
                if (name.endsWith(".parquet") && !name.startsWith(".") && !name.startsWith("_")) {
                    files.add(entry);
                }
            }
        }
        if (files.isEmpty()) {
            throw new InvalidInputException(folder + " is a folder with no .parquet file. Name a file of data.");
        }
        Collections.sort(files);
        link(folder.toString());
        List<Part> parts = new ArrayList<>();
        for (Path file : files) {
            parts.add(new Part(file.toString(), file, null));
        }
        return ParquetSource.of(folder.toString(), parts, hints);
    }

    /** Parquet's jars share packages, so they can be only on the class path, which a named module must ask to read. */
    private static void link(String name) {
        try {
            ClassLoader loader = ParquetFiles.class.getClassLoader();
            for (String needed : List.of(
                    "org.apache.parquet.format.Util",
                    "io.airlift.compress.Decompressor",
                    "org.brotli.dec.BrotliInputStream")) {
                ParquetFiles.class
                        .getModule()
                        .addReads(Class.forName(needed, false, loader).getModule());
            }
        } catch (ClassNotFoundException e) {
            throw new InvalidInputException(name + " is Parquet, but its reader is not on the class path. "
                    + "Add blue.strategic.parquet:parquet-floor, or save the table as CSV.");
        }
    }
}
