package io.github.indexfit.cli.internal.engine;

import io.github.indexfit.cli.internal.command.DataFlags;
import io.github.indexfit.cli.internal.shell.Arguments;
import io.github.indexfit.cli.internal.shell.Command;
import io.github.indexfit.cli.internal.shell.Syntax;
import io.github.indexfit.cli.internal.shell.Terminal;
import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Table;
import io.github.indexfit.internal.likelihood.Likelihood;
import io.github.indexfit.internal.likelihood.Output;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.io.internal.output.TableWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/**
 * Gives the residuals of labelled rows as R's glm defines them, for each output in turn. {@code row} counts from 1, and
 * skips dropped rows. A class is set against all the others, but the classes share one deviance residual.
 */
final class ResidualsQuery implements Command {
    private enum Type {
        RESPONSE,
        WORKING,
        PEARSON,
        DEVIANCE
    }

    @Override
    public void declare(Syntax syntax) {
        syntax.parameter("MODEL", "")
                .parameter("DATA", "Labelled rows.")
                .option("--type", "TYPE", "response, working, pearson or deviance.");
    }

    @Override
    public void run(Arguments arguments, Terminal terminal) {
        FittedModel model = terminal.model(arguments.parameter(0));
        Type type =
                Type.valueOf(Objects.requireNonNull(arguments.text("--type")).toUpperCase(Locale.ROOT));
        boolean shared = type == Type.DEVIANCE && model.likelihood().range().classes() > 2;
        TableWriter out = terminal.table().text("row");
        (shared ? List.of("deviance") : model.schema().outputNames()).forEach(out::text);
        out.endRow();
        try (Table table = DataFlags.read(arguments.parameter(1), model, arguments, terminal)) {
            for (int b = 0; b < table.store().blockCount(); b++) {
                Block block = table.store().block(b);
                double[] eta = model.linearPredictor(block);
                List<double[]> columns = shared
                        ? List.of(rootLosses(model.likelihood(), block, eta))
                        : model.likelihood().outputs().stream()
                                .map(output -> residuals(type, output, block, eta))
                                .toList();
                write(block, columns, out);
            }
        }
    }

    private static void write(Block block, List<double[]> columns, TableWriter out) {
        for (int i = 0; i < block.rows(); i++) {
            out.number((double) block.line(i));
            for (double[] column : columns) {
                out.number(column[i]);
            }
            out.endRow();
        }
    }

    private static double[] rootLosses(Likelihood likelihood, Block block, double[] eta) {
        double[] roots = new double[block.rows()];
        Arrays.setAll(roots, i -> Math.sqrt(block.weight(i) * likelihood.loss(block, i, eta, i, roots.length)));
        return roots;
    }

    private static double[] residuals(Type type, Output output, Block block, double[] eta) {
        Likelihood likelihood = output.likelihood();
        double[] y = output.labelled(block).y();
        double[] predictor = output.predictor(eta);
        double[] residuals = new double[block.rows()];
        for (int i = 0; i < residuals.length; i++) {
            double mean = likelihood.mean(predictor[i]);
            double root = Math.sqrt(block.weight(i));
            residuals[i] = switch (type) {
                case RESPONSE -> y[i] - mean;
                case WORKING -> (y[i] - mean) / likelihood.inverseLink().slope(mean);
                case PEARSON -> root * (y[i] - mean) / likelihood.spread(mean);
                case DEVIANCE -> root * likelihood.devianceResidual(y[i], predictor[i]);
            };
        }
        return residuals;
    }
}
