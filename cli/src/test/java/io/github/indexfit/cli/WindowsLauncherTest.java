package io.github.indexfit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The text of indexfit.cmd beside that of the launcher script. */
class WindowsLauncherTest {
    private static final Pattern FLAG = Pattern.compile("(?<=[\\s'\"=])-[XD][^\\s'\"]+");

    @Test
    void bothLaunchersGiveTheJvmTheSameFlags() throws IOException {
        List<String> unix = flags("../indexfit", "(?m)^collector=.*$|^exec (.*\\\\\\n)*.*$");
        List<String> windows = flags("../indexfit.cmd", "(?m)^set \"COLLECTOR=.*$|^\"%JAVA%\" -[XD](.*\\^\\R)*.*$");
        assertThat(unix).hasSizeGreaterThan(2);
        assertThat(windows).containsExactlyElementsOf(unix);
    }

    /** The flags in the lines that choose the collector and start the JVM. */
    private static List<String> flags(String script, String lines) throws IOException {
        return Pattern.compile(lines)
                .matcher(Files.readString(Path.of(script)))
                .results()
                .flatMap(line -> FLAG.matcher(line.group()).results())
                .map(MatchResult::group)
                .toList();
    }
}
