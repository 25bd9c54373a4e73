package io.github.indexfit.cli.internal.shell;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ShellTest {
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();
    private final Terminal terminal = new Terminal(OutputStream.nullOutputStream(), err, UTF_8, false);

    @Property(tries = 200, seed = "1")
    void anyTextBecomesOneSafeLine(@ForAll String text) {
        assertThat(Printable.of(text, US_ASCII.newEncoder())).matches("[ -~]*");
        assertThat(Printable.of(text, UTF_8.newEncoder())).doesNotContainPattern("[\\p{Cc}\\p{Zl}\\u202a-\\u202e]");
    }

    @Test
    void symbolsAreSpelledOutAndWideCharactersCountTwice() {
        assertThat(Printable.of("R² ≤ w·x", US_ASCII.newEncoder())).isEqualTo("R^2 <= w*x");
        assertThat(Printable.width("温度e\u0301")).isEqualTo(5);
    }

    @Test
    void aLackOfMemoryGetsARemedy() {
        assertThat(Failures.report(new RuntimeException(new OutOfMemoryError()), terminal))
                .isEqualTo(1);
        assertThat(err.toString(UTF_8)).contains("JAVA_OPTS=-Xmx").hasLineCount(1);
    }

    @Test
    void aDefectIsCalledOne() {
        assertThat(Failures.report(new IllegalStateException("odd"), terminal)).isEqualTo(1);
        assertThat(err.toString(UTF_8)).contains("odd", "defect").doesNotContain("\tat ");
    }

    @Test
    void withoutAScreenProgressComesAsWholeLinesUnlessQuiet() {
        try (ProgressBar log = terminal.progress()) {
            log.report("searching", 0.25);
            assertThat(err.size()).isZero();
            log.draw();
        }
        terminal.silenceNotes();
        try (ProgressBar hidden = terminal.progress()) {
            hidden.draw();
        }
        assertThat(err.toString(UTF_8)).matches("progress: 25% after \\d+ s, searching\n");
    }

    @Test
    void theBarErasesItself() {
        try (ProgressBar bar = new ProgressBar(new PrintStream(err, true, UTF_8), ProgressBar.Display.SCREEN)) {
            bar.report("fitting", 0.5);
            bar.draw();
        }
        assertThat(err.toString(UTF_8)).matches("\r\\[#{12}\\.{12}] 50% +\\d+ s +fitting *\r +\r");
    }
}
