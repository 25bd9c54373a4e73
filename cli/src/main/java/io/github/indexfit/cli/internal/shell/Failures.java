package io.github.indexfit.cli.internal.shell;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.FileErrors;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Locale;

/** Turns whatever a command throws into one message and an exit status. */
public final class Failures {
    private static final int FAILED = 1;
    private static final int BAD_INPUT = 2;

    private Failures() {}

    public static int report(Throwable failure, Terminal terminal) {
        if (failure instanceof InvalidInputException) {
            terminal.message("error: " + failure.getMessage());
            return BAD_INPUT;
        }
        if (failure instanceof Terminal.OutputFailure output) {
            if (isClosedPipe(output.reason())) {
                // The program that reads the pipe, such as head, closed it on purpose, which is no error.
                return 0;
            }
            terminal.message("error: Cannot write to standard output: " + FileErrors.reason(output.reason())
                    + ". Send it somewhere else.");
        } else if (ranOutOfMemory(failure)) {
            long megabytes = Runtime.getRuntime().maxMemory() >> 20;
            terminal.message("error: This job needs more than the " + megabytes + " MB of heap that Java has. "
                    + "Allow more, as in JAVA_OPTS=-Xmx" + (megabytes * 4 / 1024 + 1)
                    + "g (or java -Xmx with the jar), "
                    + "or use fewer features, terms or threads.");
        } else if (failure instanceof UncheckedIOException && failure.getCause() instanceof IOException cause) {
            terminal.message("error: A file could not be read or written: " + FileErrors.reason(cause) + ".");
        } else {
            reportDefect(failure, terminal);
        }
        return FAILED;
    }

    private static void reportDefect(Throwable failure, Terminal terminal) {
        terminal.message("error: indexfit failed with " + failure + ". This is a defect; please report it. "
                + "Set INDEXFIT_TRACE=1 to see where it arose.");
        if (System.getenv("INDEXFIT_TRACE") != null) {
            for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
                terminal.message(cause.toString());
                for (StackTraceElement frame : cause.getStackTrace()) {
                    terminal.message("    " + frame);
                }
            }
        }
    }

    /**
     * Detects a closed pipe by the system's message, such as "Broken pipe", since Java has no exception type for it.
     */
    private static boolean isClosedPipe(IOException failure) {
        return String.valueOf(failure.getMessage()).toLowerCase(Locale.ROOT).contains("pipe");
    }

    private static boolean ranOutOfMemory(Throwable failure) {
        Throwable cause = failure.getCause();
        return failure instanceof OutOfMemoryError || cause != null && ranOutOfMemory(cause);
    }
}
