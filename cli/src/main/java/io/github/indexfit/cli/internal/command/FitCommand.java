package io.github.indexfit.cli.internal.command;

import io.github.indexfit.cli.internal.shell.Arguments;
import io.github.indexfit.cli.internal.shell.Command;
import io.github.indexfit.cli.internal.shell.Outputs;
import io.github.indexfit.cli.internal.shell.ProgressBar;
import io.github.indexfit.cli.internal.shell.Syntax;
import io.github.indexfit.cli.internal.shell.Terminal;
import io.github.indexfit.internal.bridge.Bridge;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.Table;
import io.github.indexfit.internal.data.Workers;
import io.github.indexfit.internal.fit.Estimators;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.io.internal.model.ModelJson;
import io.github.indexfit.io.internal.output.AtomicFile;
import io.github.indexfit.io.internal.table.ReadOptions;
import java.nio.file.Path;

/** {@code indexfit fit}. */
final class FitCommand implements Command {

    @Override
    public void declare(Syntax syntax) {
        syntax.parameter("DATA", DataFlags.DATA_HELP);
        FitOutputs.declare(syntax);
        DataFlags.declareRoles(syntax);
        DataFlags.declareLags(syntax);
        FitFlags.declare(syntax);
        syntax.option("--trace", "FILE.csv", "Paper: write the loss and the weights after every step.");
        DataFlags.declareFormat(syntax);
        syntax.example("fit examples/concrete.csv -o model.json --report report.html")
                .example("fit runs.xlsx --target drag --ignore run --model multi")
                .example("fit spikes.csv --family poisson --offset log_seconds --sparse")
                .example("fit wide.npy --model network --keep 40 --json");
    }

    @Override
    public void run(Arguments arguments, Terminal terminal) {
        String source = arguments.parameter(0);
        Path modelFile = arguments.path("-o");
        Path reportFile = arguments.path("--report");
        Path traceFile = arguments.path("--trace");
        new Outputs(source, arguments.text("--mask"), arguments.text("--start"))
                .claim(modelFile)
                .claim(reportFile)
                .claim(traceFile);
        FitOptions options = FitFlags.parse(arguments);
        if (traceFile != null) {
            // A trace that does not apply is refused before the table is read.
            options.withTrace((stage, step, loss, weights) -> {}).checked();
        }
        ReadOptions reading = DataFlags.parse(arguments, options);

        long started = System.nanoTime();
        try (Table table = DataFlags.read(source, reading, arguments.names("--lags"), terminal)) {
            long read = System.nanoTime();
            Rows rows = table.rows(Workers.of(options.threads()));
            FittedModel model;
            try (ProgressBar bar = terminal.progress()) {
                bar.report("fitting", 0);
                FitOptions filling = DataFlags.imputing(options, table.imputes());
                model = FitOutputs.warned(
                        TraceFile.around(
                                traceFile,
                                table.schema(),
                                filling.withProgress(bar),
                                traced -> Estimators.fit(rows, table.schema(), traced)),
                        table.notes());
            }
            long fitted = System.nanoTime();

            // The page is made before any file is replaced, and files are written before a closed pipe can end the run.
            byte[] page = reportFile == null ? new byte[0] : ReportCommand.page(model, rows, source, terminal);
            if (modelFile != null) {
                ModelJson.write(model, modelFile);
            }
            if (reportFile != null) {
                AtomicFile.write(reportFile, page);
            }
            FitOutputs.print(Bridge.wrap(model), table.notes(), read - started, fitted - read, arguments, terminal);
        }
    }
}
