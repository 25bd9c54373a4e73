package io.github.indexfit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The launcher script, in a mock checkout whose Maven counts builds and whose Java echoes its arguments. */
@DisabledOnOs(OS.WINDOWS)
class LauncherTest {
    private record Result(int status, List<String> out, String err) {}

    @TempDir
    Path folder;

    private final Map<String, String> environment = new HashMap<>();
    private Path checkout;
    private Path launcher;
    private Path source;

    @BeforeEach
    void createCheckout() throws IOException {
        checkout = folder.resolve("my checkout");
        source = Files.createDirectories(checkout.resolve("core/src/main")).resolve("A.java");
        Files.writeString(source, "");
        Files.writeString(checkout.resolve("pom.xml"), "");
        launcher = checkout.resolve("indexfit");
        script(launcher, Files.readString(Path.of("../indexfit")));
        script(checkout.resolve("mvnw"), "echo noise; cat; echo built >>builds; touch cli/target/indexfit.jar");
        useJava("17.0.2");
    }

    @Test
    void buildsOnceAndPassesArgumentsAndStatusThroughALink() throws Exception {
        launcher = Files.createSymbolicLink(folder.resolve("link"), Path.of("my checkout/indexfit"));
        Result first = finish(start("fit", "a b.csv", "*", ""));
        assertThat(first.out()).endsWith("fit", "a b.csv", "*", "").doesNotContain("noise");
        assertThat(first.status()).isEqualTo(7);
        assertThat(first.err()).contains("building");
        assertThat(finish(start()).err()).isEmpty();
        assertThat(builds()).isEqualTo(1);
    }

    @Test
    void aNewerSourceIsBuiltAgain() throws Exception {
        finish(start());
        Files.setLastModifiedTime(source, FileTime.from(Instant.now().plusSeconds(5)));
        finish(start());
        assertThat(builds()).isEqualTo(2);
    }

    @Test
    void twoStartsShareOneBuild() throws Exception {
        script(checkout.resolve("mvnw"), "sleep 1; echo built >>builds; touch cli/target/indexfit.jar");
        Process one = start("one");
        Process two = start("two");
        assertThat(finish(one).out()).endsWith("one");
        assertThat(finish(two).out()).endsWith("two");
        assertThat(builds()).isEqualTo(1);
    }

    @Test
    void theLockOfADeadProcessIsTakenOver() throws Exception {
        Process dead = new ProcessBuilder("true").start();
        dead.waitFor();
        Path state = Files.createDirectories(checkout.resolve("cli/target/launcher"));
        Files.createSymbolicLink(state.resolve("lock"), Path.of(Long.toString(dead.pid())));
        assertThat(finish(start("fit")).out()).endsWith("fit");
    }

    @Test
    void aFailedBuildShowsItsLogAndRunsNothing() throws Exception {
        script(checkout.resolve("mvnw"), "echo no compiler; touch cli/target/indexfit.jar; exit 1");
        for (int attempt = 0; attempt < 2; attempt++) {
            Result result = finish(start());
            assertThat(result.status()).isEqualTo(1);
            assertThat(result.out()).isEmpty();
            assertThat(result.err()).contains("no compiler", "the build failed");
        }
    }

    @Test
    void theUsersFlagsComeLastAndReplaceTheCollector() throws Exception {
        environment.put("JAVA_OPTS", "-XX:+UseZGC -Xmx64m");
        List<String> flags = finish(start()).out();
        assertThat(flags).containsSequence("-XX:+UseZGC", "-Xmx64m", "-jar");
        assertThat(flags).filteredOn(flag -> flag.endsWith("GC")).hasSize(1);
    }

    @Test
    void aNewJavaGetsAnAheadOfTimeCacheAndAnOlderOneDoesNot() throws Exception {
        useJava("25.0.1");
        Path java = Path.of(environment.get("JAVA_HOME"), "bin/java");
        script(
                java,
                Files.readString(java)
                        .replace(
                                "for argument;", "case $3 in *create) touch \"${5#*=}\"; exit ;; esac; for argument;"));
        assertThat(finish(start()).out()).anyMatch(flag -> flag.matches("-XX:AOTCache=.*classes.aot"));
        useJava("21.0.4");
        assertThat(finish(start()).out()).noneMatch(flag -> flag.contains("AOT"));
    }

    @Test
    void anOldOrMissingJavaIsNamedEvenAfterAGoodRun() throws Exception {
        finish(start());
        useJava("1.8.0_402");
        assertThat(finish(start()).err()).contains("is Java 8", "JDK 17 or later");
        useJava("11.0.1");
        assertThat(finish(start()).err()).contains("is Java 11");
        environment.put("JAVA_HOME", folder.resolve("nowhere").toString());
        assertThat(finish(start()).err()).contains("nowhere", "no bin/java");
        environment.putAll(Map.of("JAVA_HOME", "", "PATH", folder.toString()));
        assertThat(finish(start()).err()).contains("no java on the PATH");
    }

    private void useJava(String version) throws IOException {
        Path home = folder.resolve("jdk " + version);
        script(Files.createDirectories(home.resolve("bin")).resolve("java"), """
                #!/bin/sh
                if [ "$1" = -version ]; then echo 'openjdk version "%s"' >&2; exit 0; fi
                for argument; do printf '%%s\\n' "$argument"; done
                exit 7
                """.formatted(version));
        environment.put("JAVA_HOME", home.toString());
    }

    private static void script(Path file, String text) throws IOException {
        Files.writeString(file, text);
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    }

    private int builds() throws IOException {
        return Files.readAllLines(checkout.resolve("builds")).size();
    }

    private Process start(String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(launcher.toString()));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().remove("JAVA_OPTS");
        builder.environment().putAll(environment);
        return builder.start();
    }

    private static Result finish(Process process) throws IOException, InterruptedException {
        String out = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        String err = new String(process.getErrorStream().readAllBytes(), StandardCharsets.UTF_8);
        return new Result(process.waitFor(), out.lines().toList(), err);
    }
}
