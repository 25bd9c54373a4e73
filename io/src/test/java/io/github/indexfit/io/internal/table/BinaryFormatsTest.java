package io.github.indexfit.io.internal.table;

import static io.github.indexfit.io.internal.table.Reading.DEFAULTS;
import static io.github.indexfit.io.internal.table.Reading.fixture;
import static io.github.indexfit.io.internal.table.Reading.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Block;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that pyarrow, DuckDB, openpyxl and NumPy wrote. The formulas for their values are in tables/make.py. */
class BinaryFormatsTest {
    private static final double[][] PLAIN = IntStream.range(0, 12)
            .mapToObj(i ->
                    new double[] {i / 4.0, 3 * i - 7, i % 3 == 1 ? 1 : 0, i % 3 == 0 ? 1 : 0, 1 - i % 2, i * i / 8.0})
            .toArray(double[][]::new);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "plain-none.parquet", "plain-snappy.parquet", "plain-gzip.parquet", "plain-zstd.parquet",
                "plain-lz4.parquet", "plain-brotli.parquet", "plain-pages.parquet", "plain-duckdb.parquet",
                "plain-pandas.parquet", "book.xlsx"
            })
    void everyWriterGivesTheSameTable(String name) {
        Reading reading = Reading.of(fixture(name), DEFAULTS);
        assertThat(reading.names()).isEqualTo("x,n,colour=green,colour=red,ok,y");
        assertThat(reading.rows()).isDeepEqualTo(PLAIN);
    }

    @Test
    void aFolderOfPartsIsOneTable() throws URISyntaxException {
        Path folder = Path.of(getClass().getResource("/tables/parts").toURI());
        assertThat(Reading.of(Tables.read(folder, DEFAULTS)).rows()).isDeepEqualTo(PLAIN);
    }

    @Test
    void listsVectorsAndRecordsExpand() {
        ReadOptions options = with(ReadOption.GROUP, "key").withIgnore(List.of("ragged", "nested"));
        Reading reading = Reading.of(fixture("kinds.parquet"), options);
        assertThat(reading.names())
                .isEqualTo("money,half,big,point.a,point.b,list[0],list[1],vector[0],vector[1],vector[2],y");
        assertThat(reading.rows()).hasNumberOfRows(10);
        for (int i = 2; i < 12; i++) {
            assertThat(reading.rows()[i - 2])
                    .containsExactly(-i / 100.0, i / 4.0, 4_294_967_295.0 - i, i, -i, i, 2 * i, 0, i, 0, i * i / 8.0);
        }
        assertThat(reading.notes()).contains("\"day\": it holds dates", "\"time\": it holds dates");
        // Keys near 2^62 are equal as doubles.
        Block block = reading.blocks().get(0);
        assertThat(block.unit(0)).isEqualTo(block.unit(1)).isNotEqualTo(block.unit(2));
    }

    @Test
    void whatCannotExpandIsRefused() {
        refused(fixture("kinds.parquet"), DEFAULTS.withIgnore(List.of("nested")), "\"ragged\" has 2 values on row 7");
        refused(fixture("kinds.parquet"), DEFAULTS.withIgnore(List.of("ragged")), "\"nested\" holds maps or nested");
    }

    @Test
    void sheetsAreChosenByNameOrPosition() {
        byte[] book = fixture("book.xlsx");
        assertThat(Reading.of(book, DEFAULTS).notes()).contains("sheet \"Data\"", "row 17 below the table");
        assertThat(Reading.of(book, with(ReadOption.SHEET, "2")).lines())
                .startsWith(4L)
                .endsWith(16L);
        refused(book, with(ReadOption.SHEET, "formulas"), "row 2, column \"b\": the cell has a formula but no saved");
        refused(book, with(ReadOption.SHEET, "Date"), "Did you mean \"Data\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"numpy-f8.npy", "numpy-f2-fortran.npy"})
    void numpysOwnFilesAreRead(String name) {
        Reading reading = Reading.of(fixture(name), DEFAULTS);
        assertThat(reading.rows())
                .isDeepEqualTo(Arrays.stream(PLAIN)
                        .map(row -> new double[] {row[0], row[1], row[5]})
                        .toArray(double[][]::new));
    }

    @Test
    void anArrayThatIsNoTableIsRefused() {
        String good = new String(fixture("numpy-f8.npy"), StandardCharsets.ISO_8859_1);
        refused(good.replace("<f8", "|O8").getBytes(StandardCharsets.ISO_8859_1), DEFAULTS, "|O8");
        refused(good.replace("(12, 3)", "(2,6,3)").getBytes(StandardCharsets.ISO_8859_1), DEFAULTS, "two dimensions");
        refused((good + good).getBytes(StandardCharsets.ISO_8859_1), DEFAULTS, "goes on after");
    }

    @ParameterizedTest
    @ValueSource(strings = {"numpy-f8.npy", "plain-snappy.parquet", "book.xlsx"})
    void aCutOffFileIsRefused(String name) {
        byte[] whole = fixture(name);
        refused(Arrays.copyOf(whole, whole.length - 30), DEFAULTS, "cut off");
    }

    @Test
    void otherFormatsAreNamedWithTheWayIn() throws IOException {
        Map<String, String> starts = Map.of(
                "MATLAB 5.0 MAT-file, Platform: GLNXA64", "writetable",
                "<stata_dta><header><release>118", "export delimited",
                "r\2\1\0\3\0", "Stata",
                "$FL2@(#) IBM SPSS STATISTICS", "read_spss",
                "X\n\0\0\0\3\0\4", "write.csv",
                "RDX3\nX\n", "RData",
                "PARE\u0010\1\0\0", "encrypted Parquet",
                "PAR1\u0015\4\0\0\0\0\1\0\0\0PARE", "without encryption");
        starts.forEach((start, words) -> refused(start.getBytes(StandardCharsets.ISO_8859_1), DEFAULTS, words));
        refused(Reading.zip(Map.of("arr_0.npy", "")), DEFAULTS, "numpy.save");
        refused(Reading.zip(Map.of("table.csv", "")), DEFAULTS, "Unpack it");
    }

    private static void refused(byte[] bytes, ReadOptions options, String part) {
        assertThatThrownBy(() -> Reading.of(bytes, options))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(part);
    }
}
