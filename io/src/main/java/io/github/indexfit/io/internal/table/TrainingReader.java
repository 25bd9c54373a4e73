package io.github.indexfit.io.internal.table;

import io.github.indexfit.internal.data.BlockStore;
import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.data.Table;
import io.github.indexfit.internal.data.TableBuilder;
import io.github.indexfit.internal.likelihood.Likelihoods;
import io.github.indexfit.io.internal.cells.CellSource;
import io.github.indexfit.io.internal.cells.CellWords;
import io.github.indexfit.io.internal.cells.GapMarks;
import io.github.indexfit.io.internal.cells.Header;
import io.github.indexfit.io.internal.npy.NpySource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a table for a fit, where no schema is known beforehand. */
final class TrainingReader {
    static final String REMEDY = ", or name the column in --categorical or --ignore";

    private final CellSource source;
    private final Header header;
    private final ReadOptions options;
    private final Roles roles;

    TrainingReader(CellSource source, ReadOptions options) {
        this.source = source;
        this.header = source.header();
        this.options = options;
        this.roles = new Roles(header, options);
    }

    Table table() throws IOException {
        Table direct = source instanceof NpySource npy ? direct(npy) : null;

        return direct != null ? direct : scanned();
    }

    /** Reads again whenever the rows show that the plan was wrong. */
    private Table scanned() throws IOException {
        List<String> notes = new ArrayList<>(roles.notes);
        SchemaInference inference = new SchemaInference(source, roles, options, notes);
        ColumnPositions plan = inference.plan();
        boolean imputes = options.imputes();
        boolean byDefault = options.get(ReadOption.MISSING) == null;
        while (true) {
            try (TableBuilder builder = new TableBuilder(plan.schema())) {
                LabelledRows rows = new LabelledRows(header, plan, options, imputes, REMEDY, builder);
                List<String> outcome = new ArrayList<>();
                rows.read(source, outcome);
                if (byDefault && rows.dropped().leavesTooFew(TableBuilder.width(plan.schema()))) {
                    notes.add(rows.dropped().whyImputed());
                    imputes = true;
                    continue;
                }
                rows.finish(outcome);
                if (Likelihoods.of(options.family(), plan.schema()).range().binary()) {
                    rows.requireBothOutcomes();
                }
                ColumnPositions narrower = withoutUnusedLevels(plan, rows, inference, notes);
                if (narrower == null) {
                    if (byDefault) {
                        rows.dropped().warn(outcome);
                    }
                    notes.addAll(0, source.notes());
                    notes.addAll(outcome);
                    return new Table(plan.schema(), builder.build(), List.copyOf(notes), imputes);
                }
                plan = narrower;
            }
        }
    }

    private @Nullable Table direct(NpySource npy) {
        boolean plain = !Likelihoods.of(options.family()).range().bounded()
                && roles.otherTargets.length == 0
                && options.categorical().isEmpty()
                && !GapMarks.of(options.gapMarks()).hasNumbers()
                && Math.max(Math.max(roles.weighing(), roles.counts), Math.max(roles.offset, roles.group)) < 0;
        if (!plain) {
            return null;
        }
        List<Column> columns = new ArrayList<>();
        int[] positions = new int[header.columns()];
        for (int column = 0; column < positions.length; column++) {
            if (roles.candidate[column]) {
                positions[columns.size()] = column;
                columns.add(Column.number(header.name(column)));
            }
        }
        Column target = Column.number(header.name(roles.target));
        List<String> notes = new ArrayList<>(roles.notes);
        ColumnPositions plan = new SchemaInference(source, roles, options, notes)
                .plan(columns, Arrays.copyOf(positions, columns.size()), target);
        BlockStore store = NpyBlocks.read(npy, plan, options.threads());
        return store == null ? null : new Table(plan.schema(), store, List.copyOf(notes), options.imputes());
    }

    /**
     * Removes levels that occur only in dropped rows; null if there are none. Such a level would get no weight, and so
     * would be predicted as the reference level.
     */
    private static @Nullable ColumnPositions withoutUnusedLevels(
            ColumnPositions plan, LabelledRows rows, SchemaInference inference, List<String> notes) {
        List<Column> columns = new ArrayList<>();
        int[] positions = new int[plan.features().length];
        boolean changed = false;
        for (int k = 0; k < positions.length; k++) {
            Column column = plan.schema().columns().get(k);
            List<String> used = rows.usedLevels(k);
            if (used.size() < column.levels().size()) {
                changed = true;
                List<String> unused = new ArrayList<>(column.levels());
                unused.removeAll(used);
                notes.add("Left out " + (used.size() < 2 ? "the column " : "some levels of ")
                        + CellWords.quote(column.name()) + ", since only dropped rows have "
                        + FeatureKinds.shown(unused) + ".");
                if (used.size() < 2) {
                    continue;
                }
                column = column.withLevels(used);
            }
            positions[columns.size()] = plan.features()[k];
            columns.add(column);
        }
        return changed
                ? inference.plan(
                        columns,
                        Arrays.copyOf(positions, columns.size()),
                        plan.schema().target())
                : null;
    }
}
