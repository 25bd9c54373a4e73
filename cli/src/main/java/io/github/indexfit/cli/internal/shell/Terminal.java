package io.github.indexfit.cli.internal.shell;

import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.io.internal.json.JsonObject;
import io.github.indexfit.io.internal.model.ModelJson;
import io.github.indexfit.io.internal.output.CsvWriter;
import io.github.indexfit.io.internal.output.TableWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Standard output for results, and standard error for progress, notes and errors. Text is made safe on its way. */
public final class Terminal {
    private final OutputStream out;
    private final PrintStream err;
    private final CharsetEncoder encoding;
    private final boolean interactive;
    private final @Nullable Caller caller;
    private boolean quiet;

    /** A terminal whose {@code err} is watched by a person if {@code interactive} is true. */
    public Terminal(OutputStream out, OutputStream err, Charset charset, boolean interactive) {
        this(out, err, charset, interactive, null);
    }

    /** A terminal for a program. */
    public Terminal(OutputStream out, OutputStream err, Caller caller) {
        this(out, err, StandardCharsets.UTF_8, false, caller);
    }

    private Terminal(
            OutputStream out, OutputStream err, Charset charset, boolean interactive, @Nullable Caller caller) {
        this.caller = caller;
        this.out = new Results(out);
        this.err = new PrintStream(err, true, charset);
        this.encoding = charset.newEncoder();
        this.interactive = interactive;
    }

    public static Terminal ofProcess() {
        return new Terminal(
                new FileOutputStream(FileDescriptor.out),
                new FileOutputStream(FileDescriptor.err),
                localCharset(),
                errorsGoToScreen());
    }

    /** Standard output as bytes, unbuffered. A failure to write is thrown as {@link OutputFailure}. */
    public OutputStream out() {
        return out;
    }

    /** Where a table of results goes: to the caller, or else to standard output as CSV. */
    public TableWriter table() {
        return caller == null ? new CsvWriter(out) : caller.table();
    }

    /** The caller's model, or else the one in that file. */
    public FittedModel model(String file) {
        return caller == null ? ModelJson.read(Arguments.toPath(file)) : caller.model();
    }

    /** The text as it will be shown. */
    public String printable(String text) {
        return Printable.of(text, encoding);
    }

    public void print(List<String> lines) {
        StringBuilder text = new StringBuilder();
        for (String line : lines) {
            text.append(printable(line).stripTrailing()).append('\n');
        }
        write(text.toString().getBytes(encoding.charset()));
    }

    public void print(JsonObject json) {
        write(json.text().getBytes(StandardCharsets.UTF_8));
    }

    public void note(String note) {
        if (!quiet) {
            message("note: " + note);
        }
    }

    public void notes(List<String> notes) {
        for (String note : notes) {
            note(note);
        }
    }

    /** A line on standard error, which --quiet does not silence. */
    public void message(String line) {
        err.print(printable(line) + "\n");
    }

    /** A bar that erases itself when closed; without a screen, a line now and then once the job has run long. */
    public ProgressBar progress() {
        ProgressBar.Display shown = interactive ? ProgressBar.Display.SCREEN : ProgressBar.Display.LOG;
        return new ProgressBar(err, quiet ? ProgressBar.Display.NONE : shown).started();
    }

    void silenceNotes() {
        quiet = true;
        // The kernels give their note to the platform's logger. Its level is not set here, since that would load it.
        System.setProperty("java.util.logging.config.class", NoLogHandlers.class.getName());
    }

    private void write(byte[] bytes) {
        try {
            out.write(bytes);
        } catch (IOException e) {
            throw new OutputFailure(e);
        }
    }

    private static Charset localCharset() {
        String name = System.getProperty("stdout.encoding", System.getProperty("sun.stdout.encoding"));
        try {
            return Charset.forName(name != null ? name : System.getProperty("native.encoding"));
        } catch (IllegalArgumentException e) {
            return StandardCharsets.US_ASCII;
        }
    }

    /** Linux tells where standard error leads. Elsewhere Java 17 names its encoding only when it is a terminal. */
    @SuppressWarnings("SystemConsoleNull") // the releases that always have a console are left out
    private static boolean errorsGoToScreen() {
        if ("dumb".equals(System.getenv("TERM"))) {
            return false;
        }
        try {
            String device = Files.readSymbolicLink(Path.of("/proc/self/fd/2")).toString();
            return device.startsWith("/dev/pts/") || device.startsWith("/dev/tty");
        } catch (IOException | UnsupportedOperationException e) {
            // Java 22 to 24 have a console even without a terminal.
            int release = Runtime.version().feature();
            return System.getProperty("sun.stderr.encoding") != null
                    || (release < 22 || release > 24) && System.console() != null;
        }
    }

    /** A configuration of java.util.logging that installs no handler. */
    public static final class NoLogHandlers {}

    /** Standard output was closed, or is a file on a full disk. */
    static final class OutputFailure extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private final IOException reason;

        OutputFailure(IOException reason) {
            super(reason);
            this.reason = reason;
        }

        IOException reason() {
            return reason;
        }
    }

    /** Keeps a failure to write results from being taken for a failure to read the input. */
    private static final class Results extends OutputStream {
        private final OutputStream out;

        Results(OutputStream out) {
            this.out = out;
        }

        @Override
        public void write(int b) {
            write(new byte[] {(byte) b}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int from, int length) {
            try {
                out.write(bytes, from, length);
            } catch (IOException e) {
                throw new OutputFailure(e);
            }
        }
    }
}
