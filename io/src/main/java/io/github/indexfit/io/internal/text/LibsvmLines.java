package io.github.indexfit.io.internal.text;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import io.github.indexfit.InvalidInputException;
import io.github.indexfit.io.internal.cells.CellWords;
import io.github.indexfit.io.internal.cells.GapMarks;
import io.github.indexfit.io.internal.cells.NumberParser;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.StringTokenizer;

/** The rows of a LIBSVM file, one at a time, with only the features that each one lists. */
final class LibsvmLines {
    static final String QUERY = "qid";

    private static final int INDEX_DIGITS = 9;

    long number;
    double label;

    /** The row's qid; empty if it has none. */
    String query = "";

    int size;
    int[] indices = new int[0];
    double[] values = new double[0];

    private final String file;
    private final BufferedReader reader;

    LibsvmLines(TextFile file) throws IOException {
        this.file = file.name();
        this.reader = file.reader();
    }

    /** Whether the first line that has more than a label goes on with index:value. */
    static boolean opens(List<String> lines) {
        for (String text : lines) {
            StringTokenizer words = words(text);
            if (!words.hasMoreTokens() || !NumberParser.isNumber(words.nextToken())) {
                return false;
            }
            if (words.hasMoreTokens()) {
                return isPair(words.nextToken()) && (!words.hasMoreTokens() || isPair(words.nextToken()));
            }
        }
        return false;
    }

    private static boolean isPair(String word) {
        int colon = word.indexOf(':');
        return colon > 0
                && (index(word.substring(0, colon)) >= 0 || word.startsWith(QUERY + ":"))
                && !CellWords.isWord(word.substring(colon + 1));
    }

    private static StringTokenizer words(String text) {
        int comment = text.indexOf('#');
        return new StringTokenizer(comment < 0 ? text : text.substring(0, comment));
    }

    /** −1 if the text is none. */
    static int index(String text) {
        return text.length() <= INDEX_DIGITS && NumberParser.isDigits(text) ? Integer.parseInt(text) : -1;
    }

    /** Moves to the next row, or returns false at the end. */
    boolean next() throws IOException {
        for (String text = reader.readLine(); text != null; text = reader.readLine()) {
            number++;
            StringTokenizer words = words(text);
            if (words.hasMoreTokens() && !text.startsWith("%")) {
                label = value(words.nextToken());
                query = "";
                size = 0;
                while (words.hasMoreTokens()) {
                    add(words.nextToken());
                }
                return true;
            }
        }
        return false;
    }

    private void add(String word) {
        int colon = word.indexOf(':');
        if (word.startsWith(QUERY + ":")) {
            query = word.substring(colon + 1);
            return;
        }
        int index = colon < 0 ? -1 : index(word.substring(0, colon));
        if (index < 0 || (size > 0 && index <= indices[size - 1])) {
            throw error("expected index:value, with increasing indices, but found " + CellWords.quote(word)
                    + ". Correct it.");
        }
        if (size == indices.length) {
            indices = Arrays.copyOf(indices, 2 * size + 1);
            values = Arrays.copyOf(values, indices.length);
        }
        indices[size] = index;
        values[size++] = value(word.substring(colon + 1));
    }

    /** NaN for a gap. */
    private double value(String text) {
        try {
            return JavaDoubleParser.parseDouble(text);
        } catch (NumberFormatException e) {
            if (text.isEmpty() || !GapMarks.USUAL.isGapAmongNumbers(text)) {
                throw error("expected a number but found " + CellWords.quote(text)
                        + ". Correct it. A row can have only one label.");
            }
            return Double.NaN;
        }
    }

    private InvalidInputException error(String causeAndRemedy) {
        return new InvalidInputException(file + ", line " + number + ": " + causeAndRemedy);
    }
}
