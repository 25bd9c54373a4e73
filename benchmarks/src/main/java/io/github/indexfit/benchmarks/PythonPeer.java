package io.github.indexfit.benchmarks;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Runs a script of benchmarks/python with the interpreter that PYTHON names. */
final class PythonPeer {
    private PythonPeer() {}

    /** What the script prints. */
    static String run(String script, int... arguments) throws IOException, InterruptedException {
        String python = System.getenv().getOrDefault("PYTHON", "python3");
        List<String> command = new ArrayList<>(List.of(python, "benchmarks/python/" + script));
        Arrays.stream(arguments).forEach(argument -> command.add(Integer.toString(argument)));
        Process process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException(python + " failed. Set PYTHON to an interpreter that has numpy.");
        }
        return output.strip();
    }
}
