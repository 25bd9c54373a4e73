package io.github.indexfit.internal.spec;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.indexfit.InvalidInputException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What the table of options accepts, refuses and records. */
class FitOptionsTest {
    private static final FitOptions DEFAULTS = FitOptions.defaults();

    /** Options from words such as "model=network keep=3". */
    private static FitOptions parse(String settings) {
        FitOptions options = DEFAULTS;
        for (String setting : settings.split(" ", -1)) {
            String[] parts = setting.split("=", 2);
            Option option = List.of(Option.values()).stream()
                    .filter(candidate -> candidate.key().equals(parts[0]))
                    .findFirst()
                    .orElseThrow();
            Object value = switch (option.type().form()) {
                case COLUMNS -> List.of(parts[1]);
                case MASK -> new boolean[][] {{true, false}, {true, true}};
                default -> parts[1];
            };
            options = options.with(option, value);
        }
        return options;
    }

    @ParameterizedTest
    @EnumSource(Option.class)
    void aDefaultIsAValidValueInItsUsualSpelling(Option option) {
        String text = option.defaultText();
        FitOptions explicit = text.isEmpty() ? DEFAULTS : DEFAULTS.with(option, text);
        assertThat(explicit.has(option)).isFalse();
        assertThat(explicit.text(option)).isEqualTo(text);
        assertThat(option.help()).endsWith(".");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "model=netwrk | --model cannot be \"netwrk\". Did you mean \"network\"?",
                "sparse=maybe | The choices are false, true.",
                "terms=0 | --terms cannot be \"0\". Give a whole number from 1 to 1024, or auto.",
                "keep=some | from 1 to 2147483647, or auto or all.",
                "seed=1.5 | --seed cannot be \"1.5\". Give a whole number.",
                "momentum=1 | Give a number from 0 up to, but not including, 1.",
                "momentum=NaN | Give a number from 0",
                "missing=skip | The choices are refuse, drop, impute.",
                "keep=5 | --keep applies only to a network. Add --model network, or use --sparse to select features.",
                "model=multi mask=m | --mask applies only to a network. Add --model network, or leave it out.",
                "terms=2 | --terms does not apply to a single index. Add --model multi or --model network",
                "fresh-batches=true | applies only to the published method.",
                "model=network rewind=true | --rewind applies only to the published method for a network.",
                "method=paper link=relu momentum=0.1 | momentum applies only to the published method for a network.",
                "method=paper link=relu sparse=true | --sparse does not apply to --method paper",
                "method=paper link=relu linear=a | --linear does not apply to --method paper",
                "method=paper link=relu family=poisson | --family does not apply to --method paper",
                "method=paper model=multi | --model multi does not apply to --method paper",
                "method=paper | needs a given link",
                "method=paper model=network | needs the number of neurons",
                "model=multi link=relu | --link must be learn, monotone or joint",
                "model=network link=learn | --link learn does not apply to a network",
                "model=network mask=m terms=3 | --mask has 2 rows",
                "robust=true family=poisson | --robust applies only to --family gaussian"
            })
    void aRefusalNamesTheOptionAndTheRemedy(String settings, String message) {
        assertThatThrownBy(() -> parse(settings).checked())
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aValueThatChangesNothingIsNotRefused() {
        assertThat(parse("terms=1 keep=auto momentum=0.50").checked().terms()).isEqualTo(1);
    }

    @Test
    void theRecordHoldsWhatChangesTheModelInTheOrderOfFormatOne() {
        FitOptions options = parse("mask=m missing=Impute seed=+7 threads=2 keep=ALL model=network")
                .with(Option.LINEAR, List.of("a", "weight, kg"));
        assertThat(options.describe())
                .containsExactly(
                        entry("model", "network"),
                        entry("keep", "all"),
                        entry("seed", "7"),
                        entry("linear", "a,\"weight, kg\""),
                        entry("missing", "impute"),
                        entry("mask", "given"));
        assertThat(parse("link=learn missing=refuse threads=1 linear=a")
                        .with(Option.LINEAR, List.of())
                        .describe())
                .isEmpty();
    }

    @Test
    void aMaskIsCopiedAndNeedsAnInputForEachNeuron() {
        boolean[][] mask = {{true, false}};
        FitOptions options = DEFAULTS.with(Option.MASK, mask);
        mask[0][0] = false;
        assertThat(options.mask()).isDeepEqualTo(new boolean[][] {{true, false}});
        assertThatThrownBy(() -> DEFAULTS.with(Option.MASK, mask)).hasMessageContaining("row 1 has no 1");
    }
}
