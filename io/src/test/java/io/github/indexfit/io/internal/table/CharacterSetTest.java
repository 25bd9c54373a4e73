package io.github.indexfit.io.internal.table;

import static io.github.indexfit.io.internal.table.Reading.DEFAULTS;
import static io.github.indexfit.io.internal.table.Reading.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CharacterSetTest {
    private static final Charset WINDOWS = Charset.forName("windows-1252");

    @ParameterizedTest
    @ValueSource(
            strings = {"UTF-8", "windows-1252", "UTF-16", "UTF-16LE", "UTF-16BE", "X-UTF-32LE-BOM", "X-UTF-32BE-BOM"})
    void theFirstAccentMayComeAnywhere(String charset) {
        // 16,382 rows put the accent's bytes on both sides of the first 64 KB.
        for (int rows : new int[] {1, 16_382, 200_000}) {
            String text = "c,y\n" + "a,1\n".repeat(rows) + "cre–è,2";
            Reading reading = Reading.of(text.getBytes(Charset.forName(charset)), DEFAULTS);
            assertThat(reading.names()).isEqualTo("c=cre–è,y");
            assertThat(reading.rows()).hasNumberOfRows(rows + 1);
            assertThat(reading.notes().contains("Windows-1252")).isEqualTo(charset.equals("windows-1252"));
        }
    }

    @Test
    void aNamedCharacterSetIsObeyed() {
        ReadOptions utf8 = with(ReadOption.ENCODING, "UTF-8");
        assertThatThrownBy(() -> Reading.of("c,y\na,1\né,2\n".getBytes(WINDOWS), utf8))
                .hasMessageContainingAll("line 3, column \"c\"", "not valid UTF-8");
        assertThatThrownBy(() -> Reading.of("é,y\n3,1\n4,2\n".getBytes(WINDOWS), utf8))
                .hasMessageContainingAll("line 1", "not valid UTF-8");
        assertThat(Reading.of("é,y\n3,1\n4,2\n", with(ReadOption.ENCODING, "windows-1252"))
                        .names())
                .isEqualTo("Ã©,y");
        assertThat(Reading.of("\uFFFD,y\n3,1\n4,2\n", utf8).names()).isEqualTo("\uFFFD,y");
        byte[] unmarked = "é,y\n3,1\n4,2\n".getBytes(StandardCharsets.UTF_16LE);
        assertThat(Reading.of(unmarked, with(ReadOption.ENCODING, "UTF-16")).names())
                .isEqualTo("é,y");
    }

    @Test
    void aChangeOfCharacterSetIsRefusedByLine() {
        byte[] joined = ("c,y\nÃ©,1\n" + "a,1\n".repeat(2000) + "é,2\n").getBytes(WINDOWS);
        assertThatThrownBy(() -> Reading.of(joined, DEFAULTS)).hasMessageContainingAll("line 2003", "--encoding");
    }
}
