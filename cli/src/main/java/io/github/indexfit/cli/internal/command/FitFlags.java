package io.github.indexfit.cli.internal.command;

import io.github.indexfit.cli.internal.shell.Arguments;
import io.github.indexfit.cli.internal.shell.Syntax;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.Option;
import io.github.indexfit.io.internal.table.MaskFiles;
import io.github.indexfit.io.internal.table.ReadOption;
import io.github.indexfit.io.internal.table.ReadOptions;
import java.nio.file.Path;

/** The flags that choose an estimator. A flag whose name is the key of an {@link Option} sets that option. */
public final class FitFlags {
    private FitFlags() {}

    public static void declare(Syntax syntax) {
        syntax.option("--model", "KIND", "single (default), multi for several indices, or network.")
                .option(
                        "--link",
                        "LINK",
                        "learn (default), monotone, a name such as relu (a network's default), abs, square, sigmoid "
                                + "or he3, or an expression in z such as 'z^3-3*z'.")
                .option("--family", "NAME", "gaussian (default), binomial for yes/no, or poisson for counts.")
                .option("--terms", "N|auto", "The number of indices or neurons. Default: auto.")
                .option("--method", "auto|paper", "paper runs the published algorithm alone. Default: auto.")
                .flag("--sparse", "Select features.")
                .flag("--robust", "Discount outlying responses, and rows with outlying features.")
                .option("--mask", "FILE", "Network: a CSV of 0s and 1s with a row for each neuron, and no header.")
                .option("--keep", "N|all|auto", "Network: how many weights survive pruning. Default: auto.")
                .option("--seed", "N", "One seed gives one model. Default: 0.");
    }

    public static FitOptions parse(Arguments arguments) {
        ReadOptions gaps = ReadOptions.defaults().with(ReadOption.MISSING, arguments.text("--missing"));
        FitOptions options =
                FitOptions.defaults().withLinear(arguments.names("--linear")).withImputation(gaps.imputes());
        for (Option option : Option.values()) {
            String value = arguments.text("--" + option.key());
            if (value != null) {
                options = options.with(option, value);
            }
        }
        Path mask = arguments.path("--mask");
        return (mask == null ? options : options.withMask(MaskFiles.read(mask))).checked();
    }
}
