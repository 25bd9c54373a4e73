package io.github.indexfit.internal.data;

import java.util.List;
import java.util.Locale;

/** Guesses which name a user meant to type. */
public final class Spelling {
    private static final int LONGEST = 256;

    private Spelling() {}

    /** A question that offers the nearest name, with a space after it; empty if none is near. */
    public static String didYouMean(String typed, List<String> names) {
        String nearest = null;
        double least = Math.max(2, typed.length() / 2) + 1;
        for (String name : names) {
            boolean comparable = typed.length() <= LONGEST && name.length() <= LONGEST;
            // Between equals, a slip of the finger is likelier than a missing or extra letter.
            double tie = name.length() == typed.length() ? 0 : 0.5;
            double distance = comparable ? distance(fold(typed), fold(name)) + tie : least;
            if (distance < least) {
                least = distance;
                nearest = name;
            }
        }
        return nearest == null ? "" : "Did you mean \"" + nearest + "\"? ";
    }

    /** A name without case, spaces and underscores. */
    public static String fold(String name) {
        StringBuilder folded = new StringBuilder();
        for (int i = 0; i < name.length(); i++) {
            char c = name.charAt(i);
            if (c != '_' && !Character.isWhitespace(c) && !Character.isSpaceChar(c)) {
                folded.append(c);
            }
        }
        return folded.toString().toLowerCase(Locale.ROOT);
    }

    /** The fewest letters to insert, delete, replace or swap with a neighbour. */
    private static int distance(String a, String b) {
        int[][] edits = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                edits[i][j] = i + j;
                if (i > 0 && j > 0) {
                    int replaced = edits[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                    edits[i][j] = Math.min(replaced, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
                }
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
                }
            }
        }
        return edits[a.length()][b.length()];
    }
}
