package io.github.indexfit.cli.internal.command;

import io.github.indexfit.cli.internal.shell.Arguments;
import io.github.indexfit.cli.internal.shell.Command;
import io.github.indexfit.cli.internal.shell.Outputs;
import io.github.indexfit.cli.internal.shell.ProgressBar;
import io.github.indexfit.cli.internal.shell.Syntax;
import io.github.indexfit.cli.internal.shell.Terminal;
import io.github.indexfit.cli.internal.summary.PhaseSummary;
import io.github.indexfit.internal.data.NumberArray;
import io.github.indexfit.internal.data.Workers;
import io.github.indexfit.internal.phase.PhaseOperator;
import io.github.indexfit.internal.phase.SignalEstimate;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.Option;
import io.github.indexfit.io.internal.npy.NpyArrays;
import io.github.indexfit.io.internal.output.AtomicFile;
import io.github.indexfit.io.internal.output.NpyWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** {@code indexfit phase}. */
final class PhaseCommand implements Command {
    @Override
    public void declare(Syntax syntax) {
        syntax.parameter("OPERATOR", "A .npy file of a real or complex n x d matrix A.")
                .parameter("MAGNITUDES", "A .npy file of the n values |A x|, or of n x m for m signals.")
                .output("SIGNAL.npy", "Where to write x: d values, or d x m.")
                .flag("--masks", "OPERATOR holds L masks of the signal's shape, and MAGNITUDES is |DFT(mask * x)|.")
                .flag("--squared", "MAGNITUDES holds intensities, |A x|^2.")
                .option("--seed", "N", "The seed of the starting guesses. Default: 0.")
                .option("--threads", "N", "Default: one for each core.")
                .flag("--json", "Print the summary as one JSON object.")
                .example("phase operator.npy magnitudes.npy -o signal.npy")
                .example("phase masks.npy intensities.npy --masks --squared -o image.npy");
    }

    @Override
    public void run(Arguments arguments, Terminal terminal) {
        Path output = arguments.requiredOutput();
        new Outputs(arguments.parameter(0), arguments.parameter(1)).claim(output);
        long seed = arguments.whole("--seed", 0, Long.MIN_VALUE, Long.MAX_VALUE);
        String threads = Objects.requireNonNullElse(arguments.text("--threads"), "all");
        Workers workers =
                Workers.of(FitOptions.defaults().with(Option.THREADS, threads).threads());
        PhaseOperator operator = new PhaseOperator(
                NpyArrays.read(Arguments.toPath(arguments.parameter(0))), arguments.has("--masks"), workers);
        NumberArray magnitudes = NpyArrays.read(Arguments.toPath(arguments.parameter(1)));
        List<SignalEstimate> estimates;
        try (ProgressBar bar = terminal.progress()) {
            estimates = operator.recover(magnitudes, arguments.has("--squared"), seed, bar);
        }
        AtomicFile.write(output, out -> NpyWriter.write(operator.signals(estimates, magnitudes), out));
        if (arguments.has("--json")) {
            terminal.print(PhaseSummary.json(operator, estimates));
        } else {
            terminal.print(PhaseSummary.text(operator, estimates));
        }
    }
}
