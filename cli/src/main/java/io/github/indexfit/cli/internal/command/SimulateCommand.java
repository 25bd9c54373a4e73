package io.github.indexfit.cli.internal.command;

import io.github.indexfit.cli.internal.shell.Arguments;
import io.github.indexfit.cli.internal.shell.Command;
import io.github.indexfit.cli.internal.shell.Outputs;
import io.github.indexfit.cli.internal.shell.ProgressBar;
import io.github.indexfit.cli.internal.shell.Syntax;
import io.github.indexfit.cli.internal.shell.Terminal;
import io.github.indexfit.internal.data.BlockStore;
import io.github.indexfit.internal.data.LocalRows;
import io.github.indexfit.internal.data.Workers;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.spec.ModelKind;
import io.github.indexfit.internal.spec.Names;
import io.github.indexfit.io.internal.cells.CellWords;
import io.github.indexfit.io.internal.model.ModelJson;
import io.github.indexfit.io.internal.output.AtomicFile;
import io.github.indexfit.lab.internal.simulate.Choices;
import io.github.indexfit.lab.internal.simulate.Design;
import io.github.indexfit.lab.internal.simulate.FamilyLabels;
import io.github.indexfit.lab.internal.simulate.Noise;
import io.github.indexfit.lab.internal.simulate.Scenario;
import io.github.indexfit.lab.internal.simulate.Simulation;
import io.github.indexfit.lab.internal.simulate.StandardLink;
import io.github.indexfit.lab.internal.simulate.TruthModel;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/** {@code indexfit simulate}. */
final class SimulateCommand implements Command {
    private static final int MOST_FEATURES = 1_000_000;
    private static final int MOST_TERMS = 1024;
    private static final long MOST_ROWS = 1_000_000_000_000L;
    private static final int USUAL_TERMS = 3;
    private static final int USUAL_NEURON_INPUTS = 5;

    @Override
    public void declare(Syntax syntax) {
        syntax.output("FILE", "The table to write: .csv, .csv.gz or .npy, with the label last.")
                .option("--truth", "FILE", "The planted model. Default: NAME.truth.json beside the table.")
                .option("--rows", "N", "Default: 1000.")
                .option("--features", "D", "Default: 20.")
                .option("--model", "KIND", "single (default), multi or network.")
                .option("--link", "EXPR", "A name, or an expression in z. Default: relu.")
                .option("--terms", "N", "The indices or neurons. Default: 3 for multi and network.")
                .option("--inputs", "R", "The features that each term uses. Default: all, or 5 for a network.")
                .flag("--biases", "Give a network biases, signed output weights and an intercept.")
                .option("--design", "KIND", "The features: gaussian (default), correlated or skewed.")
                .option("--noise", "KIND", String.join(", ", Choices.words(Noise.values())) + ". Default: gaussian.")
                .option("--noise-size", "S", "Against the clean label's standard deviation. Default: 0.1 if gaussian.")
                .option("--seed", "N", "Default: 0.");
        SimulatedResponse.declare(syntax);
        syntax.example("simulate -o data.csv --link he3 --features 32 --rows 5000")
                .example("simulate -o attack.npy --link he4 --noise trace --noise-size 0.8 --rows 100000")
                .example("simulate -o claims.csv --family tweedie --link tanh --dispersion 2")
                .example("simulate -o net.csv --model network --terms 5 --inputs 6 --features 300");
    }

    @Override
    public void run(Arguments arguments, Terminal terminal) {
        Path data = arguments.requiredOutput();
        SimulatedFile format = SimulatedFile.of(data);
        Path named = arguments.path("--truth");
        Path truthFile = named == null ? format.truthBeside(data) : named;
        new Outputs().claim(data).claim(truthFile);
        Scenario scenario = scenario(arguments);
        long seed = arguments.whole("--seed", 0, Long.MIN_VALUE, Long.MAX_VALUE);
        Simulation simulation = scenario.plant(seed);
        SimulatedResponse response =
                SimulatedResponse.parse(arguments, scenario.features(), format.target(scenario.features()));
        format.check(response.schema());
        FamilyLabels labels =
                FamilyLabels.of(simulation, response.likelihood(), response.dispersion(), response.trials(), seed);
        BlockStore noisy = simulation.streamed(arguments.whole("--rows", 1000, 1, MOST_ROWS));
        BlockStore rows = response.takesNoise() ? noisy : labels.on(noisy);
        try (ProgressBar bar = terminal.progress()) {
            bar.report("scoring the truth", 0);
            // This pass draws every row, so a link that overflows is refused before either file is touched.
            FittedModel truth = TruthModel.of(
                    labels.truth(),
                    simulation.scenario().kind(),
                    new LocalRows(rows, Workers.of(0)),
                    response.schema(),
                    response.likelihood(),
                    origin(scenario, response, seed));
            AtomicFile.write(data, out -> format.write(rows, response.schema(), out, bar));
            ModelJson.write(truth, truthFile);
        }
        terminal.note(
                "Wrote " + CellWords.count(rows.rowCount(), "row") + " of " + CellWords.count(rows.width(), "feature")
                        + " to " + data + ", and the planted model to " + truthFile + ".");
    }

    private static Scenario scenario(Arguments arguments) {
        ModelKind kind = choice(arguments, "--model", ModelKind.values());
        Noise noise = choice(arguments, "--noise", Noise.values());
        int features = (int) arguments.whole("--features", 20, 1, MOST_FEATURES);
        int inputs = kind == ModelKind.NETWORK ? Math.min(features, USUAL_NEURON_INPUTS) : features;
        return new Scenario(
                kind,
                StandardLink.of(Objects.requireNonNullElse(arguments.text("--link"), "relu")),
                choice(arguments, "--design", Design.values()),
                features,
                (int) arguments.whole("--terms", kind == ModelKind.SINGLE ? 1 : USUAL_TERMS, 1, MOST_TERMS),
                (int) arguments.whole("--inputs", inputs, 1, MOST_FEATURES),
                arguments.has("--biases"),
                noise,
                arguments.number("--noise-size", noise.usualSize()));
    }

    /** The first of the choices is the default. */
    private static <E extends Enum<E>> E choice(Arguments arguments, String flag, E[] choices) {
        String typed = arguments.text(flag);
        return typed == null ? choices[0] : Choices.parse(typed, choices, flag);
    }

    private static Map<String, String> origin(Scenario scenario, SimulatedResponse response, long seed) {
        Map<String, String> origin = new LinkedHashMap<>();
        origin.put("method", "planted");
        origin.put("link", scenario.link().name());
        origin.put("design", Names.word(scenario.design()));
        if (response.takesNoise()) {
            origin.put("noise", Names.word(scenario.noise()));
            origin.put("noise-size", Double.toString(scenario.size()));
        }
        origin.put("seed", Long.toString(seed));
        return origin;
    }
}
