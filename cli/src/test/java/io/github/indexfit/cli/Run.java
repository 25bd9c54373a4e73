package io.github.indexfit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.indexfit.cli.internal.shell.Terminal;
import io.github.indexfit.io.internal.json.JsonMembers;
import io.github.indexfit.io.internal.json.JsonTreeReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;

/** One run of the command line, in this process. */
record Run(int status, String out, String err) {

    static Run in(Charset charset, Object... args) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status =
                Main.run(Arrays.stream(args).map(String::valueOf).toList(), new Terminal(out, err, charset, false));
        return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    /** A run that must succeed. */
    static Run ok(Object... args) {
        Run run = in(UTF_8, args);
        assertThat(run.status).as("%s: %s", List.of(args), run.err).isZero();
        return run;
    }

    /** The one message of a run that must exit with 2 and print no result. */
    static String refused(Object... args) {
        Run run = in(UTF_8, args);
        assertThat(run.status).as("%s: %s", List.of(args), run.err).isEqualTo(2);
        assertThat(run.out).isEmpty();
        assertThat(run.err.lines().filter(line -> !line.startsWith("note: ")))
                .singleElement()
                .asString()
                .startsWith("error: ");
        return run.err;
    }

    JsonMembers json() {
        try {
            return new JsonMembers(
                    JsonTreeReader.read(new ByteArrayInputStream(out.getBytes(UTF_8)), Integer.MAX_VALUE));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A column of CSV output that has no comma in any cell, with NaN for an empty cell. */
    double[] column(String name) {
        int at = List.of(out.lines().findFirst().orElseThrow().split(",", -1)).indexOf(name);
        return out.lines()
                .skip(1)
                .map(line -> line.split(",", -1)[at].replace("\"", ""))
                .mapToDouble(cell -> cell.isEmpty() ? Double.NaN : Double.parseDouble(cell))
                .toArray();
    }
}
