package io.github.indexfit.io.internal.table;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.FileErrors;
import io.github.indexfit.internal.data.Reads;
import io.github.indexfit.io.internal.cells.CellSource;
import io.github.indexfit.io.internal.cells.ForeignFormat;
import io.github.indexfit.io.internal.cells.FormatHints;
import io.github.indexfit.io.internal.cells.GapMarks;
import io.github.indexfit.io.internal.cells.Input;
import io.github.indexfit.io.internal.npy.NpySource;
import io.github.indexfit.io.internal.parquet.ParquetFiles;
import io.github.indexfit.io.internal.text.ArffSource;
import io.github.indexfit.io.internal.text.LibsvmSource;
import io.github.indexfit.io.internal.text.TextFile;
import io.github.indexfit.io.internal.text.TextSource;
import io.github.indexfit.io.internal.xlsx.XlsxSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A file, a folder of Parquet files or standard input. Its first bytes tell its format, whatever its name. */
final class TableSource implements AutoCloseable {
    private static final List<ReadOption> TEXT_ONLY = List.of(ReadOption.DELIMITER, ReadOption.ENCODING);
    private static final List<ReadOption> TYPED_ONLY = List.of(ReadOption.HEADER, ReadOption.SKIP);

    private static final ThreadLocal<Map<String, CellSource>> LENT = ThreadLocal.withInitial(Map::of);

    private final @Nullable Path path;
    private final String name;
    private @Nullable Input input;
    private @Nullable CellSource cells;

    TableSource(Path path) {
        this(path, path.toString());
    }

    private TableSource(@Nullable Path path, String name) {
        this.path = path;
        this.name = name;
    }

    /** Runs a task in which a table's name stands for that table, and for no file. */
    static void lend(CellSource table, Runnable task) {
        LENT.set(Map.of(table.header().file(), table));
        try {
            task.run();
        } finally {
            LENT.remove();
        }
    }

    /** A path, or "-" for standard input. */
    static TableSource of(String source) {
        if (source.equals("-")) {
            return new TableSource(null, "standard input");
        }
        try {
            return new TableSource(Path.of(source));
        } catch (InvalidPathException e) {
            throw new InvalidInputException("Cannot read " + source + ": this system cannot spell that path. "
                    + "Rename the file, or use a UTF-8 locale such as LC_ALL=C.UTF-8.");
        }
    }

    /**
     * Detects the format and the columns.
     *
     * @param expected names that the header is expected to hold
     * @param again whether the rows may be scanned more than once
     */
    CellSource open(ReadOptions options, List<String> expected, boolean again) throws IOException {
        String header = options.get(ReadOption.HEADER);
        String skip = options.get(ReadOption.SKIP);
        FormatHints hints = new FormatHints(
                options.get(ReadOption.DELIMITER),
                options.get(ReadOption.DECIMAL),
                options.get(ReadOption.ENCODING),
                header == null ? null : header.equals("yes"),
                skip == null ? null : Integer.valueOf(skip),
                options.get(ReadOption.SHEET),
                GapMarks.of(options.gapMarks()),
                expected,
                options.threads());
        CellSource lent = LENT.get().get(name);
        if (lent != null) {
            refuseLayout(options, "a table in memory");
            refuse(options, List.of(ReadOption.DECIMAL), "a table in memory");
            cells = lent;
        } else if (path != null && Files.isDirectory(path)) {
            refuseLayout(options, "Parquet");
            cells = ParquetFiles.openFolder(path, hints);
        } else {
            input = Input.of(path, name, again);
            cells = byFormat(input, options, hints);
        }
        return cells;
    }

    private CellSource byFormat(Input bytes, ReadOptions options, FormatHints hints) throws IOException {
        if (bytes.startsWith(0x93, 'N', 'U', 'M', 'P', 'Y')) {
            refuseLayout(options, ".npy");
            refuse(options, List.of(ReadOption.DECIMAL), ".npy");
            return new NpySource(bytes, options.threads());
        }
        if (ParquetFiles.isParquet(bytes.start())) {
            refuseLayout(options, "Parquet");
            return ParquetFiles.open(bytes, hints);
        }
        if (bytes.startsWith('P', 'K', 3, 4)) {
            refuse(options, TEXT_ONLY, "xlsx");
            return XlsxSource.open(bytes, hints);
        }
        ForeignFormat.check(bytes);
        TextFile text = new TextFile(bytes, hints.encoding());
        if (text.format() == TextFile.Format.DELIMITED) {
            refuse(options, List.of(ReadOption.SHEET), "delimited text");
            return new TextSource(text, hints);
        }
        refuse(
                options,
                List.of(ReadOption.DELIMITER, ReadOption.DECIMAL, ReadOption.HEADER, ReadOption.SKIP, ReadOption.SHEET),
                text.format().name());
        return text.format() == TextFile.Format.ARFF ? new ArffSource(text, hints) : new LibsvmSource(text, hints);
    }

    private void refuseLayout(ReadOptions options, String format) {
        refuse(options, TEXT_ONLY, format);
        refuse(options, TYPED_ONLY, format);
        refuse(options, List.of(ReadOption.SHEET), format);
    }

    private void refuse(ReadOptions options, List<ReadOption> foreign, String format) {
        for (ReadOption option : foreign) {
            if (options.get(option) != null) {
                throw new InvalidInputException(
                        option.flag() + " does not apply to " + name + ", which is " + format + ". Leave it out.");
            }
        }
    }

    InvalidInputException failure(IOException cause) {

        return new InvalidInputException(
                "Cannot read " + name + ": " + FileErrors.reason(cause) + ". Check the path and the file.");
    }

    /** Rows go to disk when they outgrow the heap, but a format's own buffers and dictionaries cannot. */
    InvalidInputException outOfMemory() {
        long megabytes = Runtime.getRuntime().maxMemory() >> 20;
        return new InvalidInputException("Reading " + name + " needs more than the " + megabytes
                + " MB of memory that Java may use. Give it more with JAVA_OPTS=-Xmx" + 4 * megabytes
                + "m, or save the table as CSV.");
    }

    @Override
    public void close() {
        if (cells != null) {
            Reads.closeAfterReading(cells);
        }
        if (input != null) {
            input.close();
        }
    }
}
