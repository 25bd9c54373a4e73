package io.github.indexfit.cli.internal.command;

import io.github.indexfit.cli.internal.shell.Arguments;
import io.github.indexfit.cli.internal.shell.Command;
import io.github.indexfit.cli.internal.shell.Syntax;
import io.github.indexfit.cli.internal.shell.Terminal;
import io.github.indexfit.cli.internal.summary.OutputsText;
import io.github.indexfit.cli.internal.summary.ScoresText;
import io.github.indexfit.cli.internal.summary.SummaryJson;
import io.github.indexfit.internal.data.Table;
import io.github.indexfit.internal.data.Workers;
import io.github.indexfit.internal.fit.Scoring;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.model.Scores;
import io.github.indexfit.io.internal.model.ModelJson;
import io.github.indexfit.io.internal.table.ReadOptions;
import java.nio.file.Path;

/** {@code indexfit evaluate}. */
final class EvaluateCommand implements Command {

    @Override
    public void declare(Syntax syntax) {
        syntax.parameter("MODEL", DataFlags.MODEL_HELP)
                .parameter("DATA", DataFlags.DATA_HELP)
                .option("--truth", "FILE", "Compare with a planted model, such as the one that simulate wrote.")
                .flag("--json", "Print the scores as one JSON object.");
        DataFlags.declareForScoring(syntax);
        syntax.example("evaluate model.json test.csv").example("evaluate model.json data.csv --truth data.truth.json");
    }

    @Override
    public void run(Arguments arguments, Terminal terminal) {
        FittedModel model = terminal.model(arguments.parameter(0));
        Path truth = arguments.path("--truth");
        if (truth != null) {
            TruthComparison.run(model, ModelJson.read(truth), arguments, terminal);
            return;
        }
        ReadOptions reading = DataFlags.parse(arguments, model);
        try (Table table = DataFlags.read(arguments.parameter(1), model, reading, terminal)) {
            Scores scores = Scoring.of(model, table.rows(Workers.of(reading.threads())));
            if (arguments.has("--json")) {
                terminal.print(SummaryJson.scores(scores, model.likelihood()).put("notes", table.notes()));
            } else {
                terminal.print(new ScoresText(model.likelihood())
                        .add("these rows", scores)
                        .add("rows of the fit", model.summary().fitted())
                        .lines());
                terminal.print(OutputsText.of(scores, model.schema().outputNames(), "on these rows", terminal));
            }
        }
    }
}
