package io.github.indexfit.io.internal.table;

import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.data.Spelling;
import io.github.indexfit.internal.model.Imputation;
import io.github.indexfit.internal.spec.Names;
import io.github.indexfit.io.internal.cells.CellWords;
import io.github.indexfit.io.internal.cells.ColumnType;
import io.github.indexfit.io.internal.cells.Decimal;
import io.github.indexfit.io.internal.cells.Header;
import io.github.indexfit.io.internal.cells.Limits;
import io.github.indexfit.io.internal.cells.NumberParser;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides from a column's name and profile whether it is a number, a category, or no feature at all. */
final class FeatureKinds {
    private static final int MANY = 3 * ColumnProfile.FEW;
    private static final Set<String> COUNTERS =
            Set.of("index", "idx", "row", "rownames", "rownumber", "no", "no.", "nr", "nr.", "obs", "#");
    private static final Set<String> POSTAL = Set.of("zip", "zipcode", "postcode", "postalcode", "plz", "fips");

    private final Header header;
    private final Roles roles;
    private final boolean decimalGiven;

    /** Whether the user chose to drop or refuse gaps, so that they cannot be a level. */
    private final boolean rejectsGaps;

    private final List<String> notes;

    FeatureKinds(Header header, Roles roles, ReadOptions options, List<String> notes) {
        this.decimalGiven = options.get(ReadOption.DECIMAL) != null;
        this.rejectsGaps = options.get(ReadOption.MISSING) != null && !options.imputes();
        this.header = header;
        this.roles = roles;
        this.notes = notes;
    }

    /** Whether it is known beforehand that the column's numbers may be levels. */
    boolean keepsText(int column) {
        return roles.categorical[column] || header.types().get(column).values() != ColumnType.Values.ANY;
    }

    /** Whether no later row could change what becomes of the column. */
    boolean isSettled(ColumnProfile profile) {
        if (profile.overflowed) {
            return profile.asText || profile.numbers == 0;
        }
        return !profile.asText && profile.words == 0 && profile.numbers > 0 && !isCounter(profile);
    }

    /** Whether the column is a category with numbers among its levels, which its profile did not keep. */
    boolean needsText(ColumnProfile profile) {
        if (profile.asText || profile.numbers == 0 || profile.isBoolean() || header.isUnnamed(profile.column)) {
            return false;
        }
        return profile.isNumeric() ? isPostal(profile) : !profile.overflowed;
    }

    /** The column, or null with a note if it is left out. */
    @Nullable
    Column column(ColumnProfile profile) {
        String name = header.name(profile.column);
        boolean chosen = roles.chosen[profile.column];
        ColumnType type = header.types().get(profile.column);
        if (profile.filled() == 0 && (profile.doubtful == 0 || type.values() == ColumnType.Values.ANY)) {
            if (chosen) {
                throw header.error("the column " + CellWords.quote(name) + " has no values. Leave it out.");
            }
            return header.isUnnamed(profile.column) ? null : leaveOut(name, "it has no values");
        }
        if (header.isUnnamed(profile.column) && !chosen) {
            notes.add("Left out column " + (profile.column + 1) + ", which has no name"
                    + (profile.column == 0 ? " and is taken as row labels." : ". Name it to use it."));
            return null;
        }
        if (type.origin() == ColumnType.Origin.INDEX && !chosen) {
            return leaveOut(name, "the file has it as labels of rows. To use it, name it in --features");
        }
        if (roles.categorical[profile.column]) {
            return category(name, profile);
        }
        if (profile.isBoolean()) {
            return new Column(name, Column.Kind.BOOLEAN, List.of());
        }
        boolean numbers = type.values() == ColumnType.Values.TEXT ? holdsMeasurements(profile) : !profile.asText;
        if (!numbers || !profile.isNumeric()) {
            return text(name, profile, chosen);
        }
        if (profile.asText && !decimalGiven) {
            notes.add(
                    "The file has " + CellWords.quote(name)
                            + " as text, but it holds many different numbers, and was read as numbers (--categorical overrides this).");
        }
        return number(name, profile, chosen);
    }

    /** Whether numbers that the file declares as text are too many and too different to be codes. */
    private boolean holdsMeasurements(ColumnProfile profile) {
        boolean many =
                profile.isIdentifier() || profile.levels.size() > (profile.fractions > 0 ? ColumnProfile.FEW : MANY);
        return (decimalGiven || many) && !isPostal(profile);
    }

    private @Nullable Column number(String name, ColumnProfile profile, boolean chosen) {
        if (!chosen && profile.fractions == 0 && (hasWord(name, "id") || isCounter(profile))) {
            return leaveOut(name, "it looks like an identifier. To use it, name it in --features or --categorical");
        }
        if (!chosen
                && (hasWord(name, "date") || hasWord(name, "timestamp"))
                && Dates.areSerials(profile.least, profile.most)) {
            return leaveOut(name, "it looks like dates. To use it as a number, name it in --features");
        }
        return Column.number(name);
    }

