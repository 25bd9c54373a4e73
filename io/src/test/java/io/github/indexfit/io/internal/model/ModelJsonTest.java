package io.github.indexfit.io.internal.model;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.expression.Expression;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Line;
import io.github.indexfit.internal.term.ScaledLink;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.json.JsonMapper;

class ModelJsonTest {
    private static final FittedModel SMALL =
            RandomModels.plain(2, List.of(IndexTerm.of(new double[] {0.6, -0.8}, new Line(2, 0))));
    private static final String TEXT = ModelJson.write(SMALL);

    @Property(tries = 60, seed = "1")
    void everyBitComesBack(@ForAll long seed) {
        assertComesBack(RandomModels.any(seed));
    }

    private static void assertComesBack(FittedModel model) {
        String text = ModelJson.write(model);
        assertThat(text).matches("[\\n -~]*").doesNotContain("NaN");
        assertThat(ModelJson.read(text, "m"))
                .usingRecursiveComparison()
                .withComparatorForType(Comparator.<Double>naturalOrder(), Double.class)
                .withEqualsForType(Expression::equals, Expression.class)
                .isEqualTo(model);
    }

    @Test
    void filesFollowThePublishedSchema() throws IOException {
        Schema schema = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                .getSchema(Files.readString(Path.of("../docs/model-file.schema.json")));
        for (int seed = 0; seed < 30; seed++) {
            assertThat(schema.validate(ModelJson.write(RandomModels.any(seed)), InputFormat.JSON))
                    .isEmpty();
        }
        assertThat(schema.validate(ModelJson.write(FittedWithGaps.of("single").model()), InputFormat.JSON))
                .isEmpty();
        for (FittedModel model : FittedOutputs.all()) {
            String text = ModelJson.write(model);
            assertThat(schema.validate(text, InputFormat.JSON)).isEmpty();
            assertThat(ModelJson.write(ModelJson.read(text, "outputs"))).isEqualTo(text);
        }
        assertThat(schema.validate(TEXT.replace("\"slope\"", "\"slop\""), InputFormat.JSON))
                .isNotEmpty();
    }

    @Test
    void aFitWithGapsAndCovariancesComesBackWhole() {
        for (String kind : List.of("single", "multi", "network", "auto", "joint", "smooth")) {
            FittedModel model = FittedWithGaps.of(kind).model();
            assertThat(model.summary().inference().parameters() == null)
                    .isEqualTo(kind.equals("auto") || kind.equals("joint"));
            assertComesBack(model);
        }
    }

    @Test
    void aDamagedCovarianceIsNamed() {
        String text = ModelJson.write(FittedWithGaps.of("single").model())
                .replaceFirst("(\"checksum\": )\"\\w+\"", "$1\"none\"");
        refused(text.replaceFirst("\"root\": \"....", "\"root\": \""), "Base64");
        refused(text.replaceFirst("\"root\": \".", "\"root\": \"!"), "Base64");
        refused(text.replace("\"gapIndicators\": [1, 2]", "\"gapIndicators\": [1, 7]"), "gapIndicators");
    }

    @Test
    void savingAgainWithAnotherToolDoesNoHarm(@TempDir Path folder) throws IOException {
        JsonMapper sorting = JsonMapper.builder()
                .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
                .build();
        for (byte[] form : List.of(
                sorting.writeValueAsBytes(sorting.readValue(TEXT, Object.class)),
                TEXT.replace("\n", "\r\n").replace("  ", "\t").getBytes(UTF_8),
                TEXT.replace("2.0,", "2,")
                        .replace("0.6,", "6e-1,")
                        .replace("-0.0}", "0}")
                        .getBytes(UTF_8),
                ("\uFEFF" + TEXT).getBytes(UTF_8),
                TEXT.getBytes(UTF_16))) {
            IndexTerm term = ModelJson.read(Files.write(folder.resolve("m.json"), form))
                    .predictor()
                    .terms()
                    .get(0);
            assertThat(term.weights()).containsExactly(0.6, -0.8);
            assertThat(term.curve()).isEqualTo(new Line(2, 0));
        }
    }

