package io.github.indexfit.internal.expression;

import io.github.indexfit.internal.data.Spelling;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names that an expression may use. Each function of one argument is also a link by itself. */
final class Vocabulary {
    private static final Map<String, String> DEFINITIONS = definitions();

    private Vocabulary() {}

    private static Map<String, String> definitions() {
        Map<String, String> named = new LinkedHashMap<>();
        named.put("identity", "z");
        named.put("linear", "z");
        named.put("square", "z^2");
        named.put("he1", "z");
        named.put("he2", "(z^2-1)*sqrt(1/2)");
        named.put("he3", "(z^2-3)*z*sqrt(1/6)");
        named.put("he4", "((z^2-6)*z^2+3)*sqrt(1/24)");
        named.put("he5", "((z^2-10)*z^2+15)*z*sqrt(1/120)");
        named.put("he6", "(((z^2-15)*z^2+45)*z^2-15)*sqrt(1/720)");
        named.put("he45", "he4(z)+he5(z)");
        named.put("bump", "z^2*exp(-z^2)");
        return named;
    }

    /** The expression in z that a name abbreviates, if it is such a name. */
    static @Nullable String definition(String name) {
        return DEFINITIONS.get(name);
    }

    static @Nullable Elementary elementary(String name) {
        for (Elementary function : Elementary.values()) {
            if (function != Elementary.NEGATE && function.name().equalsIgnoreCase(name)) {
                return function;
            }
        }
        return null;
    }

    /** Every function of one argument. */
    static List<String> links() {
        List<String> names = new ArrayList<>();
        for (Elementary function : Elementary.values()) {
            if (function != Elementary.NEGATE) {
                names.add(function.name().toLowerCase(Locale.ROOT));
            }
        }
        names.addAll(DEFINITIONS.keySet());
        return names;
    }

    /** What to type in place of an unknown name. */
    static String remedy(String typed) {
        if (typed.length() == 1) {
            return "The variable is z.";
        }
        List<String> names = links();
        names.addAll(List.of("max", "min", "pi"));
        return Spelling.didYouMean(typed.equals("ln") ? "log" : typed, names) + "The names are z, e, "
                + String.join(", ", names) + ".";
    }
}
