package io.github.indexfit.cli.internal.command;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.cli.internal.shell.Command;
import io.github.indexfit.cli.internal.shell.Syntax;
import io.github.indexfit.cli.internal.shell.Terminal;
import io.github.indexfit.internal.spec.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The list of commands, in the order of the help. Only the one that runs is loaded. */
public enum Commands {
    FIT("Fit a model to a table, and print its summary"),
    PREDICT("Predict each row of a table with a saved model, as CSV"),
    SHOW("Print the summary of a saved model"),
    EVALUATE("Score a saved model on labelled rows"),
    CV("Cross-validate a fit, beside a linear model"),
    REPORT("Write a saved model's report as one HTML file"),
    EXPORT("Write a saved model as ONNX"),
    PHASE("Recover signals from the magnitudes of their measurements"),
    LINK("Analyse a link: Hermite coefficients, information exponent, rows needed"),
    SIMULATE("Write data from a planted model, with its truth beside it"),
    REPRODUCE("Check the claims of the two papers, as tables and plots");

    private final String purpose;

    Commands(String purpose) {
        this.purpose = purpose;
    }

    private Command create() {
        return switch (this) {
            case FIT -> new FitCommand();
            case PREDICT -> new PredictCommand();
            case SHOW -> new ShowCommand();
            case EVALUATE -> new EvaluateCommand();
            case CV -> new CrossValidateCommand();
            case REPORT -> new ReportCommand();
            case EXPORT -> new ExportCommand();
            case PHASE -> new PhaseCommand();
            case LINK -> new LinkCommand();
            case SIMULATE -> new SimulateCommand();
            case REPRODUCE -> new ReproduceCommand();
        };
    }

    public String word() {
        return Names.word(this);
    }

    /** Runs the command that the first argument names. */
    public static void run(List<String> args, Terminal terminal) {
        if (args.isEmpty()) {
            for (String line : overview()) {
                terminal.message(line);
            }
            throw new InvalidInputException("No command was given. Start with indexfit fit DATA.");
        }
        List<String> rest = args.subList(1, args.size());
        switch (args.get(0)) {
            case "--version", "-V" -> terminal.print(List.of("indexfit " + version()));
            case "--help", "-h", "help" -> {
                if (rest.isEmpty()) {
                    terminal.print(overview());
                } else {
                    named(rest.get(0)).execute(List.of("--help"), terminal);
                }
            }
            default -> named(args.get(0)).execute(rest, terminal);
        }
    }

    /** The command that the first argument names, ready to run. */
    public static Consumer<Terminal> parse(List<String> args) {
        Commands command = named(args.get(0));
        return new Syntax(command.word(), command.purpose).parse(command.create(), args.subList(1, args.size()));
    }

    private void execute(List<String> args, Terminal terminal) {
        new Syntax(word(), purpose).run(create(), args, terminal);
    }

    private static Commands named(String typed) {
        List<String> words = new ArrayList<>();
        for (Commands command : values()) {
            if (command.word().equals(typed)) {
                return command;
            }
            words.add(command.word());
        }
        throw new InvalidInputException("There is no command \"" + typed + "\". " + Names.suggestion(typed, words)
                + " The command comes first, as in indexfit fit DATA.");
    }

    private static String version() {
        String version = Commands.class.getPackage().getImplementationVersion();
        return version == null ? "(not packaged)" : version;
    }

    private static List<String> overview() {
        List<String> lines = new ArrayList<>(List.of(
                "Usage: indexfit COMMAND [arguments]",
                "Fits index models, y = g1(w1.x) + g2(w2.x) + ..., to a table.",
                "",
                "Commands:"));
        for (Commands command : values()) {
            lines.add("  " + command.word() + " ".repeat(12 - command.word().length()) + command.purpose);
        }
        lines.addAll(List.of(
                "",
                "Examples:",
                "  indexfit fit examples/concrete.csv -o model.json",
                "  indexfit predict model.json new.csv --interval 0.9",
                "",
                "indexfit COMMAND --help lists a command's options, and indexfit --version gives the release.",
                "Exit status: 0 done, 2 bad usage or bad input, 1 anything else."));
        return lines;
    }
}
