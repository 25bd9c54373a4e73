package io.github.indexfit.cli;

import io.github.indexfit.cli.internal.command.Commands;
import io.github.indexfit.cli.internal.engine.Engine;
import io.github.indexfit.cli.internal.shell.Failures;
import io.github.indexfit.cli.internal.shell.Terminal;
import java.util.List;

/** Runs one command, and exits with 0 when it is done, 2 on bad usage or input, and 1 on anything else. */
public final class Main {
    private Main() {}

    /**
     * Runs the command line.
     *
     * @param args the command and its arguments
     */
    public static void main(String[] args) {
        // picocli would load java.sql and java.time to register converters that no option uses.
        System.setProperty("picocli.converters.excludes", ".*");
        if (List.of(args).equals(List.of("engine"))) {
            Engine.serveParent();
        }
        System.exit(run(List.of(args), Terminal.ofProcess()));
    }

    static int run(List<String> args, Terminal terminal) {
        try {
            Commands.run(args, terminal);
            return 0;
        } catch (RuntimeException | Error failure) {
            return Failures.report(failure, terminal);
        }
    }
}
