package io.github.indexfit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.indexfit.internal.spec.Option;
import io.github.indexfit.internal.spec.Option.FrontEnd;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The table of options reaches the help and the manual, and no further. */
class OptionFlagsTest {

    @ParameterizedTest
    @EnumSource(Option.class)
    void anOptionIsInTheHelpAndTheManualExactlyIfItIsAFlag(Option option) throws IOException {
        boolean offered = option.isOfferedBy(FrontEnd.COMMAND_LINE);
        Pattern row = Pattern.compile("^\\| `" + option.flagName() + "[ `]", Pattern.MULTILINE);
        assertThat(row.matcher(Files.readString(Path.of("../docs/cli.md"))).find())
                .as("a row in docs/cli.md")
                .isEqualTo(offered);
        for (String command : new String[] {"fit", "cv"}) {
            if (offered) {
                assertThat(Run.ok(command, "--help").out())
                        .contains(" " + option.flagName() + " ")
                        .containsIgnoringWhitespaces(option.help());
            } else {
                assertThat(Run.refused(command, "d.csv", option.flagName())).contains("has no option");
            }
        }
    }
}
