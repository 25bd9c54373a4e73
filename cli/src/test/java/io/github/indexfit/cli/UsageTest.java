package io.github.indexfit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.indexfit.cli.internal.command.Commands;
import io.github.indexfit.io.internal.json.JsonMembers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Help, mistakes on the command line, and the link command. */
class UsageTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(Commands.class)
    void eachCommandHasHelpWithExamplesAndTheManualListsItsFlags(Commands command) throws IOException {
        String help = Run.ok(command.word(), "--help").out();
        assertThat(help).startsWith("Usage: indexfit " + command.word()).contains("Examples:\n  indexfit ");
        assertThat(Run.ok("help", command.word()).out()).isEqualTo(help);
        assertThat(Run.ok("--help").out()).contains("\n  " + command.word() + " ");
        StringBuilder manual = new StringBuilder();
        try (var pages = Files.newDirectoryStream(Path.of("../docs"), "*.md")) {
            for (Path page : pages) {
                manual.append(Files.readString(page));
            }
        }
        assertThat(Pattern.compile("--[a-z-]+").matcher(help).results().map(MatchResult::group))
                .allMatch(flag -> manual.indexOf(flag) >= 0);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "fitt d.csv | Did you mean \"fit\"",
                "fit | DATA is missing",
                "predict m.json | DATA is missing",
                "fit d.csv e.csv | \"e.csv\" is one argument too many",
                "fit d.csv --targt y | Did you mean \"--target\"",
                "fit d.csv --target | --target needs a value",
                "fit d.csv --target --json | --target needs a value",
                "fit d.csv --seed 1 --seed 2 | --seed is given twice",
                "fit d.csv --seed x | --seed cannot be \"x\"",
                "fit d.csv --model netwrk | Did you mean \"network\"",
                "fit d.csv --keep 5 | --keep applies only to a network",
                "fit d.csv --link z^ | at character 3",
                "fit d.csv --missing skip | --missing cannot be",
                "fit d.csv --ignore , | --ignore names no column",
                "fit d.csv -o - | /dev/stdout",
                "fit @d.csv | @d.csv",
                "fit ${sys:user.home} | ${sys:user.home}",
                "cv d.csv --folds 1 | --folds cannot be \"1\"",
                "cv d.csv -o m.json | cv has no option -o",
                "export m.json | add -o FILE.onnx",
                "report m.json d.csv | add -o FILE.html",
                "show none.json | none.json: there is no such file",
                "link log | not a finite number",
                "link relu --features 0 | --features cannot be"
            })
    void aMistakeGetsOneMessage(String args, String expected) {
        assertThat(Run.refused((Object[]) args.split(" ", -1))).contains(expected);
    }

    @Test
    void noArgumentsGetTheOverview() {
        Run run = Run.in(UTF_8);
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("Commands:");
        assertThat(Run.ok("--version").out()).startsWith("indexfit ");
    }

    @Test
    void outputsAreCheckedBeforeTheDataIsRead() {
        Path absent = folder.resolve("absent.csv");
        assertThat(Run.refused("fit", absent, "-o", folder.resolve("no/m.json")))
                .contains("does not exist");
        assertThat(Run.refused("fit", absent, "--report", folder)).contains("folder");
        assertThat(Run.refused("fit", absent, "-o", folder.resolve("m"), "--report", folder.resolve("./m")))
                .contains("two outputs");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "symbolic links need a privilege")
    void anInputIsNeverOverwritten() throws IOException {
        Path data = Planted.single(folder);
        String before = Files.readString(data);
        Path link = Files.createSymbolicLink(folder.resolve("link"), data);
        for (Path output : new Path[] {data, link, folder.resolve(".").resolve(data.getFileName())}) {
            assertThat(Run.refused("fit", data, "-o", output)).contains("is an input");
            assertThat(Run.refused("fit", "d.csv", "--mask", data, "--report", output))
                    .contains("is an input");
            assertThat(Run.refused("predict", "m.json", data, "-o", output)).contains("is an input");
            assertThat(Run.refused("report", data, "d.csv", "-o", output)).contains("is an input");
            assertThat(Run.refused("export", data, "-o", output)).contains("is an input");
        }
        assertThat(data).hasContent(before);
    }

    @Test
    void aFailedFitLeavesTheOldModel() throws IOException {
        Path model = Files.writeString(folder.resolve("m.json"), "old");
        Run.refused("fit", Planted.single(folder), "-o", model, "--family", "poisson");
        assertThat(model).hasContent("old");
    }

    @Test
    void linkGivesTheClosedForms() {
        // z³ − 3z is √6 times the third orthonormal Hermite polynomial, whose mean squared slope is 3.
        JsonMembers json =
                Run.ok("link", "-z^3+3*z", "--features", 50, "--json").json();
        assertThat(json.count("exponent")).isEqualTo(3);
        assertThat(json.numbers("coefficients")[3]).isCloseTo(-1, within(1e-9));
        assertThat(json.number("standardDeviation")).isCloseTo(Math.sqrt(6), within(1e-9));
        assertThat(json.number("slopeEnergy")).isCloseTo(3, within(1e-6));
        assertThat(json.objects("rowsNeeded"))
                .extracting(row -> row.count("features"))
                .containsExactly(50L);
        assertThat(Run.ok("link", "abs").out()).contains("Information exponent: 2", "even", "rows needed");
        assertThat(Run.ok("link", "z^7-21*z^5+105*z^3-105*z").out()).contains("exponent: 7", "up to 6");
    }
}
