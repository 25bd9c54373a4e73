package io.github.indexfit.io.internal.text;

import io.github.indexfit.io.internal.cells.CellWords;
import io.github.indexfit.io.internal.cells.ColumnType;
import io.github.indexfit.io.internal.text.ArffTokens.Token;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * The attributes that an ARFF file declares.
 *
 * @param levels for each, the values that it may take, in their declared order; empty unless it is nominal
 */
record ArffHeader(List<String> names, List<ColumnType> types, List<Set<String>> levels) {
    private static final String OPENING = "@relation";

    static boolean opens(String line) {
        return line.regionMatches(true, 0, OPENING, 0, OPENING.length())
                && (line.length() == OPENING.length() || line.charAt(OPENING.length()) <= ' ');
    }

    /** Reads up to the first row. */
    static ArffHeader read(ArffTokens tokens) throws IOException {
        ArffHeader header = new ArffHeader(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        tokens.nextLine();
        for (List<Token> line = tokens.nextLine(); !line.isEmpty(); line = tokens.nextLine()) {
            if (line.get(0).is("@data") && !header.names.isEmpty()) {
                return header;
            }
            if (line.size() < 3 || !line.get(0).is("@attribute")) {
                throw tokens.error(
                        "expected @attribute with a name and a type, or after those @data. Correct the line.");
            }
            header.add(line, tokens);
        }
        throw tokens.error("the file ends before @data. It may be cut off: copy or save it again.");
    }

    private void add(List<Token> line, ArffTokens tokens) {
        String name = line.get(1).text();
        Set<String> declared = new LinkedHashSet<>();
        ColumnType.Values values = switch (line.get(2).text().toLowerCase(Locale.ROOT)) {
            case "numeric", "real", "integer", "date" -> ColumnType.Values.ANY;
            case "string" -> ColumnType.Values.TEXT;
            case "{" -> {
                line.stream().skip(3).takeWhile(token -> !token.is("}")).forEach(token -> declared.add(token.text()));
                yield ColumnType.Values.CATEGORY;
            }
            default ->
                throw tokens.error("the attribute " + CellWords.quote(name) + " has the type "
                        + CellWords.quote(line.get(2).text())
                        + ". Give numeric, string, date or levels in braces, and quote a name that has spaces.");
        };
        names.add(name);
        types.add(ColumnType.of(values));
        levels.add(declared);
    }
}
