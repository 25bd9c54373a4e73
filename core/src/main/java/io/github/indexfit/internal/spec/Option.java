package io.github.indexfit.internal.spec;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.expression.Expression;
import java.util.List;
import java.util.Locale;

/** Each option of a fit that has a text value, with its default and the values that it takes. */
public enum Option {
    MODEL("single", "single", "multi", "network"),
    METHOD("auto", "auto", "paper"),
    FAMILY("gaussian", "gaussian", "binomial", "poisson"),
    /** Empty stands for the model's own default. */
    LINK("", "learn", "monotone"),
    TERMS("auto", "auto"),
    KEEP("auto", "auto", "all"),
    SPARSE("false", "false", "true"),
    ROBUST("false", "false", "true"),
    SEED("0"),
    THREADS("all", "all"),
    /** The published methods: a fresh subset of rows for each step. */
    FRESH_BATCHES("false", "false", "true"),
    /** The published network method: heavy ball's β. */
    MOMENTUM("0.5"),
    /** The published network method: magnitude pruning in rounds, or at once. */
    PRUNING("iterative", "iterative", "one-shot"),
    /** The published network method: retrain from the original weights. */
    REWIND("false", "false", "true");

    private static final int MOST_TERMS = 1024;
    private static final int MOST_THREADS = 4096;

    private final String fallback;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable
    private final List<String> words;

    Option(String fallback, String... words) {
        this.fallback = fallback;
        this.words = List.of(words);
    }

    /** The name on the command line, without its dashes. */
    public String key() {
        return Names.word(this);
    }

    String fallback() {
        return fallback;
    }

    /** The value in its usual spelling, or an error that lists the choices. */
    String check(String value) {
        String word = value.strip().toLowerCase(Locale.ROOT);
        if (words.contains(word)) {
            return word;
        }
        return switch (this) {
            case LINK -> Expression.parse(value).text();
            case TERMS -> whole(word, 1, MOST_TERMS);
            case KEEP -> whole(word, 1, Integer.MAX_VALUE);
            case THREADS -> whole(word, 1, MOST_THREADS);
            case SEED -> whole(word, Long.MIN_VALUE, Long.MAX_VALUE);
            case MOMENTUM -> fraction(word);
            default ->
                throw new InvalidInputException(
                        "--" + key() + " cannot be \"" + value + "\". " + Names.suggestion(word, words));
        };
    }

    private String whole(String text, long least, long most) {
        String alternatives = words.isEmpty() ? "" : ", or " + String.join(" or ", words);
        return Long.toString(Names.whole("--" + key(), text, least, most, alternatives));
    }

    private String fraction(String text) {
        String wanted = "a number from 0 up to, but not including, 1";
        try {
            double number = Double.parseDouble(text);
            if (!(number >= 0 && number < 1)) {
                throw refusal(text, wanted);
            }
            return Double.toString(number);
        } catch (NumberFormatException e) {
            throw refusal(text, wanted);
        }
    }

    private InvalidInputException refusal(String text, String wanted) {
        return new InvalidInputException("--" + key() + " cannot be \"" + text + "\". Give " + wanted + ".");
    }
}
