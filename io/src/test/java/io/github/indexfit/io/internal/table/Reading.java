package io.github.indexfit.io.internal.table;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.data.Table;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * A table as tests compare it.
 *
 * @param rows each row's features, and then its target
 */
record Reading(Schema schema, double[][] rows, List<Long> lines, List<Block> blocks, String notes) {
    static final ReadOptions DEFAULTS = ReadOptions.defaults();

    static Reading of(Table table) {
        try (table) {
            List<double[]> rows = new ArrayList<>();
            List<Long> lines = new ArrayList<>();
            List<Block> blocks = new ArrayList<>();
            for (int b = 0; b < table.store().blockCount(); b++) {
                Block block = table.store().block(b);
                blocks.add(block);
                double[] dense = block.dense().x();
                for (int i = 0; i < block.rows(); i++) {
                    double[] row = Arrays.copyOfRange(dense, i * block.width(), (i + 1) * block.width() + 1);
                    row[block.width()] = block.y()[i];
                    rows.add(row);
                    lines.add(block.line(i));
                }
            }
            return new Reading(
                    table.schema(), rows.toArray(new double[0][]), lines, blocks, String.join("\n", table.notes()));
        }
    }

    static Reading of(String text) {
        return of(text, DEFAULTS);
    }

    static Reading of(String text, ReadOptions options) {
        return of(text.getBytes(StandardCharsets.UTF_8), options);
    }

    static Reading of(byte[] bytes, ReadOptions options) {
        return withFile(bytes, file -> of(Tables.read(file, options)));
    }

    static <T> T withFile(byte[] bytes, Function<String, T> action) {
        try {
            Path file = Files.createTempFile("table", ".dat");
            try {
                return action.apply(Files.write(file, bytes).toString());
            } finally {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A file that tables/make.py wrote. */
    static byte[] fixture(String name) {
        try (InputStream in = Reading.class.getResourceAsStream("/tables/" + name)) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static byte[] zip(Map<String, String> entries) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, String> entry : entries.entrySet()) {
                zip.putNextEntry(new ZipEntry(entry.getKey()));
                zip.write(entry.getValue().getBytes(StandardCharsets.UTF_8));
            }
        }
        return bytes.toByteArray();
    }

    static ReadOptions with(ReadOption option, Object value) {
        return DEFAULTS.with(option, value);
    }

    /** The features, and then the target. */
    String names() {
        return String.join(",", schema.featureNames()) + "," + schema.target().name();
    }

    double[] column(int k) {
        return Arrays.stream(rows).mapToDouble(row -> row[k]).toArray();
    }
}
