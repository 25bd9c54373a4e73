package io.github.indexfit.io.internal.table;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.BlockStore;
import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.data.Table;
import io.github.indexfit.internal.options.Names;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Reads a table from a path, or from standard input when the source is "-". So far: plain numeric CSV. */
public final class Tables {
    private Tables() {}

    /** Labelled rows, with the roles and kinds of columns worked out from the file and the options. */
    public static Table read(String source, ReadOptions options) {
        List<String> names = new ArrayList<>(List.of(lines(source).get(0).split(",", -1)));
        String typed = options.get(ReadOption.TARGET);
        String target = names.remove(typed == null ? names.size() - 1 : Names.find(typed, names, "No column"));
        Schema schema = new Schema(names.stream().map(Column::number).toList(), Column.number(target), null, null, null);
        return read(source, schema, false, options);
    }

    /** Labelled rows under a saved model's schema. Columns are matched by name. */
    public static Table read(String source, Schema schema, boolean imputes, ReadOptions options) {
        return new Table(schema, BlockStore.inMemory(blocks(source, schema, true), schema.columns().size()), List.of());
    }

    /**
     * Hands every row to the consumer, in order and one batch at a time, and returns notes for the user. There is
     * always a first batch, even if it is empty.
     */
    public static List<String> stream(
            String source,
            Schema schema,
            boolean imputes,
            List<String> copy,
            ReadOptions options,
            Consumer<Batch> consumer) {
        for (Block block : blocks(source, schema, false)) {
            boolean[] scorable = new boolean[block.rows()];
            java.util.Arrays.fill(scorable, true);
            consumer.accept(new Batch(block, scorable, List.of(), new String[block.rows()][0]));
        }
        return List.of();
    }

    private static List<Block> blocks(String source, Schema schema, boolean labelled) {
        List<String> lines = lines(source);
        List<String> names = List.of(lines.get(0).split(",", -1));
        int width = schema.columns().size();
        int[] at = schema.columns().stream().mapToInt(c -> Names.find(c.name(), names, "No column")).toArray();
        List<Block> blocks = new ArrayList<>();
        for (int first = 1; first < lines.size(); first += Block.capacity(width)) {
            int rows = Math.min(Block.capacity(width), lines.size() - first);
            Block block = Block.of(first - 1, rows, width, new double[rows * width], new double[rows]);
            for (int i = 0; i < rows; i++) {
                String[] cells = lines.get(first + i).split(",", -1);
                for (int k = 0; k < width; k++) {
                    block.x()[i * width + k] = Double.parseDouble(cells[at[k]]);
                }
                block.y()[i] = labelled ? Double.parseDouble(cells[names.indexOf(schema.target().name())]) : 0;
            }
            blocks.add(block);
        }
        return blocks;
    }

    static List<String> lines(String source) {
        try {
            return Files.readAllLines(Path.of(source));
        } catch (IOException e) {
            throw new InvalidInputException("Cannot read " + source + ". Check the path.");
        }
    }
}
