package io.github.indexfit.internal.spec;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Reads names and counts as a user typed them, and words the refusal. */
public final class Names {
    private static final int LISTED = 12;

    private Names() {}

    /**
     * The position of a name: exact, or else equal but for case, spaces and underscores where only one is.
     *
     * @param what begins the message, such as "--target: there is no column"
     */
    public static int find(String typed, List<String> names, String what) {
        int exact = names.indexOf(typed);
        if (exact >= 0) {
            return exact;
        }
        List<String> loose = new ArrayList<>();
        for (String name : names) {
            if (Spelling.fold(name).equals(Spelling.fold(typed))) {
                loose.add(name);
            }
        }
        if (loose.size() == 1) {
            return names.indexOf(loose.get(0));
        }
        String remedy = loose.isEmpty()
                ? suggestion(typed, names)
                : "It could mean any of " + list(loose) + ": type one exactly.";
        throw new InvalidInputException(what + " \"" + typed + "\". " + remedy);
    }

    /** A sentence with the nearest name if one is near, and the choices. */
    public static String suggestion(String typed, List<String> names) {
        return Spelling.didYouMean(typed, names) + "The choices are " + list(names) + ".";
    }

    /** The first few names, with a count of the rest. */
    public static String list(List<String> names) {
        return names.size() <= LISTED
                ? String.join(", ", names)
                : String.join(", ", names.subList(0, LISTED)) + " and " + (names.size() - LISTED) + " more";
    }

    /** An enum's constant as it is typed: RANDOM_START is random-start. */
    public static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /**
     * A whole number within limits.
     *
     * @param alternatives ends the advice, as in ", or auto"
     */
    public static long whole(String flag, String text, long least, long most, String alternatives) {
        try {
            long number = Long.parseLong(text.strip());
            if (number >= least && number <= most) {
                return number;
            }
        } catch (NumberFormatException ignored) {
            // Refused below, like a number out of range.
        }
        String range = least == Long.MIN_VALUE ? "" : " from " + least + " to " + most;
        throw new InvalidInputException(
                flag + " cannot be \"" + text + "\". Give a whole number" + range + alternatives + ".");
    }

    /** The names between commas. One that holds a comma stands in double quotes, as in CSV. */
    public static List<String> split(String value) {
        List<String> names = new ArrayList<>();
        StringBuilder name = new StringBuilder();
        boolean quoted = false;
        for (int i = 0; i <= value.length(); i++) {
            if (i == value.length() || value.charAt(i) == ',' && !quoted) {
                if (!name.toString().isBlank()) {
                    names.add(name.toString().strip());
                }
                name.setLength(0);
            } else if (quoted && value.startsWith("\"\"", i)) {
                name.append(value.charAt(i++));
            } else if (value.charAt(i) == '"' && (quoted || name.toString().isBlank())) {
                quoted = !quoted;
            } else {
                name.append(value.charAt(i));
            }
        }
        return names;
    }
}
