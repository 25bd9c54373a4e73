package io.github.indexfit.report.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.indexfit.Family;
import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.data.Schema;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Opens a report in headless Chromium, and reads back the document that the browser built. */
class BrowserTest {
    private static final List<String> MARKUP = List.of(
            "<script>document.title='ran'</script>", "\"><b>bold</b>", "</svg></title><h6>big", "&lt;i&gt;", "<!--");

    @Test
    void markupInNamesAndLevelsStaysText(@TempDir Path folder) throws Exception {
        Optional<Path> chromium = findChromium();
        assumeTrue(chromium.isPresent(), "No chromium on PATH, so the report was not opened in a browser.");
        List<Column> columns =
                new ArrayList<>(MARKUP.stream().map(Column::number).toList());
        columns.add(new Column("kind", Column.Kind.CATEGORY, List.of("a", "<u>level</u>")));
        Column target = new Column("<i>y</i>", Column.Kind.CATEGORY, List.of("no", "\"><s>yes"));
        String html = Planted.of(Family.BINOMIAL, 2, 200, 6)
                .named(new Schema(columns, target, "<q>", null, null), MARKUP)
                .withEffects()
                .report("</title><em>title");
        Path page = Files.writeString(folder.resolve("report.html"), html);

        String document = open(chromium.get(), page, folder);

        assertThat(tags(document))
                .contains("svg", "path", "text", "table", "details")
                .doesNotContain("script", "b", "h6", "i", "u", "s", "q", "em");
        assertThat(document).contains("<title>&lt;/title&gt;&lt;em&gt;title</title>", "<h2>The search</h2>");
        for (String name : MARKUP) {
            assertThat(document)
                    .contains("<td>"
                            + name.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;") + "</td>");
        }
        assertThat(document).contains("<td>kind=&lt;u&gt;level&lt;/u&gt;</td>", ">&lt;u&gt;level&lt;/u&gt; vs a</td>");
    }

    private static Optional<Path> findChromium() {
        return Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getenv().getOrDefault("PATH", ""))
                .flatMap(folder -> Stream.of("chromium", "chromium-browser").map(name -> Path.of(folder, name)))
                .filter(Files::isExecutable)
                .findFirst();
    }

    private static String open(Path chromium, Path page, Path folder) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                chromium.toString(),
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--host-resolver-rules=MAP * ~NOTFOUND",
                "--user-data-dir=" + folder.resolve("profile"),
                "--dump-dom"));
        if ("root".equals(System.getProperty("user.name"))) {
            command.add("--no-sandbox");
        }
        command.add(page.toUri().toString());
        Path output = folder.resolve("dom.html");
        Path errors = folder.resolve("errors.txt");
        Process browser = new ProcessBuilder(command)
                .redirectOutput(output.toFile())
                .redirectError(errors.toFile())
                .start();
        try {
            assertThat(browser.waitFor(5, TimeUnit.MINUTES))
                    .as("Chromium finished")
                    .isTrue();
        } finally {
            browser.descendants().forEach(ProcessHandle::destroyForcibly);
            browser.destroyForcibly();
        }
        assertThat(browser.exitValue()).as(Files.readString(errors)).isZero();
        return Files.readString(output);
    }

    /** The names of the elements. Attribute values are skipped, since browsers may write a bare bracket in them. */
    private static Set<String> tags(String document) {
        return Pattern.compile("<([a-z0-9]+)(?: [\\w:-]+=\"[^\"]*\")*+>")
                .matcher(document)
                .results()
                .map(match -> match.group(1))
                .collect(Collectors.toSet());
    }
}
