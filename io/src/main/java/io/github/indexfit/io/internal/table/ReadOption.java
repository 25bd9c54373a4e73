package io.github.indexfit.io.internal.table;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.spec.Option;
import java.nio.charset.Charset;
import java.util.Locale;

/** Each option of reading that has one text value. Its name in lower case is its flag. */
public enum ReadOption {
    TARGET,
    WEIGHTS,
    COUNTS,
    TRIALS,
    OFFSET,
    GROUP,
    /** One of refuse, drop and impute. */
    MISSING,
    /** What a prediction makes of a level that was not fitted: empty or average. */
    UNSEEN,
    /** One character, or comma, semicolon, tab, pipe or space (which stands for runs of spaces and tabs). */
    DELIMITER,
    /** A point or a comma, as the character or the word. */
    DECIMAL,
    /** The name of a character set. */
    ENCODING,
    /** Whether the table's first row holds names: yes or no. */
    HEADER,
    /** The number of lines above the table. */
    SKIP,
    /** A sheet's name, or its position from 1. */
    SHEET;

    public String flag() {
        return "--" + name().toLowerCase(Locale.ROOT);
    }

    /** The value in its usual spelling, or an error that lists the choices. */
    String check(String value) {
        String word = value.strip().toLowerCase(Locale.ROOT);
        return switch (this) {
            case MISSING -> Option.MISSING.check(value).toString();
            case UNSEEN ->
                switch (word) {
                    case "empty", "average" -> word;
                    default -> throw refusal(value, "Give empty or average.");
                };
            case DELIMITER -> delimiter(value, word);
            case DECIMAL ->
                switch (word) {
                    case ".", "point", "dot" -> ".";
                    case ",", "comma" -> ",";
                    default -> throw refusal(value, "Give point or comma.");
                };
            case HEADER ->
                switch (word) {
                    case "yes", "true" -> "yes";
                    case "no", "false" -> "no";
                    default -> throw refusal(value, "Give yes or no.");
                };
            case ENCODING -> encoding(value);
            case SKIP -> lineCount(word);
            default -> value;
        };
    }

    private String delimiter(String value, String word) {
        String mark = switch (word) {
            case "comma" -> ",";
            case "semicolon" -> ";";
            case "tab", "\\t" -> "\t";
            case "pipe" -> "|";
            case "space" -> " ";
            default -> value;
        };
        if (mark.length() != 1
                || mark.charAt(0) > '~'
                || Character.isLetterOrDigit(mark.charAt(0))
                || "\"\r\n.+-".contains(mark)) {
            throw refusal(value, "Give comma, semicolon, tab, pipe, space, or one ASCII mark that no number holds.");
        }
        return mark;
    }

    private String encoding(String value) {
        try {
            return Charset.forName(value.strip()).name();
        } catch (IllegalArgumentException e) {
            throw refusal(value, "Give a character set such as UTF-8, UTF-16, windows-1252 or Shift_JIS.");
        }
    }

    private String lineCount(String word) {
        try {
            return Integer.toString(Math.toIntExact(Integer.toUnsignedLong(Integer.parseUnsignedInt(word))));
        } catch (NumberFormatException | ArithmeticException e) {
            throw refusal(word, "Give the number of lines above the table, from 0.");
        }
    }

    private InvalidInputException refusal(String value, String remedy) {
        return new InvalidInputException(flag() + " cannot be \"" + value + "\". " + remedy);
    }
}
