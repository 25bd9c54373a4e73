package io.github.indexfit.io.internal.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.indexfit.IndexModel;
import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.bridge.Bridge;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.io.internal.json.JsonChecksum;
import io.github.indexfit.io.internal.json.JsonObject;
import io.github.indexfit.io.internal.json.JsonTreeReader;
import io.github.indexfit.io.internal.onnx.OnnxExport;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Any file gives a usable model or our own error. */
class ModelFuzzTest {
    private static final List<Object> STRANGE = Arrays.asList(
            null,
            -1,
            0,
            0.5,
            1e300,
            "",
            "category",
            "spline",
            "z+",
            true,
            new double[0],
            new double[] {Double.NaN},
            new double[] {3, 1},
            new double[] {0, 99},
            List.of("a", "a"),
            List.of(new JsonObject()),
            new JsonObject());

    @Test
    void damagedBytesAreRefusedOrChangeNothing(@TempDir Path folder) throws IOException {
        Random random = new Random(3);
        int refused = 0;
        for (int round = 0; round < 600; round++) {
            FittedModel model = RandomModels.any(round % 20);
            byte[] bytes = ModelJson.write(model).getBytes(UTF_8);
            for (int n = 1 + random.nextInt(3); n > 0; n--) {
                // The first bytes choose the encoding, so they get more than their share.
                int at = random.nextInt(round % 10 == 0 ? 4 : bytes.length);
                int[] choices = {0, random.nextInt(256), bytes[random.nextInt(bytes.length)]};
                bytes[at] = (byte) choices[random.nextInt(choices.length)];
            }
            try {
                FittedModel read = ModelJson.read(Files.write(folder.resolve("m.json"), bytes));
                assertThat(predictOnes(read)).isEqualTo(predictOnes(model));
            } catch (InvalidInputException e) {
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(520);
    }

    @Test
    void wrongShapesBehindARightChecksumAreRefusedOrUsable() throws IOException {
        Random random = new Random(4);
        int refused = 0;
        for (int round = 0; round < 1000; round++) {
            byte[] bytes = ModelJson.write(RandomModels.any(round % 20)).getBytes(UTF_8);
            JsonObject root = JsonTreeReader.read(new ByteArrayInputStream(bytes), bytes.length);
            root.remove("checksum");
            List<JsonObject> objects = new ArrayList<>();
            collect(root, objects);
            JsonObject victim = objects.get(random.nextInt(objects.size()));
            List<String> keys = List.copyOf(victim.members().keySet());
            victim.put(keys.get(random.nextInt(keys.size())), STRANGE.get(random.nextInt(STRANGE.size())));
            try {
                FittedModel read = ModelJson.read(
                        root.put("checksum", JsonChecksum.of(root)).text(), "m");
                predictOnes(read);
                OnnxExport.toBytes(read);
                Bridge.wrap(read)
                        .intervals(new double[1][read.schema().featureNames().size()], new double[1], 0.5);
            } catch (InvalidInputException e) {
                assertThat(e.getMessage()).doesNotContain("checksum");
                refused++;
            }
        }
        assertThat(refused).isBetween(500, 975);
    }

    private static double[] predictOnes(FittedModel fitted) {
        IndexModel model = Bridge.wrap(fitted);
        double[] row = new double[model.featureNames().size()];
        Arrays.fill(row, 1);
        return model.predict(new double[][] {row}, new double[1]);
    }

    private static void collect(Object value, List<JsonObject> objects) {
        if (value instanceof JsonObject object && !object.members().isEmpty()) {
            objects.add(object);
            object.members().values().forEach(member -> collect(member, objects));
        } else if (value instanceof List<?> list) {
            list.forEach(item -> collect(item, objects));
        }
    }
}
