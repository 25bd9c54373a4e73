package io.github.indexfit.cli.internal.summary;

import io.github.indexfit.cli.internal.shell.Terminal;

/** Users' names of columns and levels, made printable and short enough for a table. */
record ShortNames(Terminal terminal) {
    static final int LONGEST = 36;

    String of(String name) {
        return of(name, LONGEST);
    }

    /** A long name keeps both ends, since a level or a number at the end is often what sets it apart. */
    String of(String name, int longest) {
        if (name.codePointCount(0, name.length()) <= longest) {
            return terminal.printable(name);
        }
        int kept = (longest - 3) / 2;
        return terminal.printable(name.substring(0, name.offsetByCodePoints(0, kept)) + "..."
                + name.substring(name.offsetByCodePoints(name.length(), -kept)));
    }
}
