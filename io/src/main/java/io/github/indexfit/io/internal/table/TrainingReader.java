package io.github.indexfit.io.internal.table;

import io.github.indexfit.internal.data.BlockStore;
import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.data.Table;
import io.github.indexfit.internal.data.TableBuilder;
import io.github.indexfit.internal.likelihood.Likelihoods;
import io.github.indexfit.io.internal.cells.CellSource;
import io.github.indexfit.io.internal.cells.CellWords;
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
    private final List<String> notes;
    private final SchemaInference inference;

    TrainingReader(CellSource source, ReadOptions options) {
        this.source = source;
        this.header = source.header();
        this.options = options;
        this.roles = new Roles(header, options);
        this.notes = new ArrayList<>(roles.notes);
        this.inference = new SchemaInference(source, roles, options.family(), notes);
    }

    Table table() throws IOException {
        Table direct = source instanceof NpySource npy ? direct(npy) : null;
        if (direct != null) {
            return direct;
        }
        ColumnPositions plan = inference.plan();
        while (true) {
            try (TableBuilder builder = new TableBuilder(plan.schema())) {
                LabelledRows rows = new LabelledRows(header, plan, options, options.imputes(), REMEDY, builder);
                List<String> outcome = new ArrayList<>();
                rows.read(source, outcome);
                if (TargetCoding.isBinary(options.family())) {
                    rows.requireBothOutcomes();
                }
                ColumnPositions narrower = withoutUnusedLevels(plan, rows);
                if (narrower == null) {
                    notes.addAll(0, source.notes());
                    notes.addAll(outcome);
                    return new Table(plan.schema(), builder.build(), List.copyOf(notes), options.imputes());
                }
                plan = narrower;
            }
        }
    }

    private @Nullable Table direct(NpySource npy) {
        boolean plain = !Likelihoods.of(options.family()).range().bounded()
                && options.categorical().isEmpty()
                && Math.max(Math.max(roles.weights, roles.counts), Math.max(roles.offset, roles.group)) < 0;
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
        ColumnPositions plan = inference.plan(columns, Arrays.copyOf(positions, columns.size()), target);
        BlockStore store = NpyBlocks.read(npy, plan, options.threads());
        return store == null ? null : new Table(plan.schema(), store, List.copyOf(notes), options.imputes());
    }

    /**
     * Removes levels that occur only in dropped rows; null if there are none. Such a level would get no weight, and so
     * would be predicted as the reference level.
     */
    private @Nullable ColumnPositions withoutUnusedLevels(ColumnPositions plan, LabelledRows rows) {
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
                column = new Column(column.name(), column.kind(), List.copyOf(used));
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
