package io.github.indexfit.internal.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.indexfit.InvalidInputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableBuilderTest {
    private static final int WIDTH = 50;
    private static final int ROWS = 3 * Block.capacity(WIDTH) + 5;
    private static final Schema PLAIN = Schema.numbered(WIDTH);
    private static final Schema FULL = new Schema(PLAIN.columns(), PLAIN.target(), "w", "o", "g");

    @TempDir
    Path folder;

    private final List<ScratchFile> files = new ArrayList<>();

    private TableBuilder builder(Schema schema, long budget) {
        return new TableBuilder(schema, budget, () -> {
            files.add(ScratchFile.in(folder));
            return files.get(files.size() - 1);
        });
    }

    /** One line is skipped in the second block. */
    private static long line(long row) {
        return row + (row > Block.capacity(WIDTH) ? 2 : 1);
    }

    private static void fill(TableBuilder builder) {
        double[] features = new double[WIDTH];
        for (int row = 0; row < ROWS; row++) {
            for (int k = 0; k < WIDTH; k++) {
                features[k] = row * WIDTH + k;
            }
            builder.add(features, -row, row + 0.5, row + 0.25, row / 3, line(row));
        }
    }

    @ParameterizedTest
    @CsvSource({"0,true,1", "0,false,1", "2500000,true,1", "100000000,true,0", "100000000,false,0"})
    void blocksAreTheSameOnDiskAndInMemory(long budget, boolean roles, int spools) {
        try (TableBuilder builder = builder(roles ? FULL : PLAIN, budget)) {
            fill(builder);
            try (BlockStore store = builder.build()) {
                assertThat(store.rowCount()).isEqualTo(ROWS);
                assertThat(store.blockCount()).isEqualTo(4);
                assertThat(store.block(0).lines()).isNull();
                assertThat(Workers.of(3).map(8, k -> faults(store.block(k % 4), k % 4, roles)))
                        .containsOnly(0);
            }
        }
        assertThat(files).hasSize(spools).noneMatch(file -> file.channel().isOpen());
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void furtherResponsesComeBackFromDisk() {
        try (TableBuilder builder = builder(PLAIN.withTargets(Schema.numbered(3).columns()), 0)) {
            for (int row = 0; row < ROWS; row++) {
                builder.setOtherLabels(new double[] {2.0 * row, 3.0 * row});
                builder.add(new double[WIDTH], row, 1, 0, 0, row + 1);
            }
            try (BlockStore store = builder.build()) {
                Block last = store.block(3);
                assertThat(store.readsFile()).isTrue();
                assertThat(new double[] {last.y()[4], last.labels(1)[4], last.labels(2)[4]})
                        .containsExactly(ROWS - 1, 2.0 * (ROWS - 1), 3.0 * (ROWS - 1));
            }
        }
    }

    private static int faults(Block block, int index, boolean roles) {
        int first = index * Block.capacity(WIDTH);
        int faults = block.firstRow() == first && block.rows() == Math.min(Block.capacity(WIDTH), ROWS - first) ? 0 : 1;
        for (int i = 0; i < block.rows(); i++) {
            int row = first + i;
            boolean right = block.y()[i] == -row
                    && block.weight(i) == (roles ? row + 0.5 : 1)
                    && block.offset(i) == (roles ? row + 0.25 : 0)
                    && block.unit(i) == (roles ? row / 3 : row)
                    && block.line(i) == line(row);
            for (int k = 0; k < WIDTH; k++) {
                right &= block.x()[i * WIDTH + k] == row * WIDTH + k;
            }
            faults += right ? 0 : 1;
        }
        return faults;
    }

    @ParameterizedTest
    @CsvSource({"0,1", "100000000,0"})
    void mostlyEmptyRowsAreStoredSparsely(long budget, int spools) {
        int width = 5000;
        try (TableBuilder builder = builder(Schema.numbered(width), budget)) {
            for (int row = 0; row < 40_000; row++) {
                builder.add(
                        new FeatureRow(width, new int[] {0, 1 + row % 4999}, new double[] {row + 1, -2}, 2),
                        row,
                        1,
                        1,
                        0,
                        0,
                        row + 1);
            }
            try (BlockStore store = builder.build()) {
                long values = 0;
                for (int b = 0; b < store.blockCount(); b++) {
                    Block block = store.block(b);
                    values += block.start(block.rows());
                    for (int i = 0; i < block.rows(); i += 97) {
                        int row = (int) block.firstRow() + i;
                        double[] expected = new double[width];
                        expected[0] = row + 1;
                        expected[1 + row % 4999] = -2;
                        assertThat(block.slice(i, 1).dense().x()).isEqualTo(expected);
                    }
                }
                assertThat(values).isEqualTo(80_000);
            }
        }
        assertThat(files).hasSize(spools);
    }

    @Test
    void aBuilderThatIsAbandonedReleasesItsFile() {
        try (TableBuilder builder = builder(PLAIN, 0)) {
            fill(builder);
        }
        assertThat(files.get(0).channel().isOpen()).isFalse();
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aFailureToWriteNamesTheFolderAndTheRemedy() {
        try (TableBuilder builder = builder(PLAIN, 0)) {
            fill(builder);
            files.get(0).close();
            assertThatThrownBy(builder::build)
                    .isInstanceOf(InvalidInputException.class)
                    .hasMessageContainingAll(folder.toString(), "java.io.tmpdir");
        }
    }
}
