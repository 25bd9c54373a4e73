package io.github.indexfit.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Saved pipelines name params as text, which no comparison of the API sees. The list is {@link ParamList}'s output. */
class ReleasedParamsTest {
    @Test
    void everyParamKeepsItsNameTypeAndDefault() throws IOException {
        assertThat(Files.readAllLines(Path.of("src/test/resources/released/0.1.0/params.txt")))
                .isNotEmpty()
                .isSubsetOf(ParamList.lines());
    }
}
