package io.github.indexfit.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Saved pipelines name params as text, which no comparison of the API sees. The list is {@link ParamList}'s output. */
class ReleasedParamsTest {
    @ParameterizedTest
    @ValueSource(strings = {"0.1.0", "0.2.0"})
    void everyParamKeepsItsNameTypeAndDefault(String release) throws IOException {
        assertThat(Files.readAllLines(Path.of("src/test/resources/released", release, "params.txt")))
                .isNotEmpty()
                .isSubsetOf(ParamList.lines());
    }
}
