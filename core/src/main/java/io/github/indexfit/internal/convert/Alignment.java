package io.github.indexfit.internal.convert;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.data.MappedRows;
import io.github.indexfit.internal.data.RowBuffer;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.data.Table;
import io.github.indexfit.internal.data.Workers;
import io.github.indexfit.internal.feature.FeatureColumns;
import io.github.indexfit.internal.likelihood.Likelihood;
import io.github.indexfit.internal.likelihood.ResponseRange;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.spec.Names;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Presents a table's rows in the layout of a model that was fitted on another table. */
public final class Alignment {
    private Alignment() {}

    /** The rows in the model's layout. A pass over them refuses a label or a gap that the model cannot score. */
    public static Rows of(Table table, FittedModel model, Workers workers) {
        Rows rows = of(table, model.schema(), workers);
        Likelihood likelihood = model.likelihood();
        boolean unfilled = table.imputes() && model.fills() == null;
        return new MappedRows(rows, rows.count(), rows.width(), block -> checked(block, likelihood.range(), unfilled));
    }

    private static Block checked(Block block, ResponseRange range, boolean unfilled) {
        for (int i = 0; i < block.rows(); i++) {
            if (block.weight(i) == 0) {
                continue;
            }
            double y = block.y()[i];
            if (range.excludes(y)) {
                throw new InvalidInputException(
                        "Row " + block.line(i) + " has the response " + y + ", but the model needs " + range.needed());
            }
            for (int at = block.start(i); unfilled && at < block.start(i + 1); at++) {
                if (Double.isNaN(block.values()[at])) {
                    throw new InvalidInputException("Row " + block.line(i) + " has a gap, but the model was fitted "
                            + "without imputation. Read the file with withMissing(\"drop\").");
                }
            }
        }
        return block;
    }

    /** Columns and levels are matched by name. Features without names of their own are taken in order. */
    static Rows of(Table table, Schema wanted, Workers workers) {
        Schema given = table.schema();
        Rows rows = table.rows(workers);
        checkRoles(given, wanted);
        List<String> features = wanted.featureNames();
        boolean unnamed = given.columns().equals(Schema.numbered(rows.width()).columns());
        if (given.columns().equals(wanted.columns())
                || given.featureNames().equals(features) && allNumbers(given) && inSameUnits(given, wanted)
                || unnamed && rows.width() == features.size()) {
            return rows;
        }
        FeatureColumns sources = new FeatureColumns(given);
        List<String> names = sources.columnNames();
        List<Move> moves = new ArrayList<>();
        int to = 0;
        for (Column column : wanted.columns()) {
            int at = Names.find(column.name(), names, "The model needs a column that the samples lack:");
            moves.add(move(given.columns().get(at), sources.firstFeature(at), column, to));
            to += column.featureNames().size();
        }
        return new MappedRows(rows, rows.count(), to, block -> rearranged(block, moves, wanted));
    }

    private static boolean allNumbers(Schema schema) {
        return schema.columns().stream().noneMatch(column -> column.kind() == Column.Kind.CATEGORY);
    }

    private static boolean inSameUnits(Schema given, Schema wanted) {
        return given.columns().stream()
                .allMatch(column -> column.unit() == null
                        || wanted.columns().stream()
                                .allMatch(other -> !other.name().equals(column.name()) || factor(column, other) == 1));
    }

    /** What takes a duration to the model's unit; 1 for any other column. */
    private static double factor(Column given, Column wanted) {
        TimeUnit from = given.unit();
        TimeUnit to = wanted.unit();
        return from == null || to == null ? 1 : (double) from.toNanos(1) / (double) to.toNanos(1);
    }

    private static void checkRoles(Schema given, Schema wanted) {
        if (factor(given.target(), wanted.target()) != 1) {
            throw new InvalidInputException(
                    "The samples' target is a duration in another unit than the model's. Save it in the unit of the model's training data.");
        }
        if ((given.offset() == null) != (wanted.offset() == null)) {
            throw new InvalidInputException(
                    wanted.offset() == null
                            ? "The samples have offsets, but the model was fitted without. Leave them out."
                            : "The model was fitted with the offset \"" + wanted.offset()
                                    + "\", but the samples have none. Add the offsets.");
        }
        if ((given.trials() == null) != (wanted.trials() == null)) {
            throw new InvalidInputException(
                    wanted.trials() == null
                            ? "The samples have trials, but the model was fitted without. Leave them out."
                            : "The model was fitted with trials, but the samples have none. Add the trials.");
        }
        if (given.targets().size() != wanted.targets().size()
                || (!given.otherTargets().isEmpty() && !given.outputNames().equals(wanted.outputNames()))) {
            throw new InvalidInputException("The model predicts "
                    + Names.list(wanted.targets().stream().map(Column::name).toList())
                    + ". Give the samples those targets, in that order.");
        }
        List<String> levels = given.target().levels();
        if (!levels.isEmpty() && !levels.equals(wanted.target().levels())) {
            throw new InvalidInputException("The samples' target has the levels " + Names.list(levels)
                    + ", which are not the model's. Code it as the model's training data did.");
        }
    }

    private static Move move(Column given, int from, Column wanted, int to) {
        boolean categorical = wanted.kind() == Column.Kind.CATEGORY;
        if (categorical != (given.kind() == Column.Kind.CATEGORY)) {
            throw new InvalidInputException("Column \"" + wanted.name() + "\" is " + (categorical ? "" : "not ")
                    + "categorical in the model. Read the samples in the same way.");
        }
        Map<String, Integer> known = new HashMap<>();
        for (String level : wanted.levels()) {
            known.put(level, known.size());
        }
        int[] levels = new int[given.levels().size()];
        for (int l = 0; l < levels.length; l++) {
            Integer level = known.get(given.levels().get(l));
            if (level == null) {
                throw new InvalidInputException("Column \"" + wanted.name() + "\" has the level \""
                        + given.levels().get(l) + "\", which the model never saw. Remove its rows, or fit again.");
            }
            levels[l] = level;
        }
        return new Move(from, to, levels, factor(given, wanted));
    }

    private static Block rearranged(Block block, List<Move> moves, Schema wanted) {
        RowBuffer rows = RowBuffer.of(wanted, block.isSparse(), block.rows(), block.start(block.rows()));
        for (int i = 0; i < block.rows(); i++) {
            for (Move move : moves) {
                move.apply(block, i, rows);
            }
            rows.endRow();
        }
        return rows.fill(block);
    }

    /**
     * Where one column goes in the new row. {@code levels} maps given levels to wanted ones; it is empty for a number.
     */
    private record Move(int from, int to, int[] levels, double factor) implements Serializable {
        void apply(Block source, int i, RowBuffer target) {
            if (levels.length == 0) {
                target.put(to, factor * source.value(i, from));
                return;
            }
            int level = source.level(i, from, levels.length);
            if (level < 0) {
                target.put(to, Double.NaN);
            } else if (levels[level] > 0) {
                target.put(to + levels[level] - 1, 1);
            }
        }
    }
}
