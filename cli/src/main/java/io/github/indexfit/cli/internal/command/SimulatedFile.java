package io.github.indexfit.cli.internal.command;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.BlockStore;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.data.Trials;
import io.github.indexfit.internal.spec.Progress;
import io.github.indexfit.io.internal.output.CsvWriter;
import io.github.indexfit.io.internal.output.NpyWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Locale;
import java.util.zip.GZIPOutputStream;

/** The formats in which simulated rows are written, one block at a time, with the label last. */
enum SimulatedFile {
    CSV(".csv"),
    GZIP(".csv.gz"),
    NPY(".npy");

    private final String ending;

    SimulatedFile(String ending) {
        this.ending = ending;
    }

    /** By the name's ending. A name without one, such as /dev/stdout, gets CSV. */
    static SimulatedFile of(Path path) {
        String name = String.valueOf(path.getFileName()).toLowerCase(Locale.ROOT);
        for (SimulatedFile format : values()) {
            if (name.endsWith(format.ending)) {
                return format;
            }
        }
        if (name.contains(".")) {
            throw new InvalidInputException("Cannot write " + path + ": end the name in .csv, .csv.gz or .npy.");
        }
        return CSV;
    }

    /** Where the truth goes unless the user says: data.truth.json for data.csv. */
    Path truthBeside(Path data) {
        String name = String.valueOf(data.getFileName());
        if (!name.contains(".")) {
            throw new InvalidInputException(
                    "There is no name for the truth beside " + data + ". Add --truth FILE, or end the name in .csv.");
        }
        return data.resolveSibling(name.substring(0, name.length() - ending.length()) + ".truth.json");
    }

    /** The name under which the label is read back. An array has no header, so its columns are only numbered. */
    String target(int features) {
        return this == NPY ? "x" + (features + 1) : "y";
    }

    /** An array has no names by which to find further columns. */
    void check(Schema schema) {
        if (this == NPY && (schema.trials() != null || !schema.otherTargets().isEmpty())) {
            throw new InvalidInputException(
                    "An .npy file holds one label for each row. Write trials or several responses as .csv.");
        }
    }

    void write(BlockStore rows, Schema schema, OutputStream out, Progress progress) throws IOException {
        switch (this) {
            case CSV -> writeCsv(rows, schema, out, progress);
            case NPY -> NpyWriter.write(rows, out, progress);
            case GZIP -> {
                try (GZIPOutputStream packed = new GZIPOutputStream(out, 1 << 16)) {
                    writeCsv(rows, schema, packed, progress);
                }
            }
        }
    }

    private static void writeCsv(BlockStore rows, Schema schema, OutputStream out, Progress progress) {
        CsvWriter csv = new CsvWriter(out);
        schema.featureNames().forEach(csv::text);
        Trials trials = schema.trials();
        if (trials != null) {
            csv.text(trials.column());
        }
        schema.targets().forEach(target -> csv.text(target.name()));
        csv.endRow();
        for (int b = 0; b < rows.blockCount(); b++) {
            progress.report("writing", (double) b / rows.blockCount());
            Block block = rows.block(b);
            for (int i = 0; i < block.rows(); i++) {
                for (int k = 0; k < block.width(); k++) {
                    csv.number(block.x()[i * block.width() + k]);
                }
                if (trials != null) {
                    csv.number(block.weight(i)).number(Math.rint(block.y()[i] * block.weight(i)));
                }
                for (int k = 0; trials == null && k < schema.targets().size(); k++) {
                    csv.number(block.labels(k)[i]);
                }
                csv.endRow();
            }
        }
        csv.flush();
    }
}
