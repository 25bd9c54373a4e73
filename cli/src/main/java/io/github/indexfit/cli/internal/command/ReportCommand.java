package io.github.indexfit.cli.internal.command;

import io.github.indexfit.cli.internal.shell.Arguments;
import io.github.indexfit.cli.internal.shell.Command;
import io.github.indexfit.cli.internal.shell.Outputs;
import io.github.indexfit.cli.internal.shell.ProgressBar;
import io.github.indexfit.cli.internal.shell.Syntax;
import io.github.indexfit.cli.internal.shell.Terminal;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.Table;
import io.github.indexfit.internal.data.Workers;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.io.internal.output.AtomicFile;
import io.github.indexfit.io.internal.table.ReadOptions;
import io.github.indexfit.report.internal.ReportPage;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** {@code indexfit report}. */
final class ReportCommand implements Command {

    @Override
    public void declare(Syntax syntax) {
        syntax.parameter("MODEL", DataFlags.MODEL_HELP)
                .parameter("DATA", DataFlags.DATA_HELP)
                .output("FILE.html", "Where to write the page, which needs no other file.");
        DataFlags.declareForScoring(syntax);
        syntax.example("report model.json examples/concrete.csv -o report.html");
    }

    @Override
    public void run(Arguments arguments, Terminal terminal) {
        String source = arguments.parameter(1);
        Path output = arguments.requiredOutput();
        new Outputs(arguments.parameter(0), source).claim(output);
        FittedModel model = terminal.model(arguments.parameter(0));
        ReadOptions reading = DataFlags.parse(arguments, model);
        try (Table table = DataFlags.read(source, model, reading, terminal)) {
            AtomicFile.write(output, page(model, table.rows(Workers.of(reading.threads())), source, terminal));
        }
    }

    /** The title has the data's file name but not its folder, since the page may be sent to others. */
    static byte[] page(FittedModel model, Rows rows, String source, Terminal terminal) {
        String title = model.schema().target().name()
                + (source.equals("-") ? "" : " in " + Arguments.toPath(source).getFileName());
        try (ProgressBar bar = terminal.progress()) {
            bar.report("drawing the report", 1);
            return ReportPage.render(model, rows, title).getBytes(StandardCharsets.UTF_8);
        }
    }
}
