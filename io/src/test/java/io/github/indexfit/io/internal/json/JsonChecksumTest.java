package io.github.indexfit.io.internal.json;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import java.util.List;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;

class JsonChecksumTest {
    @Test
    void sumsTheBytesThatTheManualGives() {
        JsonObject tree =
                new JsonObject().put("b", new double[] {1, Double.NaN, -0.0}).put("a", List.of(true, "é"));
        CRC32 expected = new CRC32();
        // Written out from docs/model-file.md: { "a" [ t "é" ] "b" [ 1 n 0 ] }.
        expected.update(HexFormat.of()
                .parseHex("7b" + "73000000010061" + "5b74" + "730000000100e9" + "5d" + "73000000010062"
                        + "5b643ff0000000000000" + "6e" + "640000000000000000" + "5d7d"));
        assertThat(JsonChecksum.of(tree)).isEqualTo("%08x", expected.getValue());
    }
}
