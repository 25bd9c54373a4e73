package io.github.indexfit.io.internal.table;

import io.github.indexfit.Family;
import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Column;
import io.github.indexfit.io.internal.cells.Header;
import io.github.indexfit.io.internal.cells.Numbers;
import io.github.indexfit.io.internal.cells.Words;
import java.util.ArrayList;
import java.util.List;

/** Decides how the target column becomes the numbers that a family needs. */
final class Targets {
    private Targets() {}

    static boolean isSettled(Profile profile, Family family) {
        if (profile.words > 0 || profile.numbers == 0) {
            return profile.overflowed;
        }
        return family != Family.BINOMIAL
                || profile.values.length > 2
                || (profile.values.length == 2 && profile.isZeroOrOne());
    }

    static Column column(Header header, Profile profile, Family family, List<String> notes) {
        String name = header.name(profile.column);
        if (profile.filled() == 0) {
            throw header.error("the target " + Words.quote(name) + " has no values. Name another with --target.");
        }
        if (profile.isBoolean()) {
            if (family != Family.BINOMIAL) {
                notes.add("The target " + Words.quote(name) + " is true or false, read as 1 or 0. "
                        + "For probabilities, add --family binomial.");
            }
            return new Column(name, Column.Kind.BOOLEAN, List.of("false", "true"));
        }
        if (family == Family.BINOMIAL) {
            return yesOrNo(header, profile, notes);
        }
        if (profile.isNumeric() || profile.isMeasures()) {
            return Column.number(name);
        }
        List<String> levels = Features.sorted(profile.levels);
        throw header.error(
                levels.size() == 2
                        ? "the target " + Words.quote(name) + " is text with two levels, " + Features.shown(levels)
                                + ". For a yes/no outcome add --family binomial, or name another column with --target."
                        : "the target " + Words.quote(name) + " is text, such as " + Words.quote(profile.firstWord)
                                + " on " + header.unit() + " " + profile.firstWordLine
                                + ", but must be numbers. Name another column with --target.");
    }

    private static Column yesOrNo(Header header, Profile profile, List<String> notes) {
        String name = header.name(profile.column);
        if (profile.isNumeric() && profile.isZeroOrOne()) {
            return Column.number(name);
        }
        List<String> levels = new ArrayList<>();
        for (double value : profile.values) {
            levels.add(Numbers.text(value));
        }
        for (String level : profile.levels) {
            // None is the other outcome if there is just one more, and a gap beside two.
            if (!Words.isGapAmongNumbers(level) || (profile.numbers == 0 && profile.levels.size() == 2)) {
                levels.add(level);
            }
        }
        levels = new ArrayList<>(Features.sorted(levels));
        if (levels.size() != 2 || profile.overflowed) {
            throw notTwoLevels(header, name, levels, profile.overflowed || profile.values.length > Profile.FEW);
        }
        if (profile.numbers == 0) {
            levels.sort(String.CASE_INSENSITIVE_ORDER);
        }
        notes.add("In the target " + Words.quote(name) + ", " + Words.quote(levels.get(1)) + " counts as 1 and "
                + Words.quote(levels.get(0)) + " as 0.");
        return new Column(name, Column.Kind.CATEGORY, List.copyOf(levels));
    }

    static InvalidInputException notTwoLevels(Header header, String name, List<String> levels, boolean many) {
        String found = many ? "many values" : Words.count(levels.size(), "value") + " (" + Features.shown(levels) + ")";
        String remedy = levels.size() == 1 && !many
                ? "Add rows with the other outcome"
                : "Merge or correct its values, choose another --family";
        return header.error("the target " + Words.quote(name) + " has " + found
                + ", but --family binomial needs exactly two. " + remedy + ", or name another column with --target.");
    }
}
