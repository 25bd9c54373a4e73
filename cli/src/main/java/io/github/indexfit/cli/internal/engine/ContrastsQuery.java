package io.github.indexfit.cli.internal.engine;

import io.github.indexfit.cli.internal.shell.Arguments;
import io.github.indexfit.cli.internal.shell.Command;
import io.github.indexfit.cli.internal.shell.Syntax;
import io.github.indexfit.cli.internal.shell.Terminal;
import io.github.indexfit.internal.model.Contrast;
import io.github.indexfit.internal.model.Inference;
import io.github.indexfit.internal.model.Levels;
import io.github.indexfit.io.internal.output.TableWriter;
import java.util.List;
import java.util.Objects;

/** Gives a model's effects or coefficients, with their intervals at any level. */
final class ContrastsQuery implements Command {
    @Override
    public void declare(Syntax syntax) {
        syntax.parameter("MODEL", "")
                .flag("--coefficients", "In place of the effects.")
                .option("--level", "LEVEL", "Default: 0.95.");
    }

    @Override
    public void run(Arguments arguments, Terminal terminal) {
        Inference inference = terminal.model(arguments.parameter(0)).summary().inference();
        double level = arguments.number("--level", 0.95);
        Levels.check(level);
        TableWriter out = terminal.table();
        List.of("name", "response", "estimate", "standardError", "statistic", "pValue", "lower", "upper")
                .forEach(out::text);
        out.endRow();
        for (Contrast contrast :
                (arguments.has("--coefficients") ? inference.coefficients() : inference.effects()).list()) {
            double margin = contrast.margin(level);
            out.text(contrast.change().name())
                    .text(Objects.requireNonNullElse(contrast.change().response(), ""))
                    .number(contrast.estimate())
                    .number(contrast.standardError())
                    .number(contrast.estimate() / contrast.standardError())
                    .number(contrast.pValue())
                    .number(contrast.estimate() - margin)
                    .number(contrast.estimate() + margin)
                    .endRow();
        }
    }
}
