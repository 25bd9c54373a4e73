package io.github.indexfit.cli.internal.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.indexfit.io.internal.json.JsonMembers;
import io.github.indexfit.io.internal.json.JsonObject;
import io.github.indexfit.io.internal.json.JsonTreeReader;
import io.github.indexfit.io.internal.memory.BinaryInput;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Requests as the packages send them, on rows where y = 2x + 10 at the level "high", plus or minus 1. */
class ReplyTest {
    private static final int ROWS = 40;

    private final EngineCache cache = new EngineCache();

    @TempDir
    Path folder;

    @Test
    void aFactorKeepsItsOrderAndAChosenColumnIsNeverAnIdentifier() throws IOException {
        JsonMembers reply = fit(List.of("low", "high"));
        JsonMembers summary = new JsonMembers(JsonTreeReader.readForeign(reply.string("output")));
        assertThat(summary.strings("features")).containsExactly("x, id", "dose=high");
        assertThat(summary.objects("coefficients").get(2).number("estimate")).isCloseTo(10, within(1e-4));
        assertThat(reply.strings("notes")).isEmpty();
    }

    @Test
    void aModelIsSentOnceAndThenNamedByItsKey() throws IOException {
        fit(List.of("low", "high"));
        JsonObject predict = new JsonObject()
                .put("command", List.of("predict", "model", "X"))
                .put("table", layout(2, List.of("high")));
        double[] rows = {3, 0, Double.NaN, Double.NaN, 0, Double.NaN};
        assertThat(ask(predict.put("modelKey", "stale"), rows).count("status")).isEqualTo(3);

        JsonMembers first =
                ask(predict.put("modelKey", null).put("model", Files.readString(folder.resolve("m"))), rows);
        JsonMembers second =
                ask(predict.put("modelKey", first.string("modelKey")).put("model", null), rows);
        ByteBuffer predictions = ByteBuffer.wrap(Base64.getDecoder()
                        .decode(second.objects("columns").get(0).string("numbers")))
                .order(ByteOrder.LITTLE_ENDIAN);
        assertThat(predictions.getDouble()).isCloseTo(16, within(1e-4));
        assertThat(predictions.getDouble()).isNaN();
        assertThat(second.strings("notes")).singleElement().asString().startsWith("No prediction for 1 row with gaps");
    }

    @Test
    void levelsThatWouldMergeAreRefused() throws IOException {
        JsonMembers reply = fit(List.of("low", "low "));
        assertThat(reply.count("status")).isEqualTo(2);
        assertThat(reply.string("error")).startsWith("X: the column \"dose\" has two levels that both read as \"low\"");
    }

    private JsonMembers fit(List<String> levels) throws IOException {
        double[] rows = new double[3 * ROWS];
        for (int i = 0; i < ROWS; i++) {
            int x = i / 4;
            int high = i / 2 % 2;
            System.arraycopy(new double[] {x, high, 2 * x + 10 * high + (i % 2 == 0 ? 1 : -1)}, 0, rows, 3 * i, 3);
        }
        JsonObject options = new JsonObject()
                .put("target", "y")
                .put("link", "z")
                .put("shrink", "none")
                .put("sparse", "false")
                .put("json", "true")
                .put("output", folder.resolve("m").toString());
        return ask(
                new JsonObject()
                        .put("command", List.of("fit", "X"))
                        .put("options", options)
                        .put("table", layout(ROWS, levels)),
                rows);
    }

    private static JsonObject layout(int rows, List<String> levels) {
        JsonObject dose =
                new JsonObject().put("position", 1).put("levels", levels).put("factor", true);
        return new JsonObject()
                .put("name", "X")
                .put("rows", rows)
                .put("names", List.of("x, id", "dose", "y"))
                .put("coded", List.of(dose));
    }

    private JsonMembers ask(JsonObject request, double[] rows) throws IOException {
        byte[] line = (request.text().replace('\n', ' ') + '\n').getBytes(UTF_8);
        ByteBuffer bytes =
                ByteBuffer.allocate(line.length + Double.BYTES * rows.length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.put(line).asDoubleBuffer().put(rows);
        BinaryInput input = new BinaryInput(Channels.newChannel(new ByteArrayInputStream(bytes.array())));
        Request read = Request.read(input);
        read.receive(input);
        return new JsonMembers(
                JsonTreeReader.readForeign(new Reply(read, cache).json().text()));
    }
}
