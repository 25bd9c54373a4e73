package io.github.indexfit.cli.internal.command;

import io.github.indexfit.IndexModel;
import io.github.indexfit.cli.internal.shell.Arguments;
import io.github.indexfit.cli.internal.shell.Syntax;
import io.github.indexfit.cli.internal.shell.Terminal;
import io.github.indexfit.cli.internal.summary.ModelText;
import io.github.indexfit.cli.internal.summary.SummaryJson;
import java.util.List;

/** What a fit writes and prints, on one machine or on Spark. */
public final class FitOutputs {
    private FitOutputs() {}

    public static void declare(Syntax syntax) {
        syntax.output("MODEL.json", "Save the model.")
                .option("--report", "FILE.html", "Write the report.")
                .flag("--json", "Print the summary as one JSON object.");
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
