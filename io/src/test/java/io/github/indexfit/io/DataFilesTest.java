package io.github.indexfit.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DataFilesTest {
    @TempDir
    Path folder;

    @Test
    void optionsReachTheReaderAndLeaveTheOriginalAlone() throws IOException {
        Path file = Files.writeString(folder.resolve("data.csv"), "a,b,c\n1,2,3\n4,,6\n7,5,9\n");
        DataReader plain = DataReader.defaults();
        Samples changed = plain.withTarget("A")
                .withCategorical(List.of("b"))
                .withMissing("impute")
                .read(file);
        assertThat(changed.featureNames()).containsExactly("b=5", "c");
        assertThat(changed.rowCount()).isEqualTo(3);
        assertThat(plain.read(file).rowCount()).isEqualTo(2);
        assertThat(DataFiles.read(file).targetName()).isEqualTo("c");
        assertThat(DataFiles.read(file, "b").featureNames()).containsExactly("a", "c");
    }

    @Test
    void mistakesAreOurOwnErrors() {
        assertThatThrownBy(() -> DataFiles.read(folder.resolve("absent.csv")))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll("absent.csv", "no such file");
        assertThatThrownBy(() -> DataFiles.read(folder)).hasMessageContaining("is a folder");
        assertThatThrownBy(() -> DataReader.defaults().withMissing("imput")).hasMessageContaining("\"impute\"");
        assertThatThrownBy(() -> DataReader.defaults().withSkippedLines(-1)).isInstanceOf(InvalidInputException.class);
    }
}