    @Test
    void everyCutIsCalledOne() {
        for (int length = 1; length < TEXT.strip().length(); length++) {
            refused(TEXT.substring(0, length), "cut off");
        }
    }

    @Test
    void eachKindOfWrongFileIsNamed() {
        refused(TEXT.replace("0.6,", "0.6000000000000001,"), "edited or damaged");
        refused(TEXT.replace("\"x1\"", "\"x3\""), "edited or damaged");
        refused(TEXT.replace("\"checksum\"", "\"sum\""), "edited or damaged");
        refused(TEXT.replace("\"formatVersion\": 2", "\"formatVersion\": 3"), "Upgrade");
        refused(TEXT.replace("0.6,", "1e999,"), "too large at line");
        refused(TEXT + TEXT, "more text follows");
        refused("", "empty");
        refused("a,b\n1,2\n", "not valid JSON at line 1");
        refused("[1]", "not a JSON object");
        refused("{\"a\": 1}", "not an indexfit model");
        refused("{\"model\": \"single\", \"seconds\": {}}", "summary that --json prints");
        refused("{\"a\": " + "[".repeat(100_000), "limits");
    }

    @Test
    void anotherProgramMayWaiveTheChecksum() {
        String text = TEXT.replace("\"x1\"", "\"x3\"").replaceFirst("(\"checksum\": )\"\\w+\"", "$1\"none\"");
        assertThat(ModelJson.read(text, "own.json").schema().featureNames()).contains("x3");
    }

    @Test
    void aFileOverTheLimitIsRefusedUnread(@TempDir Path folder) throws IOException {
        Path huge = folder.resolve("huge.json");
        try (RandomAccessFile file = new RandomAccessFile(huge.toFile(), "rw")) {
            file.setLength(ModelJson.MOST_BYTES + 1);
        }
        assertThatThrownBy(() -> ModelJson.read(huge)).hasMessageContainingAll("huge.json", "512 MB");
        assertThatThrownBy(() -> ModelJson.read(folder)).hasMessageContaining("folder");
        assertThatThrownBy(() -> ModelJson.read(folder.resolve("none"))).hasMessageContaining("no such file");
    }

    @Test
    void aLargeFileIsScreenedWhereverItsFormatKeyIs(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("m.json"), "{\"a\": [" + "{}, ".repeat(400_000) + "1e999]}");
        // Building the tree would have stopped at the number.
        assertThatThrownBy(() -> ModelJson.read(file)).hasMessageContaining("not an indexfit model");
        String key = "\"format\": \"indexfit-model\",";
        Files.writeString(file, TEXT.replace(key, " ".repeat(2 << 20)).replace("\"checksum\"", key + "\"checksum\""));
        assertThat(ModelJson.read(file).predictor().intercept())
                .isEqualTo(SMALL.predictor().intercept());
    }

    @Test
    void aNaNParameterIsNeverSaved(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("m.json"), TEXT);
        FittedModel broken = RandomModels.plain(1, List.of(IndexTerm.of(new double[] {Double.NaN}, new Line(1, 0))));
        assertThatThrownBy(() -> ModelJson.write(broken, file)).hasMessageContaining("NaN");
        assertThat(file).hasContent(TEXT);
    }

    @Test
    void pruningBy95PercentShrinksTheFileFiveTimes() {
        assertThat(5 * networkBytes(0.05)).isLessThan(networkBytes(1));
    }

    private static int networkBytes(double density) {
        Random random = new Random(2);
        List<IndexTerm> neurons = new ArrayList<>();
        for (int j = 0; j < 64; j++) {
            double[] p = RandomModels.gaussians(random, 3);
            neurons.add(RandomModels.term(
                    random, 1000, density, new ScaledLink(Expression.parse("relu"), p[0], p[1], p[2])));
        }
        return ModelJson.write(RandomModels.plain(1000, neurons)).length();
    }

    private static void refused(String text, String cause) {
        assertThatThrownBy(() -> ModelJson.read(text, "my.json"), "%s", text)
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll("my.json", cause);
    }
}
