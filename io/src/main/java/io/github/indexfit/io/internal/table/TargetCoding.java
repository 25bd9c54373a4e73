package io.github.indexfit.io.internal.table;

import io.github.indexfit.Family;
import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.likelihood.Likelihoods;
import io.github.indexfit.io.internal.cells.CellWords;
import io.github.indexfit.io.internal.cells.ColumnType;
import io.github.indexfit.io.internal.cells.Header;
import io.github.indexfit.io.internal.cells.NumberParser;
import java.util.ArrayList;
import java.util.List;

/** Decides how the target column becomes the numbers that a family needs. */
final class TargetCoding {
    private TargetCoding() {}

    /** Whether the family takes one of two outcomes, which may be given as text. */
    static boolean isBinary(Family family) {
        return Likelihoods.of(family).range().binary();
    }

    /** Whether the family takes one of three or more classes. */
    static boolean takesClasses(Family family) {
        return Likelihoods.of(family).range().classes() > 2;
    }

    static boolean isSettled(ColumnProfile profile, Family family, boolean trials) {
        if (takesClasses(family) || profile.words > 0 || profile.numbers == 0) {
            return profile.overflowed;
        }
        if (trials) {
            return profile.fractions > 0 || profile.most > 1;
        }
        return !isBinary(family) || profile.values.length > 2 || (profile.values.length == 2 && profile.isZeroOrOne());
    }

    /** Whether a target that has trials is a proportion. A fraction beside successes is refused at its own line. */
    static boolean holdsProportions(ColumnProfile profile) {
        return profile.fractions > 0 && (profile.most <= 1 || 2 * profile.fractions > profile.numbers);
    }

    static Column column(Header header, ColumnProfile profile, Family family, boolean trials, List<String> notes) {
        String name = header.name(profile.column);
        if (profile.filled() == 0) {
            throw header.error("the target " + CellWords.quote(name) + " has no values. Name another with --target.");
        }
        ColumnType type = header.types().get(profile.column);
        if (type.isFactor() && isBinary(family)) {
            if (type.levels().size() != 2) {
                throw notTwoLevels(header, name, type.levels(), false);
            }
            return new Column(name, Column.Kind.CATEGORY, type.levels());
        }
        if (takesClasses(family)) {
            return classes(header, profile);
        }
        if (profile.isBoolean()) {
            if (!isBinary(family)) {
                notes.add("The target " + CellWords.quote(name) + " is true or false, read as 1 or 0. "
                        + "For probabilities, add --family binomial.");
            }
            return new Column(name, Column.Kind.BOOLEAN, List.of("false", "true"));
        }
        if (isBinary(family) && !trials) {
            return yesOrNo(header, profile, notes);
        }
        if (profile.isNumeric() || profile.isMeasures()) {
            return Column.number(name);
        }
        List<String> levels = FeatureKinds.sorted(profile.levels);
        throw header.error(
                levels.size() > 2 && levels.size() <= Likelihoods.MOST_OUTPUTS && !profile.isIdentifier()
                        ? "the target " + CellWords.quote(name) + " is text with " + levels.size() + " levels, "
                                + FeatureKinds.shown(levels)
                                + ". To predict the class add --family multinomial, or name another column with --target."
                        : levels.size() == 2
                                ? "the target " + CellWords.quote(name) + " is text with two levels, "
                                        + FeatureKinds.shown(levels)
                                        + ". For a yes/no outcome add --family binomial, or name another column with --target."
                                : "the target " + CellWords.quote(name) + " is text, such as "
                                        + CellWords.quote(profile.firstWord)
                                        + " on " + header.unit() + " " + profile.firstWordLine
                                        + ", but must be numbers. Name another column with --target.");
    }

    /** A word such as None is a class among words, and a gap among numbers. */
    private static Column classes(Header header, ColumnProfile profile) {
        String name = header.name(profile.column);
        ColumnType type = header.types().get(profile.column);
        List<String> levels = type.isFactor()
                ? type.levels()
                : FeatureKinds.sorted(profile.levels.stream()
                        .filter(level -> profile.words > 0 || !profile.marks.isGapAmongNumbers(level))
                        .toList());
        if (profile.overflowed || levels.size() > Likelihoods.MOST_OUTPUTS) {
            throw header.error(
                    "the target " + CellWords.quote(name) + " has over " + Likelihoods.MOST_OUTPUTS
                            + " values, which is the limit of --family multinomial. Merge rare classes, or choose another --family.");
        }
        if (levels.size() < 3) {
            throw header.error("the target " + CellWords.quote(name) + " has " + CellWords.count(levels.size(), "value")
                    + " (" + FeatureKinds.shown(levels) + "), but --family multinomial needs three or more. "
                    + (levels.size() == 2 ? "Use --family binomial." : "Add rows of other classes."));
        }
        return new Column(name, Column.Kind.CATEGORY, List.copyOf(levels));
    }

    private static Column yesOrNo(Header header, ColumnProfile profile, List<String> notes) {
        String name = header.name(profile.column);
        if (profile.isNumeric() && profile.isZeroOrOne()) {
            return Column.number(name);
        }
        List<String> levels = new ArrayList<>();
        for (double value : profile.values) {
            levels.add(NumberParser.text(value));
        }
        for (String level : profile.levels) {
            // A word such as None counts as an outcome if the column has exactly one other value, and otherwise as a
            // gap.
            if (!profile.marks.isGapAmongNumbers(level) || (profile.numbers == 0 && profile.levels.size() == 2)) {
                levels.add(level);
            }
        }
        levels = new ArrayList<>(FeatureKinds.sorted(levels));
        if (levels.size() != 2 || profile.overflowed) {
            throw notTwoLevels(header, name, levels, profile.overflowed || profile.values.length > ColumnProfile.FEW);
        }
        if (profile.numbers == 0) {
            levels.sort(String.CASE_INSENSITIVE_ORDER);
        }
        notes.add("In the target " + CellWords.quote(name) + ", " + CellWords.quote(levels.get(1)) + " counts as 1 and "
                + CellWords.quote(levels.get(0)) + " as 0.");
        return new Column(name, Column.Kind.CATEGORY, List.copyOf(levels));
    }

    static InvalidInputException notTwoLevels(Header header, String name, List<String> levels, boolean many) {
        String found = many
                ? "many values"
                : CellWords.count(levels.size(), "value") + " (" + FeatureKinds.shown(levels) + ")";
        String remedy = levels.size() == 1 && !many
                ? "Add rows with the other outcome"
                : many
                        ? "Give --trials if it holds successes or proportions, choose another --family"
                        : "Merge or correct its values, use --family multinomial";
        return header.error("the target " + CellWords.quote(name) + " has " + found
                + ", but --family binomial needs exactly two. " + remedy + ", or name another column with --target.");
    }
}
