package io.github.indexfit.internal.spec;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.NumberArray;
import io.github.indexfit.internal.expression.Expression;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The values that an option takes. Front ends map each {@link Form} to a type of their own, and know no single option.
 *
 * @param words the choices of a {@code CHOICE}; otherwise words that may stand in place of a value, such as auto
 * @param least the lower bound of a number, which is allowed
 * @param most the upper bound, which is allowed for an {@code INTEGER} and excluded for a {@code NUMBER}
 */
public record ValueType(Form form, List<String> words, double least, double most) {

    /** A value is held as a string, except where a form says otherwise. */
    public enum Form {
        FLAG,
        CHOICE,
        INTEGER,
        /** Any 64-bit integer. */
        LONG,
        NUMBER,
        /** A function of z, by name or as a formula. */
        EXPRESSION,
        /** The sizes of a grid's axes, such as 10x8x8. */
        SHAPE,

        /** Names of columns, as a {@code List<String>}. */
        COLUMNS,
        /** A {@code double[][]} with a row for each term and a column for each feature. */
        WEIGHTS,
        /** A {@code boolean[][]} with a row for each neuron and a column for each feature. */
        MASK
    }

    static ValueType of(Form form, String... words) {
        return new ValueType(form, List.of(words), Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    }

    static ValueType flag() {
        return of(Form.FLAG, "false", "true");
    }

    static ValueType choice(String... words) {
        return of(Form.CHOICE, words);
    }

    static ValueType choice(Enum<?>[] constants) {
        String[] words = new String[constants.length];
        for (int i = 0; i < words.length; i++) {
            words[i] = Names.word(constants[i]);
        }
        return choice(words);
    }

    static ValueType integer(int least, int most, String... words) {
        return new ValueType(Form.INTEGER, List.of(words), least, most);
    }

    static ValueType number(double least, double below) {
        return new ValueType(Form.NUMBER, List.of(), least, below);
    }

    /** A number strictly between two whole ones. */
    static ValueType between(int above, int below) {
        return number(Math.nextUp((double) above), below);
    }

    /** The value in its usual spelling, or as a copy of its own; or an error that says what {@code flag} takes. */
    Object check(String flag, Object value) {
        String word = value.toString().strip().toLowerCase(Locale.ROOT);
        if (words.contains(word)) {
            return word;
        }
        return switch (form) {
            case FLAG, CHOICE -> throw refusal(flag, value, Names.suggestion(word, words));
            case INTEGER -> whole(flag, word, (long) least, (long) most);
            case LONG -> whole(flag, word, Long.MIN_VALUE, Long.MAX_VALUE);
            case NUMBER -> real(flag, word);
            case EXPRESSION -> Expression.parse(value.toString()).text();
            case SHAPE -> shape(flag, word);
            case COLUMNS -> columns(value);
            case WEIGHTS -> {
                if (value instanceof double[][] rows) {
                    yield weights(flag, rows);
                }
                throw refusal(flag, value, Names.suggestion(word, words));
            }
            case MASK -> mask(flag, (boolean[][]) value);
        };
    }

    /** A checked value as a model file records it. Columns are quoted as on the command line; a matrix is not kept. */
    String text(Object value) {
        if (form != Form.COLUMNS) {
            return value instanceof Object[] ? "given" : value.toString();
        }
        List<String> quoted = new ArrayList<>();
        for (String name : columns(value)) {
            quoted.add(name.contains(",") || name.startsWith("\"") ? '"' + name.replace("\"", "\"\"") + '"' : name);
        }
        return String.join(",", quoted);
    }

    static List<String> columns(Object value) {
        return List.of(((List<?>) value).toArray(new String[0]));
    }

    private String whole(String flag, String text, long from, long to) {
        String alternatives = words.isEmpty() ? "" : ", or " + String.join(" or ", words);
        return Long.toString(Names.whole(flag, text, from, to, alternatives));
    }

    private String real(String flag, String text) {
        try {
            double number = Double.parseDouble(text);
            if (number >= least && number < most) {
                return Double.toString(number);
            }
        } catch (NumberFormatException ignored) {
            // Refused below, like a number out of range.
        }
        double above = Math.nextDown(least);
        throw refusal(
                flag,
                text,
                above == Math.rint(above)
                        ? "Give a number above " + bound(above) + " and below " + bound(most) + "."
                        : "Give a number from " + bound(least) + " up to, but not including, " + bound(most) + ".");
    }

    private static String shape(String flag, String text) {
        if (!text.matches("[0-9]{1,9}([x×][0-9]{1,9}){0,3}")) {
            throw refusal(flag, text, "Give the sizes of one to four axes, such as 200 or 10x8x8.");
        }
        List<Integer> sizes = Pattern.compile("[x×]")
                .splitAsStream(text)
                .map(Integer::valueOf)
                .toList();
        if (Collections.min(sizes) < 2) {
            throw refusal(flag, text, "Each axis needs at least 2 cells, so leave out the smaller ones.");
        }
        return sizes.stream().map(String::valueOf).collect(Collectors.joining("x"));
    }

    private static String bound(double value) {
        return value == (long) value ? Long.toString((long) value) : Double.toString(value);
    }

    private static double[][] weights(String flag, double[][] rows) {
        NumberArray.of(flag, rows).requireEach(Double::isFinite, "Give finite weights.");
        return Arrays.stream(rows).map(double[]::clone).toArray(double[][]::new);
    }

    private static boolean[][] mask(String flag, boolean[][] rows) {
        if (rows.length == 0) {
            throw new InvalidInputException(flag + " has no rows. Give one row of 0s and 1s for each neuron.");
        }
        boolean[][] copy = new boolean[rows.length][];
        for (int j = 0; j < rows.length; j++) {
            copy[j] = rows[j].clone();
            boolean any = false;
            for (boolean free : copy[j]) {
                any |= free;
            }
            if (!any) {
                throw new InvalidInputException(flag + ": row " + (j + 1)
                        + " has no 1, so its neuron would have no input. Remove the row, or set an entry to 1.");
            }
        }
        return copy;
    }

    private static InvalidInputException refusal(String flag, Object value, String remedy) {
        return new InvalidInputException(flag + " cannot be \"" + value + "\". " + remedy);
    }
}
