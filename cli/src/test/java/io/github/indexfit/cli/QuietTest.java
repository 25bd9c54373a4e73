package io.github.indexfit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Logging is set up once in a JVM, so each run has its own. */
class QuietTest {
    /** Runs a command, and then logs as the kernels do when they stay scalar. */
    static final class Child {
        public static void main(String[] args) {
            Run.ok((Object[]) args);
            System.getLogger("io.github.indexfit.kernels").log(System.Logger.Level.INFO, "Using scalar kernels");
        }
    }

    @Test
    void quietSilencesTheKernelsNote() throws IOException, InterruptedException {
        assertThat(outputOf("link", "z")).contains("Using scalar kernels");
        assertThat(outputOf("link", "z", "--quiet")).doesNotContain("Using scalar kernels");
    }

    private static String outputOf(String... args) throws IOException, InterruptedException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        List<String> command =
                new ArrayList<>(List.of(java, "-cp", System.getProperty("java.class.path"), Child.class.getName()));
        command.addAll(List.of(args));
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
