package io.github.indexfit.io.internal.table;

import static io.github.indexfit.io.internal.table.Reading.DEFAULTS;
import static io.github.indexfit.io.internal.table.Reading.fixture;
import static io.github.indexfit.io.internal.table.Reading.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.data.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a Parquet file and its folder say of their columns. The values are in tables/make.py. */
class DeclaredColumnsTest {
    @TempDir
    Path folder;

    @Test
    void theWritersKindsAndIndexCount() {
        Reading reading = Reading.of(fixture("declared.parquet"), DEFAULTS);
        assertThat(reading.names()).isEqualTo("zone=20,region=NA,dose,grade=2,grade=3,y");
        assertThat(reading.rows()).hasNumberOfRows(11);
        assertThat(reading.rows()[7]).containsExactly(1, 1, 7.25, 1, 0, 6.125);
        assertThat(reading.notes()).contains("Left out the column \"sample\"", "\"dose\" as text", "1 in \"region\"");
    }

    @Test
    void theUsersWordWins() {
        byte[] file = fixture("declared.parquet");
        assertThat(Reading.of(file, with(ReadOption.DECIMAL, "point")).names()).startsWith("zone,region=NA,dose,");
        assertThat(Reading.of(file, DEFAULTS.withFeatures(List.of("sample"))).names())
                .isEqualTo("sample,y");
        assertThat(Reading.of(file, DEFAULTS.withGapMarks(List.of("NA"))).names())
                .contains("region=(missing)");
    }

    @Test
    void aModelsKindsWin() {
        assertThat(forModel("declared.parquet", Column.number("zone")).column(0))
                .startsWith(10, 20, 10);
    }

    @ParameterizedTest
    @CsvSource({
        "waits-s.parquet,SECONDS,90",
        "waits-ns.parquet,NANOSECONDS,9e10",
        "waits-duckdb.parquet,MILLISECONDS,9e4"
    })
    void durationsAreConvertedToAModelsUnit(String file, TimeUnit unit, double second) {
        Reading own = Reading.of(fixture(file), DEFAULTS);
        assertThat(own.schema().columns().get(0).unit()).isEqualTo(unit);
        assertThat(own.column(0)[1]).isEqualTo(second);
        Column wait = Column.number("wait");
        assertThat(forModel(file, wait.withUnit(TimeUnit.MICROSECONDS)).column(0))
                .startsWith(0, 9e7, 18e7);
        Reading unknown = forModel(file, wait);
        assertThat(unknown.column(0)[1]).isEqualTo(second);
        assertThat(unknown.notes()).contains("does not record its own unit");
    }

    @Test
    void partsWithOtherUnitsTakeTheFirstOnes() throws IOException {
        put("000000_0", "waits-s.parquet");
        put("000001_0", "waits-ns.parquet");
        Files.writeString(folder.resolve("README"), "Two parts");
        double[] waits = Reading.of(Tables.read(folder, DEFAULTS)).column(0);
        assertThat(waits).hasSize(24).startsWith(0, 90).endsWith(900, 990);
    }

    @Test
    void foldersGiveColumnsButNotTheTarget() throws IOException {
        put("year=2023/site=NA/part-0.parquet", "waits-s.parquet");
        put("year=2024/site=C++%2Fb/part-0.parquet", "waits-s.parquet");
        put("year=2024/site=C++%2Fb/part-0.parquet.bak", "waits-s.parquet");
        put("year=2024/site=__HIVE_DEFAULT_PARTITION__/part-0.parquet", "waits-s.parquet");
        put("_temporary/part-0.parquet", "waits-s.parquet");
        Reading reading = Reading.of(Tables.read(folder, DEFAULTS));
        assertThat(reading.names()).isEqualTo("wait,year,site=NA,y");
        assertThat(reading.schema().columns().get(2).levels()).containsExactly("C++/b", "NA");
        assertThat(reading.rows()).hasNumberOfRows(24);
        assertThat(reading.rows()[2]).containsExactly(180, 2023, 1, 0.5);
        assertThat(reading.rows()[14]).containsExactly(180, 2024, 0, 0.5);

        put("year=2025/part-0.parquet", "waits-s.parquet");
        assertThatThrownBy(() -> Tables.read(folder, DEFAULTS)).hasMessageContaining("partitioned by other columns");
    }

    private void put(String path, String fixture) throws IOException {
        Files.createDirectories(folder.resolve(path).getParent());
        Files.write(folder.resolve(path), fixture(fixture));
    }

    private static Reading forModel(String fixture, Column column) {
        Schema schema = new Schema(List.of(column), Column.number("y"), null, null, null);
        return Reading.withFile(fixture(fixture), file -> Reading.of(Tables.read(file, schema, false, DEFAULTS)));
    }
}
