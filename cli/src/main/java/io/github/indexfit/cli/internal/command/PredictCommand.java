package io.github.indexfit.cli.internal.command;

import io.github.indexfit.cli.internal.shell.Arguments;
import io.github.indexfit.cli.internal.shell.Command;
import io.github.indexfit.cli.internal.shell.Outputs;
import io.github.indexfit.cli.internal.shell.Syntax;
import io.github.indexfit.cli.internal.shell.Terminal;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.io.internal.model.ModelJson;
import io.github.indexfit.io.internal.output.AtomicFile;
import io.github.indexfit.io.internal.table.Tables;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** {@code indexfit predict}. */
final class PredictCommand implements Command {

    @Override
    public void declare(Syntax syntax) {
        syntax.parameter("MODEL", DataFlags.MODEL_HELP)
                .parameter("DATA", DataFlags.DATA_HELP + " Columns are matched by name.")
                .output("FILE", "Write the CSV here. Default: standard output.")
                .option("--interval", "LEVEL", "Add the columns lower and upper, for a level such as 0.9.")
                .flag("--indices", "Add the columns index1, index2, ... with each term's w.x.")
                .names("--copy", "Columns of DATA to copy in front of the prediction.");
        DataFlags.declareForModel(syntax);
        syntax.example("predict model.json new.csv")
                .example("predict model.json new.csv --copy id --interval 0.9 -o scored.csv");
    }

    @Override
    public void run(Arguments arguments, Terminal terminal) {
        Path output = "-".equals(arguments.text("-o")) ? null : arguments.path("-o");
        new Outputs(arguments.parameter(0), arguments.parameter(1)).claim(output);
        FittedModel model = ModelJson.read(Arguments.toPath(arguments.parameter(0)));
        List<String> notes = new ArrayList<>();
        if (output == null) {
            predict(model, arguments, terminal.out(), notes);
        } else {
            AtomicFile.write(output, out -> predict(model, arguments, out, notes));
        }
        terminal.notes(notes);
    }

    private static void predict(FittedModel model, Arguments arguments, OutputStream out, List<String> notes) {
        Double radius =
                arguments.has("--interval") ? model.calibration().radius(arguments.number("--interval", 0)) : null;
        Predictions predictions = new Predictions(model, radius, arguments.has("--indices"), out);
        notes.addAll(Tables.stream(
                arguments.parameter(1),
                model.schema(),
                model.fills() != null,
                arguments.names("--copy"),
                DataFlags.parse(arguments, model),
                predictions));
        notes.addAll(predictions.finish());
    }
}
