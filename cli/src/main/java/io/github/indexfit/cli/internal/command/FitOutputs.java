package io.github.indexfit.cli.internal.command;

import io.github.indexfit.IndexModel;
import io.github.indexfit.cli.internal.shell.Arguments;
import io.github.indexfit.cli.internal.shell.Syntax;
import io.github.indexfit.cli.internal.shell.Terminal;
import io.github.indexfit.cli.internal.summary.ModelText;
import io.github.indexfit.cli.internal.summary.SummaryJson;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.model.Summary;
import io.github.indexfit.io.internal.table.DroppedRows;
import java.util.ArrayList;
import java.util.List;

/** What a fit writes and prints, on one machine or on Spark. */
public final class FitOutputs {
    private FitOutputs() {}

    public static void declare(Syntax syntax) {
        syntax.output("MODEL.json", "Save the model.")
                .option("--report", "FILE.html", "Write the report.")
                .flag("--json", "Print the summary as one JSON object.");
    }

    /** The model with the reader's warnings before its own, so that they are saved and reported too. */
    public static FittedModel warned(FittedModel model, List<String> notes) {
        List<String> warnings = new ArrayList<>();
        for (String note : notes) {
            if (note.startsWith(DroppedRows.WARNING)) {
                warnings.add(note.substring(DroppedRows.WARNING.length()));
            }
        }
        Summary old = model.summary();
        warnings.addAll(old.warnings());
        Summary summary = new Summary(
                old.fitted(),
                old.heldOut(),
                old.linearHeldOut(),
                old.terms(),
                old.effects(),
                old.converged(),
                old.passes(),
                List.copyOf(warnings),
                old.starts(),
                old.path(),
                old.candidates(),
                old.inference());
        return new FittedModel(
                model.kind(),
                model.likelihood(),
                model.schema(),
                model.imputation(),
                model.predictor(),
                model.calibration(),
                summary,
                model.options());
    }

    /** The summary, as text or JSON. The times are in nanoseconds. */
    public static void print(
            IndexModel model, List<String> notes, long reading, long fitting, Arguments arguments, Terminal terminal) {
        if (arguments.has("--json")) {
            terminal.print(SummaryJson.of(model)
                    .put("seconds", SummaryJson.seconds(reading / 1e9, fitting / 1e9))
                    .put("notes", notes));
        } else {
            terminal.print(ModelText.of(model, terminal));
        }
    }
}
