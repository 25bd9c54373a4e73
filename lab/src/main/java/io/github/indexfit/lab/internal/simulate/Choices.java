package io.github.indexfit.lab.internal.simulate;

import io.github.indexfit.InvalidInputException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The constants of an enum, as words on the command line. */
public final class Choices {
    private Choices() {}

    /** RANDOM_START is typed as random-start. */
    public static String word(Enum<?> choice) {
        return choice.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public static List<String> words(Enum<?>[] choices) {
        return Arrays.stream(choices).map(Choices::word).toList();
    }

    /** The constant that was typed, or a refusal that lists every choice. */
    public static <E extends Enum<E>> E parse(String typed, E[] choices, String what) {
        int at = words(choices).indexOf(typed.strip().toLowerCase(Locale.ROOT));
        if (at < 0) {
            throw new InvalidInputException(
                    what + " cannot be \"" + typed + "\". The choices are " + String.join(", ", words(choices)) + ".");
        }
        return choices[at];
    }
}
