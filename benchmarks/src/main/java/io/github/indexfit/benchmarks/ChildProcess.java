package io.github.indexfit.benchmarks;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Runs a measurement in a process of its own, and returns what it prints. */
public final class ChildProcess {
    private ChildProcess() {}

    /** A fresh JVM with the launcher's collector and one flag for the heap. */
    static String[] java(String heap, Class<?> main, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-exports=java.base/jdk.internal.module=ALL-UNNAMED",
                "-XX:+UseSerialGC",
                heap,
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
        command.addAll(List.of(arguments));
        return run(command);
    }

    /** A script in benchmarks/python, under the interpreter that PYTHON names. */
    static String[] python(String script, Object... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(Peer.NUMPY.interpreter(), "benchmarks/python/" + script));
        Arrays.stream(arguments).forEach(argument -> command.add(argument.toString()));
        return run(command);
    }

    /** The words that a command prints. */
    static String[] run(List<String> command) throws IOException, InterruptedException {
        return output(command).strip().split(" ", -1);
    }

    /** All of a command's standard output. Its errors pass through, and an exit status other than 0 throws. */
    public static String output(List<String> command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException("This failed: " + String.join(" ", command));
        }
        return output;
    }
}
