package io.github.indexfit.io.internal.text;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.io.internal.cells.CellWords;
import java.io.IOException;
import java.io.Reader;
import java.io.StreamTokenizer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The words, quoted texts and braces of an ARFF file, a line at a time. Commas separate as spaces do. */
final class ArffTokens {
    /** A brace or a question mark means something only when it is not quoted. */
    record Token(String text, boolean quoted) {
        boolean is(String word) {
            return !quoted && text.equalsIgnoreCase(word);
        }
    }

    private final String file;
    private final @Nullable String encoding;
    private final StreamTokenizer tokens;
    private long line;

    ArffTokens(String file, Reader reader, @Nullable String encoding) {
        this.file = file;
        this.encoding = encoding;
        tokens = new StreamTokenizer(reader);
        tokens.resetSyntax();
        tokens.whitespaceChars(0, ' ');
        tokens.wordChars(' ' + 1, 0xFF);
        tokens.whitespaceChars(',', ',');
        tokens.commentChar('%');
        tokens.quoteChar('"');
        tokens.quoteChar('\'');
        tokens.ordinaryChar('{');
        tokens.ordinaryChar('}');
        tokens.eolIsSignificant(true);
    }

    /** The next line that has any; empty at the end of the file. */
    List<Token> nextLine() throws IOException {
        List<Token> found = new ArrayList<>();
        for (int type = tokens.nextToken(); type != StreamTokenizer.TT_EOF; type = tokens.nextToken()) {
            if (type != StreamTokenizer.TT_EOL) {
                line = tokens.lineno();
                String text = type == '{' || type == '}' ? Character.toString(type) : CellWords.clean(tokens.sval);
                if (text.indexOf(Utf8Stream.INVALID) >= 0) {
                    throw error(TextFile.invalid(text, encoding));
                }
                found.add(new Token(text, type == '"' || type == '\''));
            } else if (!found.isEmpty()) {
                break;
            }
        }
        return found;
    }

    long line() {
        return line;
    }

    InvalidInputException error(String causeAndRemedy) {
        return new InvalidInputException(file + ", line " + line + ": " + causeAndRemedy);
    }
}
