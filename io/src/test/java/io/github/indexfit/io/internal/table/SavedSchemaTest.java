package io.github.indexfit.io.internal.table;

import static io.github.indexfit.io.internal.table.Reading.DEFAULTS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.data.Schema;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Reading for a model that exists: predict, evaluate and report. */
class SavedSchemaTest {
    private static final Column COLOUR = new Column("colour", Column.Kind.CATEGORY, List.of("blue", "green", "red"));
    private static final Schema SCHEMA = schema(Column.number("x"), COLOUR);

    private final List<String> notes = new ArrayList<>();

    private static Schema schema(Column... columns) {
        return new Schema(List.of(columns), Column.number("y"), null, null, null);
    }

    /** Each row as its copied cells and its features, or "-" if it cannot be scored. */
    private List<String> stream(byte[] bytes, Schema schema, boolean imputes, String... copy) {
        List<String> rows = new ArrayList<>();
        notes.addAll(Reading.withFile(
                bytes,
                file -> Tables.stream(file, schema, imputes, List.of(copy), DEFAULTS, batch -> {
                    Block block = batch.block();
                    for (int i = 0; i < block.rows(); i++) {
                        double[] x = Arrays.copyOfRange(block.x(), i * block.width(), (i + 1) * block.width());
                        rows.add(
                                String.join("|", batch.copied()[i]) + (batch.scorable()[i] ? Arrays.toString(x) : "-"));
                    }
                })));
        return rows;
    }

    private List<String> stream(String text, Schema schema, String... copy) {
        return stream(text.getBytes(UTF_8), schema, false, copy);
    }

    @Test
    void everyRowComesBackInOrder() {
        String text = "ID,Colour,X\n,,\n007,red,1\n008,pink,2\n009,blue,\n010,green,4\n";
        assertThat(stream(text, SCHEMA, "id"))
                .containsExactly("-", "007[1.0, 0.0, 1.0]", "008-", "009-", "010[4.0, 1.0, 0.0]");
        assertThat(String.join("\n", notes)).contains("2 rows with gaps: 2 in \"x\", 1 in \"colour\"", "\"pink\"");
    }

    @Test
    void gapsAreLeftForAModelThatImputes() {
        assertThat(stream("x,colour\n,red\n2,\n3,pink\n".getBytes(UTF_8), SCHEMA, true))
                .containsExactly("[NaN, 0.0, 1.0]", "[2.0, NaN, NaN]", "-");
    }

    @Test
    void filesOfOneColumnOrOneRowOrNoneAreRead() {
        assertThat(stream("x\n1\n\n3\n", schema(Column.number("x")))).containsExactly("[1.0]", "-", "[3.0]");
        assertThat(stream("x\n1,5\n2,5\n", schema(Column.number("x")))).containsExactly("[1.5]", "[2.5]");
        assertThat(stream("colour\nred\nblue\n", schema(COLOUR))).containsExactly("[0.0, 1.0]", "[0.0, 0.0]");
        assertThat(stream("my dose\n1\n", schema(Column.number("my dose")))).containsExactly("[1.0]");
        assertThat(stream("x;colour\n1,5;red", SCHEMA)).containsExactly("[1.5, 0.0, 1.0]");
        assertThat(stream("x,colour\n", SCHEMA)).isEmpty();
    }

    @Test
    void aFirstRowThatCannotBeScoredIsNotTakenForUnits() {
        assertThat(stream("x,colour\nNA,pink\n1,red\n", SCHEMA)).hasSize(2);
        assertThatThrownBy(() -> stream("x\noops\n1\n2\n3\n", schema(Column.number("x"))))
                .hasMessageContainingAll("line 2", "oops");
    }

    @Test
    void aSpreadsheetsEmptyRowKeepsItsPlace() {
        List<String> rows = stream(Reading.fixture("book.xlsx"), SCHEMA, false, "day");
        assertThat(rows).hasSize(13).startsWith("2024-01-01[0.0, 0.0, 1.0]");
        assertThat(rows.get(6)).isEqualTo("-");
    }

    @Test
    void aCodeThatLostItsZeroFindsItsLevel() {
        Column zip = new Column("zip", Column.Kind.CATEGORY, List.of("02134", "94110"));
        assertThat(stream("zip\n2134\n94110.0\n5\n", schema(zip))).containsExactly("[0.0]", "[1.0]", "-");
    }

    @Test
    void aMissingOrDoubledColumnIsNamed() {
        assertThatThrownBy(() -> stream("x,color\n1,red\n", SCHEMA)).hasMessageContainingAll("\"colour\"", "\"color\"");
        assertThatThrownBy(() -> stream("x,colour,x\n1,red,2\n", SCHEMA)).hasMessageContaining("columns 1 and 3");
    }

    @Test
    void labelledRowsUseTheSavedLevels() {
        byte[] text = "y,colour,x\n5,red,1\n6,pink,2\n7,red,3\n".getBytes(UTF_8);
        Reading reading = Reading.withFile(text, file -> Reading.of(Tables.read(file, SCHEMA, false, DEFAULTS)));
        assertThat(reading.rows()).isDeepEqualTo(new double[][] {{1, 0, 1, 5}, {3, 0, 1, 7}});
        assertThat(reading.notes()).contains("Dropped 1 row", "\"pink\"");
    }

    @Test
    void masksHoldOnlyZerosAndOnes() {
        assertThat(mask("1,0,1\r\n\r\n0,1.0,0\r\n"))
                .isDeepEqualTo(new boolean[][] {{true, false, true}, {false, true, false}});
        assertThat(mask("0 1\n1 0\n")).isDeepEqualTo(new boolean[][] {{false, true}, {true, false}});
        assertThatThrownBy(() -> mask("1,0\n0,2\n")).hasMessageContainingAll("line 2", "\"2\"");
        assertThatThrownBy(() -> mask("a,b\n0,1\n")).hasMessageContaining("no header");
    }

    private static boolean[][] mask(String text) {
        return Reading.withFile(text.getBytes(UTF_8), file -> MatrixFiles.mask(Path.of(file)));
    }
}
