package io.github.indexfit.cli.internal.command;

import io.github.indexfit.IndexModel;
import io.github.indexfit.cli.internal.shell.Arguments;
import io.github.indexfit.cli.internal.shell.Command;
import io.github.indexfit.cli.internal.shell.Syntax;
import io.github.indexfit.cli.internal.shell.Terminal;
import io.github.indexfit.cli.internal.summary.ModelText;
import io.github.indexfit.cli.internal.summary.SummaryJson;
import io.github.indexfit.io.ModelFiles;

/** {@code indexfit show}. */
final class ShowCommand implements Command {

    @Override
    public void declare(Syntax syntax) {
        syntax.parameter("MODEL", DataFlags.MODEL_HELP)
                .flag("--json", "Print the summary as one JSON object, with every weight.")
                .example("show model.json");
    }

    @Override
    public void run(Arguments arguments, Terminal terminal) {
        IndexModel model = ModelFiles.read(Arguments.toPath(arguments.parameter(0)));
        if (arguments.has("--json")) {
            terminal.print(SummaryJson.of(model).put("seconds", SummaryJson.seconds(Double.NaN, Double.NaN)));
        } else {
            terminal.print(ModelText.of(model, terminal));
        }
    }
}
