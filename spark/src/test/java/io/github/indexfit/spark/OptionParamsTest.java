package io.github.indexfit.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.cli.internal.shell.Terminal;
import io.github.indexfit.internal.spec.Option;
import io.github.indexfit.internal.spec.Option.FrontEnd;
import io.github.indexfit.spark.internal.job.SparkFitCommand;
import io.github.indexfit.spark.internal.ml.OptionParams;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.spark.ml.param.ParamMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The table of options reaches the stage, the job and their manual. No test here starts a session. */
class OptionParamsTest {

    @ParameterizedTest
    @EnumSource(Option.class)
    void anOptionIsADocumentedParamExactlyIfTheStageOffersIt(Option option) throws IOException {
        String name = OptionParams.name(option);
        boolean offered = option.isOfferedBy(FrontEnd.SPARK_STAGE);
        assertThat(new IndexRegression().hasParam(name)).isEqualTo(offered);
        assertThat(Files.readAllLines(Path.of("../docs/spark.md")).stream()
                        .anyMatch(line -> line.matches("\\| [^|]*`" + name + "`.*")))
                .as("a row in docs/spark.md")
                .isEqualTo(offered);
    }

    @ParameterizedTest
    @EnumSource(Option.class)
    void theJobHasTheCommandLinesFlags(Option option) {
        ByteArrayOutputStream help = new ByteArrayOutputStream();
        new SparkFitCommand(LocalSpark::session).execute(List.of("--help"), new Terminal(help, help, UTF_8, false));
        assertThat(help.toString(UTF_8).contains(" " + option.flagName() + " "))
                .isEqualTo(option.isOfferedBy(FrontEnd.COMMAND_LINE));
    }

    @Test
    void theDefaultsAreThoseThatWereReleased() {
        IndexRegression stage = new IndexRegression();
        assertThat(List.of(stage.getModel(), stage.getMethod(), stage.getFamily(), stage.getLink(), stage.getKeep()))
                .containsExactly("single", "auto", "gaussian", "", "auto");
        assertThat(stage.getMissing()).isEqualTo("refuse");
        assertThat(stage.getTerms()).isZero();
        assertThat(stage.getSeed()).isZero();
        assertThat(stage.getSparse() || stage.getRobust()).isFalse();
        assertThat(stage.getLinear()).isEmpty();
        assertThat(stage.getMask()).isEmpty();
        assertThat(OptionParams.read(stage).describe()).isEmpty();
    }

    @Test
    void everyTypeOfParamReachesTheFitThroughACopy() {
        IndexRegression stage = new IndexRegression()
                .setModel("Network")
                .setLink("tanh")
                .setTerms(2)
                .setKeep("3")
                .setRobust(true)
                .setSeed(1L << 40)
                .setLinear(new String[] {"x4"})
                .setMissing("impute")
                .setMask(new String[] {"110", "011"});
        IndexRegression copy = SerializationUtils.clone(stage).copy(ParamMap.empty());
        assertThat(OptionParams.read(copy).describe())
                .isEqualTo(Map.of(
                        "model", "network",
                        "link", "tanh",
                        "terms", "2",
                        "keep", "3",
                        "robust", "true",
                        "seed", "1099511627776",
                        "linear", "x4",
                        "missing", "impute",
                        "mask", "given"));
        assertThat(OptionParams.read(copy).mask())
                .isDeepEqualTo(new boolean[][] {{true, true, false}, {false, true, true}});
    }

    @Test
    void aBadValueIsRefusedWhenItIsSet() {
        IndexRegression stage = new IndexRegression();
        assertThatThrownBy(() -> stage.setTerms(-1)).isInstanceOf(InvalidInputException.class);
        assertThatThrownBy(() -> stage.setMissing("skip")).hasMessageContaining("refuse, drop, impute");
    }
}
