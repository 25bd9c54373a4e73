package io.github.indexfit.io.internal.parquet;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.io.internal.cells.CellSource;
import io.github.indexfit.io.internal.cells.FormatHints;
import io.github.indexfit.io.internal.cells.Input;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds Parquet files, and reaches their reader only if its libraries are present. */
public final class ParquetFiles {
    private static final byte[] MAGIC = {'P', 'A', 'R', '1'};

    private ParquetFiles() {}

    /** Whether these first bytes are Parquet's, and not those of a text that begins with PAR1. */
    public static boolean isParquet(byte[] start) {
        return start.length > MAGIC.length
                && Arrays.equals(start, 0, MAGIC.length, MAGIC, 0, MAGIC.length)
                && start[MAGIC.length] < ' '
                && start[MAGIC.length] != '\t';
    }

    public static CellSource open(Input input, FormatHints hints) throws IOException {
        link(input.name());
        return ParquetSource.of(input.name(), List.of(new Part(input.name(), null, input.channel(), Map.of())), hints);
    }

    /** The parts of one table, as Spark, Hive and Arrow write them, in the order of their paths. */
    public static CellSource openFolder(Path folder, FormatHints hints) throws IOException {
        link(folder.toString());
        List<Part> parts = new ArrayList<>();
        collect(folder, Map.of(), parts);
        if (parts.isEmpty()) {
            throw new InvalidInputException(
                    folder
                            + " is a folder with no Parquet file, in itself or in folders named column=value. Name a file of data.");
        }
        return ParquetSource.of(folder.toString(), parts, hints);
    }

    private static void collect(Path folder, Map<String, String> partition, List<Part> parts) throws IOException {
        List<Path> entries;
        try (Stream<Path> listing = Files.list(folder)) {
            entries = listing.sorted().toList();
        }
        boolean suffixed = entries.stream()
                .anyMatch(entry -> !isHidden(entry) && name(entry).endsWith(".parquet"));
        for (Path entry : entries) {
            String name = name(entry);
            if (Files.isDirectory(entry)) {
                if (name.indexOf('=') > 0 && !name.startsWith(".")) {
                    collect(entry, Partitions.within(partition, name), parts);
                }
            } else if (!isHidden(entry) && (name.endsWith(".parquet") || isPart(entry, suffixed))) {
                parts.add(new Part(entry.toString(), entry, null, partition));
            }
        }
    }

    /** Hive gives its parts no suffix. Beside parts that have one, another suffix marks a copy, as in a.parquet.bak. */
    private static boolean isPart(Path file, boolean besideSuffixed) throws IOException {
        if ((besideSuffixed && name(file).contains(".")) || !Files.isRegularFile(file)) {
            return false;
        }
        try (InputStream in = Files.newInputStream(file)) {
            return isParquet(in.readNBytes(MAGIC.length + 1));
        }
    }

    private static boolean isHidden(Path entry) {
        return name(entry).startsWith(".") || name(entry).startsWith("_");
    }

    private static String name(Path entry) {
        return String.valueOf(entry.getFileName());
    }

    /** Parquet's jars share packages, so they can be only on the class path, which a named module must ask to read. */
    private static void link(String name) {
        try {
            ClassLoader loader = ParquetFiles.class.getClassLoader();
            for (String needed : List.of(
                    "org.apache.parquet.format.Util",
                    "io.airlift.compress.Decompressor",
                    "org.brotli.dec.BrotliInputStream",
                    "org.apache.arrow.flatbuf.Message",
                    "com.google.flatbuffers.Table")) {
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
