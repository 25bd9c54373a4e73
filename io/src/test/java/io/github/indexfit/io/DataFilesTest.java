package io.github.indexfit.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.indexfit.Family;
import io.github.indexfit.IndexModel;
import io.github.indexfit.InvalidInputException;
import io.github.indexfit.Samples;
import io.github.indexfit.SingleIndex;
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
        assertThatThrownBy(() -> DataReader.defaults().withSkip(-1)).isInstanceOf(InvalidInputException.class);
    }

    @Test
    void aModelImputesIfItsReaderDidEvenWithoutGaps() throws IOException {
        Path file = Files.writeString(folder.resolve("whole.csv"), "a,y\n1,2\n2,4\n3,6\n6,12\n");
        IndexModel model = SingleIndex.defaults()
                .fit(DataReader.defaults().withMissing("impute").read(file));
        assertThat(model.predict(new double[] {Double.NaN})).isEqualTo(model.predict(new double[] {3}));
    }

    @Test
    void scoringRefusesWhatTheModelCannotScore() throws IOException {
        Path file = Files.writeString(folder.resolve("coded.csv"), "a,y\n" + "1,1\n2,2\n3,1\n4,2\n".repeat(5) + ",2\n");
        IndexModel model = SingleIndex.defaults()
                .withFamily(Family.BINOMIAL)
                .fit(DataReader.defaults().withFamily(Family.BINOMIAL).read(file));
        assertThatThrownBy(() -> model.score(DataFiles.read(file))).hasMessageContainingAll("Row 3", "0 or 1");
        DataReader imputing = DataReader.defaults().withFamily(Family.BINOMIAL).withMissing("impute");
        assertThatThrownBy(() -> model.score(imputing.read(file))).hasMessageContainingAll("Row 22", "a gap");
    }

    @Test
    void rowLabelsDoNotTakeTheNameOfAColumn() throws IOException {
        for (String header : List.of(",x1,x2,y", "\"\",\"x1\",\"x2\",\"y\"")) {
            Path file =
                    Files.writeString(folder.resolve("exported.csv"), header + "\n1,0.5,7,1\n2,0.1,3,2\n3,0.9,4,4\n");
            assertThat(DataFiles.read(file).featureNames()).containsExactly("x1", "x2");
        }
    }
}
