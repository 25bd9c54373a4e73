package io.github.indexfit.io.internal.table;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Spelling;
import io.github.indexfit.internal.spec.Names;
import io.github.indexfit.io.internal.cells.CellWords;
import io.github.indexfit.io.internal.cells.ColumnType;
import io.github.indexfit.io.internal.cells.Header;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The columns that the options name, by position. −1 stands for none. */
final class Roles {
    final int target;
    final int[] otherTargets;
    final int weights;
    final int counts;
    final int trials;
    final int offset;
    final int group;

    /** Columns that may become features. */
    final boolean[] candidate;

    /** Columns that the user asked for, which are never left out on a guess. */
    final boolean[] chosen;

    final boolean[] categorical;
    final List<String> notes = new ArrayList<>();

    private final Header header;
    private final List<String> names;
    private final @Nullable String[] flags;

    Roles(Header header, ReadOptions options) {
        this.header = header;
        names = header.names();
        flags = new String[names.size()];
        weights = single(options, ReadOption.WEIGHTS);
        counts = single(options, ReadOption.COUNTS);
        trials = single(options, ReadOption.TRIALS);
        offset = single(options, ReadOption.OFFSET);
        group = single(options, ReadOption.GROUP);
        int[] targets = targets(options.get(ReadOption.TARGET));
        int named = targets.length == 0 ? -1 : targets[0];
        otherTargets = Arrays.stream(targets).skip(1).toArray();
        boolean[] ignored = several(options.ignore(), "--ignore");
        chosen = several(options.features(), "--features");
        categorical = several(options.categorical(), "--categorical");
        for (int column = 0; column < names.size(); column++) {
            if (ignored[column]) {
                claim(column, "--ignore");
            }
        }
        target = named >= 0 ? named : lastFree();
        candidate = new boolean[names.size()];
        for (int column = 0; column < names.size(); column++) {
            // A group, a weight or an offset may be a feature as well, but only when that is asked for.
            if (chosen[column] && (column == target || ignored[column] || "--target".equals(flags[column]))) {
                claim(column, "--features");
            }
            candidate[column] = chosen[column] || (options.features().isEmpty() && flags[column] == null);
            if (categorical[column] && !candidate[column] && column != target && column != group) {
                throw header.error("--categorical names " + CellWords.quote(names.get(column))
                        + ", which is not among the features. Add it to --features, or leave it out.");
            }
            ColumnType type = header.types().get(column);
            categorical[column] |= candidate[column] && type.isFactor();
            chosen[column] |= categorical[column] || type.origin() == ColumnType.Origin.CHOSEN;
        }
    }

    /** The column whose numbers weigh the rows, so that a 0 leaves a row out. */
    int weighing() {
        return Math.max(weights, trials);
    }

    /** The position of the only column of that name. */
    static int find(Header header, List<String> names, String typed, String what) {
        int column;
        try {
            column = Names.find(CellWords.clean(typed), names, header.file() + ": " + what);
        } catch (InvalidInputException e) {
            String hint = " No header was found, so columns are named by position; --header yes overrides this.";
            throw header.given().isEmpty() && header.typed() ? new InvalidInputException(e.getMessage() + hint) : e;
        }
        int last = names.lastIndexOf(names.get(column));
        if (last != column) {
            throw sameName(header, column, last);
        }
        return column;
    }

    /** Refuses columns in use that share a name, since a model finds its columns by name. */
    static void checkDistinct(Header header, boolean[] used) {
        Map<String, Integer> seen = new HashMap<>();
        for (int column = 0; column < used.length; column++) {
            Integer earlier = seen.put(header.name(column), column);
            if (earlier != null && (used[earlier] || used[column])) {
                throw sameName(header, earlier, column);
            }
        }
    }

    private static InvalidInputException sameName(Header header, int first, int second) {
        return header.error("columns " + (first + 1) + " and " + (second + 1) + " are both named "
                + CellWords.quote(header.name(first)) + ". Rename one of them, or leave both out with --ignore.");
    }

    /** Commas part several names, unless a column has the whole text as its name. */
    private int[] targets(@Nullable String typed) {
        if (typed == null) {
            return new int[0];
        }
        boolean whole = names.stream().anyMatch(name -> Spelling.fold(name).equals(Spelling.fold(typed)));
        List<String> parts = Names.split(typed);
        int[] columns = (whole || parts.isEmpty() ? Stream.of(typed) : parts.stream())
                .mapToInt(name -> find(header, names, name, "--target names no column:"))
                .toArray();
        Arrays.stream(columns).forEach(column -> claim(column, "--target"));
        return columns;
    }

    private int single(ReadOptions options, ReadOption option) {
        String typed = options.get(option);
        if (typed == null) {
            return -1;
        }
        int column = find(header, names, typed, option.flag() + " names no column:");
        claim(column, option.flag());
        return column;
    }

    /** The name of a list column, such as v, stands for all of v[0], v[1], … */
    private boolean[] several(List<String> typed, String flag) {
        boolean[] marked = new boolean[names.size()];
        for (String name : typed) {
            boolean found = false;
            for (int column = 0; column < marked.length; column++) {
                String own = names.get(column);
                if (own.equals(name) || (own.endsWith("]") && own.startsWith(name + "[") && !names.contains(name))) {
                    marked[column] = true;
                    found = true;
                }
            }
            if (!found) {
                marked[find(header, names, name, flag + " names no column:")] = true;
            }
        }
        return marked;
    }

    private void claim(int column, String flag) {
        if (flags[column] != null) {
            throw header.error("the column " + CellWords.quote(names.get(column)) + " is taken by both " + flags[column]
                    + " and " + flag + ". Give it one role.");
        }
        flags[column] = flag;
    }

    private boolean isData(int column) {
        return !header.isUnnamed(column) && header.types().get(column).origin() == ColumnType.Origin.DATA;
    }

    private int lastFree() {
        int column = names.size() - 1;
        while (column >= 0 && (flags[column] != null || !isData(column))) {
            column--;
        }
        if (column < 0) {
            throw header.error("no column is left to be the target. Name it with --target.");
        }
        if (column < names.size() - 1) {
            notes.add("The target is " + CellWords.quote(names.get(column))
                    + ", the last named column of data with no other role.");
        }
        claim(column, "--target (by default the last column)");
        return column;
    }
}
