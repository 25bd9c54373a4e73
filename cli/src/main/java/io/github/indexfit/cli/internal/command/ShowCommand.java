package io.github.indexfit.cli.internal.command;

import io.github.indexfit.IndexModel;
import io.github.indexfit.InvalidInputException;
import io.github.indexfit.cli.internal.shell.Arguments;
import io.github.indexfit.cli.internal.shell.Command;
import io.github.indexfit.cli.internal.shell.Syntax;
import io.github.indexfit.cli.internal.shell.Terminal;
import io.github.indexfit.cli.internal.summary.ModelText;
import io.github.indexfit.cli.internal.summary.SummaryJson;
import io.github.indexfit.internal.bridge.Bridge;
import io.github.indexfit.internal.model.Contrasts;
import io.github.indexfit.internal.model.Inference;
import io.github.indexfit.internal.spec.Names;
import io.github.indexfit.io.internal.output.TableWriter;
import java.util.Arrays;
import java.util.List;

/** {@code indexfit show}. */
final class ShowCommand implements Command {

    @Override
    public void declare(Syntax syntax) {
        syntax.parameter("MODEL", DataFlags.MODEL_HELP)
                .flag("--json", "Print the summary as one JSON object, with every weight.")
                .option(
                        "--covariance",
                        "effects|coefficients",
                        "Print that covariance matrix as CSV, in place of the summary.")
                .example("show model.json")
                .example("show model.json --covariance coefficients");
    }

    @Override
    public void run(Arguments arguments, Terminal terminal) {
        IndexModel model = Bridge.wrap(terminal.model(arguments.parameter(0)));
        String covariance = arguments.text("--covariance");
        if (covariance != null && arguments.has("--json")) {
            throw new InvalidInputException("--covariance prints CSV, and --json the summary. Leave one of them out.");
        }
        if (covariance != null) {
            printCovariance(Bridge.unwrap(model).summary().inference(), covariance, terminal.table());
        } else if (arguments.has("--json")) {
            terminal.print(SummaryJson.of(model).put("seconds", SummaryJson.seconds(Double.NaN, Double.NaN)));
        } else {
            terminal.print(ModelText.of(model, terminal));
        }
    }

    private static void printCovariance(Inference inference, String kind, TableWriter csv) {
        boolean effects = Names.find(kind, List.of("effects", "coefficients"), "--covariance cannot be") == 0;
        Contrasts contrasts = effects ? inference.effects() : inference.coefficients();
        if (contrasts.covariance().size() == 0) {
            throw new InvalidInputException("--covariance: this model has no " + kind + " with standard errors. "
                    + (effects || inference.parameters() == null
                            ? "Read its warnings, or fit it again with the default method."
                            : "Only straight terms have coefficients: fit with --link z or --linear."));
        }
        csv.text("name");
        contrasts.list().forEach(contrast -> csv.text(contrast.change().name()));
        csv.endRow();
        double[][] matrix = contrasts.covariance().matrix();
        for (int row = 0; row < matrix.length; row++) {
            csv.text(contrasts.list().get(row).change().name());
            Arrays.stream(matrix[row]).forEach(csv::number);
            csv.endRow();
        }
        csv.flush();
    }
}
