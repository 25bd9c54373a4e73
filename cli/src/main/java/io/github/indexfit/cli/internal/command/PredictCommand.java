package io.github.indexfit.cli.internal.command;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.cli.internal.shell.Arguments;
import io.github.indexfit.cli.internal.shell.Command;
import io.github.indexfit.cli.internal.shell.Outputs;
import io.github.indexfit.cli.internal.shell.Syntax;
import io.github.indexfit.cli.internal.shell.Terminal;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.model.FittedRange;
import io.github.indexfit.internal.model.Gradients;
import io.github.indexfit.internal.model.Intervals;
import io.github.indexfit.io.internal.output.AtomicFile;
import io.github.indexfit.io.internal.output.CsvWriter;
import io.github.indexfit.io.internal.output.TableWriter;
import io.github.indexfit.io.internal.table.Tables;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** {@code indexfit predict}. */
final class PredictCommand implements Command {

    @Override
    public void declare(Syntax syntax) {
        syntax.parameter("MODEL", DataFlags.MODEL_HELP)
                .parameter("DATA", DataFlags.DATA_HELP + " Columns are matched by name.")
                .output("FILE", "Write the CSV here. Default: standard output.")
                .option("--interval", "LEVEL", "Add lower and upper: a prediction interval, at a level such as 0.9.")
                .option("--confidence", "LEVEL", "Add meanLower and meanUpper: a confidence interval for the mean.")
                .flag("--outside", "Add outside: how far a row lies beyond the fitted range, in widths of that range.")
                .option(
                        "--unseen",
                        "empty|average",
                        "A level that was not fitted gives no prediction (default), or is an average level.")
                .flag("--gradients", "Add d_NAME for each numeric column: the slope of the prediction along it.")
                .flag("--indices", "Add the columns index1, index2, ... with each term's w.x.")
                .names("--copy", "Columns of DATA to copy in front of the prediction.");
        DataFlags.declareForModel(syntax);
        syntax.example("predict model.json new.csv")
                .example("predict model.json new.csv --copy id --interval 0.9 -o scored.csv")
                .example("predict model.json new.csv --confidence 0.95 --outside --unseen average");
    }

    @Override
    public void run(Arguments arguments, Terminal terminal) {
        Path output = "-".equals(arguments.text("-o")) ? null : arguments.path("-o");
        new Outputs(arguments.parameter(0), arguments.parameter(1)).claim(output);
        FittedModel model = terminal.model(arguments.parameter(0));
        List<String> notes = new ArrayList<>();
        if (output == null) {
            predict(model, arguments, terminal.table(), notes);
        } else {
            AtomicFile.write(output, out -> predict(model, arguments, new CsvWriter(out), notes));
        }
        terminal.notes(notes);
    }

    private static void predict(FittedModel model, Arguments arguments, TableWriter out, List<String> notes) {
        Predictions predictions = new Predictions(model, extras(model, arguments), out);
        notes.addAll(Tables.stream(
                arguments.parameter(1),
                model.schema(),
                model.fills() != null,
                model.averageRow(),
                arguments.names("--copy"),
                DataFlags.parse(arguments, model),
                predictions));
        notes.addAll(predictions.finish());
    }

    private static List<Predictions.Extra> extras(FittedModel model, Arguments arguments) {
        List<Predictions.Extra> extras = new ArrayList<>();
        List<String> outputs = model.schema().outputNames();
        IntFunction<String> suffix = o -> outputs.size() == 1 ? "" : "_" + outputs.get(o);
        for (int o = 0; arguments.has("--interval") && o < outputs.size(); o++) {
            extras.add(new Predictions.Extra(
                    List.of("lower" + suffix.apply(o), "upper" + suffix.apply(o)),
                    new Intervals(model, o).forResponse(arguments.number("--interval", 0))));
        }
        for (int o = 0; arguments.has("--confidence") && o < outputs.size(); o++) {
            extras.add(new Predictions.Extra(
                    List.of("meanLower" + suffix.apply(o), "meanUpper" + suffix.apply(o)),
                    new Intervals(model, o).forMean(arguments.number("--confidence", 0))));
        }
        if (arguments.has("--outside")) {
            FittedRange range = new FittedRange(model);
            extras.add(new Predictions.Extra(List.of("outside"), block -> new double[][] {range.outside(block)}));
        }
        for (int o = 0; arguments.has("--gradients") && o < outputs.size(); o++) {
            Gradients gradients = new Gradients(model, o);
            String ending = suffix.apply(o);
            if (gradients.columns().isEmpty()) {
                throw new InvalidInputException(
                        "--gradients: this model has no numeric column. Leave it out; the summary's effects compare the levels.");
            }
            extras.add(new Predictions.Extra(
                    gradients.columns().stream()
                            .map(name -> "d_" + name + ending)
                            .toList(),
                    gradients::of));
        }
        if (arguments.has("--indices") && !model.predictor().members().isEmpty()) {
            throw new InvalidInputException(
                    "--indices: this model is a mix of several, and has no indices of its own. Leave it out, or fit --model multi.");
        }
        for (int j = 0; arguments.has("--indices") && j < model.indices().size(); j++) {
            int term = j;
            extras.add(new Predictions.Extra(
                    List.of("index" + (j + 1)), block -> new double[][] {model.index(term, block)}));
        }
        return extras;
    }
}
