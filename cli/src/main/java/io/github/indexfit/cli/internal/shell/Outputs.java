package io.github.indexfit.cli.internal.shell;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.FileErrors;
import io.github.indexfit.io.internal.output.AtomicFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks a command's output paths before any work is done: each can be written, and is no other file in use. */
public final class Outputs {
    private final List<Path> inputs = new ArrayList<>();
    private final List<Path> claimed = new ArrayList<>();

    /** Null stands for an input that was not given, and "-" for standard input, which may come from a file. */
    public Outputs(@Nullable String... inputs) {
        for (String input : inputs) {
            if (input != null) {
                this.inputs.add(Arguments.toPath(input.equals("-") ? "/dev/stdin" : input));
            }
        }
    }

    /** Null stands for an output that was not asked for. */
    public Outputs claim(@Nullable Path output) {
        if (output == null) {
            return this;
        }
        if (output.toString().equals("-")) {
            throw new InvalidInputException("Cannot write to \"-\" here. Give a file's name, or /dev/stdout.");
        }
        AtomicFile.checkWritable(output);
        for (Path input : inputs) {
            if (Files.exists(input) && same(input, output)) {
                throw new InvalidInputException("Cannot write " + output
                        + ": it is an input of this command, and would be lost. Choose another name.");
            }
        }
        for (Path other : claimed) {
            if (same(other, output)) {
                throw new InvalidInputException(
                        "Cannot write " + output + ": two outputs would go to that one file. Give each its own name.");
            }
        }
        claimed.add(output);
        return this;
    }

    /** Follows links. A device, such as /dev/null, may be named any number of times. */
    private static boolean same(Path other, Path output) {
        try {
            if (Files.exists(other) || Files.exists(output)) {
                return Files.exists(other) && Files.isRegularFile(output) && Files.isSameFile(other, output);
            }
            return planned(other).equals(planned(output));
        } catch (IOException e) {
            throw new InvalidInputException(
                    "Cannot write " + output + ": " + FileErrors.reason(e) + ". Choose another name.");
        }
    }

    /** Where a file that does not exist yet will be. */
    private static Path planned(Path path) throws IOException {
        Path end = AtomicFile.destination(path);
        return end.resolveSibling(".").toRealPath().resolve(end.getFileName());
    }
}
