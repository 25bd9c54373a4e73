package io.github.indexfit.cli.internal.engine;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.cli.internal.command.DataFlags;
import io.github.indexfit.cli.internal.shell.Arguments;
import io.github.indexfit.cli.internal.shell.Command;
import io.github.indexfit.cli.internal.shell.Syntax;
import io.github.indexfit.cli.internal.shell.Terminal;
import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Table;
import io.github.indexfit.internal.likelihood.Likelihood;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.io.internal.output.TableWriter;
import java.util.List;

/** Gives the residuals of labelled rows as R's glm defines them. {@code row} counts from 1, and skips dropped rows. */
final class ResidualsQuery implements Command {
    @Override
    public void declare(Syntax syntax) {
        syntax.parameter("MODEL", "").parameter("DATA", "Labelled rows.");
    }

    @Override
    public void run(Arguments arguments, Terminal terminal) {
        FittedModel model = terminal.model(arguments.parameter(0));
        if (model.likelihood().predictors() > 1) {
            throw new InvalidInputException(
                    "A model of several responses or classes has no such residuals. Subtract its predictions from the responses.");
        }
        TableWriter out = terminal.table();
        List.of("row", "response", "working", "pearson", "deviance").forEach(out::text);
        out.endRow();
        try (Table table = DataFlags.read(arguments.parameter(1), model, arguments, terminal)) {
            for (int b = 0; b < table.store().blockCount(); b++) {
                write(model, table.store().block(b), out);
            }
        }
    }

    private static void write(FittedModel model, Block block, TableWriter out) {
        Likelihood likelihood = model.likelihood();
        double[] eta = model.linearPredictor(block);
        for (int i = 0; i < block.rows(); i++) {
            double y = block.y()[i];
            double mean = likelihood.mean(eta[i]);
            double root = Math.sqrt(block.weight(i));
            out.number((double) block.line(i))
                    .number(y - mean)
                    .number((y - mean) / likelihood.inverseLink().slope(mean))
                    .number(root * (y - mean) / likelihood.spread(mean))
                    .number(root * likelihood.devianceResidual(y, eta[i]))
                    .endRow();
        }
    }
}