    private @Nullable Column text(String name, ColumnProfile profile, boolean chosen) {
        if (profile.isDates()) {
            if (chosen) {
                throw header.error("the column " + CellWords.quote(name) + " holds dates, such as "
                        + CellWords.quote(profile.firstWord)
                        + ". Turn them into numbers, or name it in --categorical.");
            }
            return leaveOut(name, "it holds dates or times. To use them, turn them into numbers");
        }
        if (profile.isMeasures() && !hasWord(name, "id") && (profile.isIdentifier() || profile.levels.size() > MANY)) {
            throw header.error(
                    profile.firstWordLine,
                    profile.column,
                    CellWords.quote(profile.firstWord) + " is a number with text beside it, as most of the column is. "
                            + "Remove the units from the cells, or name the column in --ignore or --categorical.");
        }
        if (!chosen && (profile.isIdentifier() || hasWord(name, "id"))) {
            return leaveOut(
                    name,
                    profile.overflowed
                            ? "it has more than " + Limits.LEVELS + " different values, or one of more than "
                                    + Limits.NAME_LENGTH + " characters, which are the limits for a category"
                            : "it looks like an identifier, with " + CellWords.count(profile.levels.size(), "value")
                                    + ". To use it, name it in --categorical");
        }
        return category(name, profile);
    }

    private @Nullable Column category(String name, ColumnProfile profile) {
        if (profile.overflowed) {
            throw header.error("the column " + CellWords.quote(name) + " has more than " + Limits.LEVELS
                    + " levels, or a level of more than " + Limits.NAME_LENGTH
                    + " characters, which are the limits. Merge its rare levels, or leave it out.");
        }
        ColumnType type = header.types().get(profile.column);
        List<String> levels = type.isFactor()
                ? type.levels().stream()
                        .map(level -> CellReader.level(level, Decimal.POINT))
                        .distinct()
                        .filter(profile.levels::contains)
                        .toList()
                : sorted(profile.levels);
        if (levels.size() == 1) {
            String only = "it is " + CellWords.quote(levels.get(0));
            if (profile.gaps == 0 || levels.contains(Imputation.MISSING)) {
                return leaveOut(name, only + " in every row");
            }
            if (rejectsGaps) {
                return leaveOut(
                        name, only + " wherever it has no gap. With --missing impute, its gaps are a second level");
            }
            // Dropping these gaps would leave a constant, so they are all that the column can tell.
            levels = List.of(levels.get(0), Imputation.MISSING);
        }
        if (!roles.categorical[profile.column] && type.levels().isEmpty()) {
            notes.add("The column " + CellWords.quote(name) + " is categorical, with " + levels.size() + " levels: "
                    + shown(levels) + ".");
        }
        noteOddLevels(name, levels);
        return new Column(name, Column.Kind.CATEGORY, levels);
    }

    private void noteOddLevels(String name, List<String> levels) {
        Map<String, String> folded = new HashMap<>();
        boolean told = false;
        for (String level : levels) {
            String twin = folded.put(level.toLowerCase(Locale.ROOT), level);
            if (twin != null && !told) {
                told = true;
                notes.add("In " + CellWords.quote(name) + ", " + CellWords.quote(twin) + " and "
                        + CellWords.quote(level) + " count as different levels. If they are one, spell them alike.");
            }
            if (CellWords.isTotal(level)) {
                notes.add("The column " + CellWords.quote(name) + " has the level " + CellWords.quote(level)
                        + ". If its rows are sums of other rows, remove them.");
            }
        }
    }

    /** By value if all are numbers, else by character code. */
    static List<String> sorted(Collection<String> levels) {
        List<String> sorted = new ArrayList<>(levels);
        Collections.sort(sorted);
        for (String level : sorted) {
            if (Double.isNaN(NumberParser.parse(level, '.'))) {
                return List.copyOf(sorted);
            }
        }
        sorted.sort(Comparator.comparingDouble(level -> NumberParser.parse(level, '.')));
        return List.copyOf(sorted);
    }

    static String shown(List<String> levels) {
        List<String> quoted = new ArrayList<>();
        for (String level : levels) {
            quoted.add(CellWords.quote(level));
        }
        return Names.list(quoted);
    }

    private @Nullable Column leaveOut(String name, String reason) {
        notes.add("Left out the column " + CellWords.quote(name) + ": " + reason + ".");
        return null;
    }

    /** 0, 1, 2, … or 1, 2, 3, … under a name such as index, which could also be a measurement. */
    private boolean isCounter(ColumnProfile profile) {
        return profile.rising
                && profile.fractions == 0
                && profile.numbers > 3
                && COUNTERS.contains(Spelling.fold(header.name(profile.column)));
    }

    private boolean isPostal(ColumnProfile profile) {
        return !roles.chosen[profile.column]
                && profile.fractions == 0
                && (profile.padded || POSTAL.contains(Spelling.fold(header.name(profile.column))));
    }

    /** Whether the name is the word or ends with it, as in user_id, userId and User ID, but not in acid or ACID. */
    private static boolean hasWord(String name, String word) {
        int at = name.length() - word.length();
        if (at < 0 || !name.regionMatches(true, at, word, 0, word.length())) {
            return false;
        }
        return at == 0
                || !Character.isLetterOrDigit(name.charAt(at - 1))
                || (Character.isLowerCase(name.charAt(at - 1)) && Character.isUpperCase(name.charAt(at)));
    }
}
