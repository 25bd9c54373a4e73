package io.github.indexfit.lab.internal.simulate;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.spec.Names;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The constants of an enum, as words on the command line. */
public final class Choices {
    private Choices() {}

    public static List<String> words(Enum<?>[] choices) {
        return Arrays.stream(choices).map(Names::word).toList();
    }

    /** The constant that was typed, or a refusal that lists every choice. */
    public static <E extends Enum<E>> E parse(String typed, E[] choices, String what) {
        int at = words(choices).indexOf(typed.strip().toLowerCase(Locale.ROOT));
        if (at < 0) {
            throw new InvalidInputException(
                    what + " cannot be \"" + typed + "\". " + Names.suggestion(typed, words(choices)));
        }
        return choices[at];
    }
}
