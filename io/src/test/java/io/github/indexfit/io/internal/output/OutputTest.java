package io.github.indexfit.io.internal.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.indexfit.InvalidInputException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class OutputTest {
    @TempDir
    Path folder;

    @Test
    void aFailedWriteLeavesTheOldFileAndNothingElse() throws IOException {
        Path file = Files.writeString(folder.resolve("model.json"), "old");
        assertThatThrownBy(() -> AtomicFile.write(file, out -> {
                    out.write(new byte[1 << 20]);
                    throw new IOException("No space left on device");
                }))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll("model.json", "the disk is full");
        assertThat(file).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("model.json");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void linksAndPermissionsSurvive() throws IOException {
        Path file = Files.writeString(folder.resolve("real"), "old");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
        Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("real"));
        AtomicFile.write(link, "new".getBytes(UTF_8));
        assertThat(link).isSymbolicLink();
        assertThat(file).hasContent("new");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
    }

    @Test
    void aHopelessPathIsRefusedUpFront() {
        assertThatThrownBy(() -> AtomicFile.checkWritable(folder)).hasMessageContaining("is a folder");
        assertThatThrownBy(() -> AtomicFile.checkWritable(folder.resolve("no/file")))
                .hasMessageContaining("does not exist");
    }

    @Test
    void textCannotBecomeAFormula() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        CsvWriter csv = new CsvWriter(bytes);
        csv.text("=1+1")
                .text(" @A1")
                .text("-2+3")
                .text("+E1")
                .text("a;=1")
                .text("say \"x\"")
                .endRow();
        csv.text("-1.5e-3").number(-2.5).number(Double.NaN).endRow();
        csv.number(Double.NaN).endRow();
        csv.flush();
        assertThat(bytes.toString(UTF_8))
                .isEqualTo("'=1+1,' @A1,'-2+3,'+E1,\"a;=1\",\"say \"\"x\"\"\"\n-1.5e-3,-2.5,\n\"\"\n");
    }
}
