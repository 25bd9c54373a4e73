package io.github.indexfit.cli.internal.command;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.likelihood.Output;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.model.FittedRange;
import io.github.indexfit.internal.model.TermSummary;
import io.github.indexfit.io.internal.cells.CellWords;
import io.github.indexfit.io.internal.output.TableWriter;
import io.github.indexfit.io.internal.table.Batch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** Writes a line of CSV for each row that streams by, and counts the rows that deserve a note. */
final class Predictions implements Consumer<Batch> {
    private final FittedModel model;
    private final List<Extra> extras;
    private final List<String> names;
    private final TableWriter csv;
    private final FittedRange range;
    private final Tally outside = new Tally();
    private final Tally undefined = new Tally();
    private boolean started;
    private long rows;

    /** Columns that follow the prediction, and a function that gives each one's values for a block with its gaps unfilled. */
    record Extra(List<String> names, Function<Block, double[][]> values) {}

    Predictions(FittedModel model, List<Extra> extras, TableWriter csv) {
        this.model = model;
        this.extras = extras;
        names = model.schema().outputNames();
        this.csv = csv;
        range = new FittedRange(model);
    }

    @Override
    public void accept(Batch batch) {
        if (!started) {
            writeHeader(batch.copiedNames());
            started = true;
        }
        Block block = model.filled(batch.block());
        List<double[]> outputs = model.predictOutputs(block);
        List<double[]> columns = new ArrayList<>(outputs);
        for (Extra extra : extras) {
            Collections.addAll(columns, extra.values().apply(batch.block()));
        }
        boolean[] extrapolated = new boolean[block.rows()];
        for (int j = 0; j < model.indices().size(); j++) {
            if (!model.indices().get(j).curve().isLinear()) {
                markOutside(model.index(j, block), model.summary().terms().get(j), extrapolated);
            }
        }
        double[] beyond = model.predictor().isPlain() ? new double[block.rows()] : range.outside(batch.block());
        double[][] values = columns.toArray(double[][]::new);
        boolean classes = predictsClass();
        for (int i = 0; i < block.rows(); i++) {
            boolean scorable = batch.scorable()[i];
            boolean defined = isDefined(values, outputs.size(), i);
            undefined.add(scorable && !defined, block, i);
            outside.add(scorable && (extrapolated[i] || beyond[i] > 0), block, i);
            for (String cell : batch.copied()[i]) {
                csv.text(cell);
            }
            if (classes) {
                csv.text(scorable && defined ? names.get(Output.likeliest(outputs, i)) : "");
            }
            for (int c = 0; c < values.length; c++) {
                csv.number(scorable && (defined || c >= outputs.size()) ? values[c][i] : Double.NaN);
            }
            csv.endRow();
        }
        rows += block.rows();
    }

    private boolean predictsClass() {
        return model.likelihood().range().classes() > 2;
    }

    private static boolean isDefined(double[][] columns, int outputs, int i) {
        for (int o = 0; o < outputs; o++) {
            if (!Double.isFinite(columns[o][i])) {
                return false;
            }
        }
        return true;
    }

    /** Writes what is pending, and returns the notes. */
    List<String> finish() {
        csv.flush();
        List<String> notes = new ArrayList<>();
        if (outside.count > 0) {
            notes.add((model.predictor().isPlain() ? "An index" : "A column or an index")
                    + " lies outside its fitted range in " + outside.describe(rows)
                    + ". The model extrapolates there, so trust those predictions less.");
        }
        if (undefined.count > 0) {
            notes.add("The link is undefined or overflows in " + undefined.describe(rows)
                    + ". Those predictions are empty.");
        }
        return notes;
    }

    private void writeHeader(List<String> copied) {
        List<String> computed =
                new ArrayList<>(model.schema().otherTargets().isEmpty() ? List.of("prediction") : List.of());
        if (names.size() > 1) {
            names.forEach(name -> computed.add((predictsClass() ? "p_" : "prediction_") + name));
        }
        for (Extra extra : extras) {
            computed.addAll(extra.names());
        }
        for (String name : copied) {
            if (computed.contains(name)) {
                throw new InvalidInputException("--copy: the output has its own column \"" + name
                        + "\". Rename that column in the data, or leave it out.");
            }
            csv.text(name);
        }
        computed.forEach(csv::text);
        csv.endRow();
    }

    private static void markOutside(double[] z, TermSummary range, boolean[] marks) {
        for (int i = 0; i < marks.length; i++) {
            marks[i] |= range.isOutside(z[i]);
        }
    }

    private static final class Tally {
        private long count;
        private long firstLine;

        void add(boolean counts, Block block, int row) {
            if (counts && count++ == 0) {
                firstLine = block.line(row);
            }
        }

        String describe(long rows) {
            return count + " of " + CellWords.count(rows, "row") + ", first at line " + firstLine;
        }
    }
}
