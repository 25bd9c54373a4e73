package io.github.indexfit.io.internal.table;

import io.github.indexfit.Family;
import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.data.TableBuilder;
import io.github.indexfit.internal.data.Trials;
import io.github.indexfit.internal.spec.ResponseRoles;
import io.github.indexfit.io.internal.cells.CellSource;
import io.github.indexfit.io.internal.cells.CellWords;
import io.github.indexfit.io.internal.cells.Cells;
import io.github.indexfit.io.internal.cells.GapMarks;
import io.github.indexfit.io.internal.cells.Header;
import io.github.indexfit.io.internal.cells.Limits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Works out a file's schema from its cells and the roles that the user gave. */
final class SchemaInference implements Predicate<ColumnProfile> {
    private final PresentRows source;
    private final Header header;
    private final Roles roles;
    private final ReadOptions options;
    private final Family family;
    private final GapMarks gaps;
    private final FeatureKinds features;
    private final List<String> notes;

    /** Whether the target, if it has trials, was seen to hold proportions. */
    private boolean proportions;

    SchemaInference(CellSource source, Roles roles, ReadOptions options, List<String> notes) {
        this.source = new PresentRows(source, roles.weighing(), roles.counts);
        this.header = source.header();
        this.roles = roles;
        this.options = options;
        this.family = options.family();
        this.gaps = GapMarks.of(options.gapMarks());
        this.features = new FeatureKinds(header, roles, options, notes);
        this.notes = notes;
    }

    /** Whether a column's profile is settled. */
    @Override
    public boolean test(ColumnProfile profile) {
        return profile.column == roles.target
                ? TargetCoding.isSettled(profile, family, roles.trials >= 0)
                : features.isSettled(profile);
    }

    /** Whether the first rows leave open what becomes of a column. */
    boolean isOpenAfter(Cells head, int column) {
        ColumnProfile profile = profile(
                column, column == roles.target ? TargetCoding.takesClasses(family) : features.keepsText(column));
        profile.add(head, header.columns());
        return column == roles.target
                ? !test(profile)
                : roles.candidate[column] && (!test(profile) || features.needsText(profile));
    }

    ColumnPositions plan() throws IOException {
        List<ColumnProfile> profiles = new ArrayList<>();
        for (int column = 0; column < header.columns(); column++) {
            if (roles.candidate[column]) {
                profiles.add(profile(column, features.keepsText(column)));
            }
        }
        ColumnProfile target = profile(roles.target, TargetCoding.takesClasses(family));
        profiles.add(target);
        if (profile(profiles) == 0) {
            throw source.noRows();
        }
        profiles.remove(profiles.size() - 1);
        profileAsText(profiles);
        List<Column> columns = new ArrayList<>();
        int[] positions = new int[profiles.size()];
        for (ColumnProfile profile : profiles) {
            Column column = features.column(profile);
            if (column != null) {
                positions[columns.size()] = profile.column;
                columns.add(column);
            }
        }
        if (roles.otherTargets.length > 0) {
            ResponseRoles.checkSeveral(family);
        }
        Column labels = TargetCoding.column(header, target, family, roles.trials >= 0, notes);
        proportions = TargetCoding.holdsProportions(target);
        if (roles.categorical[roles.target] && !TargetCoding.isBinary(family) && !TargetCoding.takesClasses(family)) {
            throw header.error(
                    "--categorical names the target. For a yes/no outcome use --family binomial instead, and for more classes --family multinomial.");
        }
        return plan(columns, Arrays.copyOf(positions, columns.size()), labels);
    }

    /** The plan with these feature columns, once they are seen to be usable. */
    ColumnPositions plan(List<Column> columns, int[] positions, Column target) {
        if (columns.isEmpty()) {
            throw header.error(
                    "no column is left to be a feature beside the target " + CellWords.quote(target.name()) + ". "
                            + (header.columns() == 1
                                    ? "Only one column was found: check --delimiter."
                                    : (String.join(" ", notes) + " Choose some with --features.").strip()));
        }
        List<Column> described = new ArrayList<>();
        for (int k = 0; k < positions.length; k++) {
            described.add(described(columns.get(k), positions[k]));
        }
        Schema schema = new Schema(
                List.copyOf(described),
                described(target, roles.target),
                name(roles.weights),
                name(roles.offset),
                name(roles.group),
                name(roles.counts),
                roles.trials < 0 ? null : new Trials(header.name(roles.trials), proportions),
                Arrays.stream(roles.otherTargets)
                        .mapToObj(other -> described(Column.number(header.name(other)), other))
                        .toList());
        ResponseRoles.check(schema, family);
        int width = TableBuilder.width(schema);
        if (width > Limits.FEATURES) {
            throw header.error("its columns and their levels make " + width + " features, and the limit is "
                    + Limits.FEATURES + ". Leave out some categorical columns with --ignore.");
        }
        ColumnPositions plan = new ColumnPositions(
                schema,
                positions,
                roles.target,
                roles.weighing(),
                roles.offset,
                roles.group,
                roles.counts,
                roles.otherTargets);
        Roles.checkDistinct(header, plan.wanted(header.columns()));
        checkFeatureNames(columns);
        return plan;
    }

    /** With what a saved model needs to read the column in the same way again. */
    private Column described(Column column, int position) {
        return column.withUnit(header.types().get(position).unit()).withGapMarks(options.gapMarks());
    }

    /** A column named colour=red would clash with that level of a column named colour. */
    private void checkFeatureNames(List<Column> columns) {
        Set<String> seen = new HashSet<>();
        for (Column column : columns) {
            for (String name : column.featureNames()) {
                if (!seen.add(name)) {
                    throw header.error("two features would be named " + CellWords.quote(name) + ". Rename a column.");
                }
            }
        }
    }

    private void profileAsText(List<ColumnProfile> profiles) throws IOException {
        List<ColumnProfile> again = new ArrayList<>();
        for (int k = 0; k < profiles.size(); k++) {
            if (features.needsText(profiles.get(k))) {
                profiles.set(k, profile(profiles.get(k).column, true));
                again.add(profiles.get(k));
            }
        }
        if (!again.isEmpty()) {
            profile(again);
        }
    }

    private long profile(List<ColumnProfile> profiles) throws IOException {
        boolean[] wanted = new boolean[header.columns()];
        for (ColumnProfile profile : profiles) {
            wanted[profile.column] = true;
        }
        ColumnProfiler profiler = new ColumnProfiler(header, profiles, this);
        source.scan(wanted, profiler);
        return profiler.rows();
    }

    private ColumnProfile profile(int column, boolean asText) {
        return new ColumnProfile(
                column, header.decimals().get(column), gaps.in(header.types().get(column)), asText);
    }

    private @Nullable String name(int column) {
        return column < 0 ? null : header.name(column);
    }
}
