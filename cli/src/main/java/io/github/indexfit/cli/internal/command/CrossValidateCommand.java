package io.github.indexfit.cli.internal.command;

import io.github.indexfit.cli.internal.shell.Arguments;
import io.github.indexfit.cli.internal.shell.Command;
import io.github.indexfit.cli.internal.shell.ProgressBar;
import io.github.indexfit.cli.internal.shell.Syntax;
import io.github.indexfit.cli.internal.shell.Terminal;
import io.github.indexfit.cli.internal.summary.ScoresText;
import io.github.indexfit.cli.internal.summary.SummaryJson;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.Table;
import io.github.indexfit.internal.data.Workers;
import io.github.indexfit.internal.fit.CrossValidation;
import io.github.indexfit.internal.spec.FitOptions;

/** {@code indexfit cv}. */
final class CrossValidateCommand implements Command {
    private static final int MOST_FOLDS = 1000;

    @Override
    public void declare(Syntax syntax) {
        syntax.parameter("DATA", DataFlags.DATA_HELP)
                .option("--folds", "K", "The number of folds. Default: 5.")
                .flag("--json", "Print the scores as one JSON object.");
        DataFlags.declareRoles(syntax);
        DataFlags.declareLags(syntax);
        FitFlags.declare(syntax);
        DataFlags.declareFormat(syntax);
        syntax.example("cv examples/concrete.csv --model multi")
                .example("cv visits.csv --group patient --folds 10")
                .example("cv spikes.csv --family poisson --contiguous");
    }

    @Override
    public void run(Arguments arguments, Terminal terminal) {
        FitOptions options = FitFlags.unchecked(arguments);
        CrossValidation.ofFolds(options);
        int folds = (int) arguments.whole("--folds", 5, 2, MOST_FOLDS);
        try (Table table = DataFlags.read(
                arguments.parameter(0), DataFlags.parse(arguments, options), arguments.names("--lags"), terminal)) {
            Rows rows = table.rows(Workers.of(options.threads()));
            CrossValidation.Result result;
            try (ProgressBar bar = terminal.progress()) {
                bar.report("cross-validating", 0);
                FitOptions filling = DataFlags.imputing(options, table.imputes());
                result = CrossValidation.run(rows, table.schema(), filling.withProgress(bar), folds);
            }
            if (arguments.has("--json")) {
                terminal.print(SummaryJson.of(result, options.likelihood(table.schema()))
                        .put("notes", table.notes()));
            } else {
                terminal.print(ScoresText.of(result, options.likelihood(table.schema()), terminal));
            }
        }
    }
}
