package io.github.indexfit.cli.internal.shell;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.spec.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/**
 * What one command accepts. It is built with picocli's programmatic API, which needs no reflection. Every value stays
 * text, since options are parsed and checked where they are defined, for all front ends at once.
 */
public final class Syntax {
    private static final int HELP_WIDTH = 100;

    private final String program;
    private final String name;
    private final CommandSpec spec = CommandSpec.create();
    private final List<String> labels = new ArrayList<>();
    private final List<String> examples = new ArrayList<>();
    private int required;

    /** A command of the launcher. */
    public Syntax(String name, String purpose) {
        this("indexfit", "indexfit " + name, name, purpose);
    }

    /**
     * Any command.
     *
     * @param program what each example starts with
     * @param invocation what is typed before the arguments
     * @param name what messages call the command
     */
    public Syntax(String program, String invocation, String name, String purpose) {
        this.program = program;
        this.name = name;
        spec.name(invocation).interpolateVariables(false);
        spec.parser().expandAtFiles(false).posixClusteredShortOptionsAllowed(true);
        spec.usageMessage().description(purpose + ".", "").sortOptions(false).width(HELP_WIDTH);
    }

    public Syntax parameter(String label, String help) {
        required++;
        return optionalParameter(label, help);
    }

    /** It must follow every required parameter. */
    public Syntax optionalParameter(String label, String help) {
        spec.addPositional(PositionalParamSpec.builder()
                .index(Integer.toString(labels.size()))
                .arity("0..1")
                .type(String.class)
                .paramLabel(label)
                .hideParamSyntax(true)
                .description(help)
                .build());
        labels.add(label);
        return this;
    }

    /** Lets a parameter begin with a minus sign, as an expression may. */
    public Syntax allowLeadingMinus() {
        spec.parser().unmatchedOptionsArePositionalParams(true);
        return this;
    }

    public Syntax option(String flag, String label, String help) {
        return add(OptionSpec.builder(flag).type(String.class).paramLabel(label), help);
    }

    /** The option -o, or --output. */
    public Syntax output(String label, String help) {
        return add(OptionSpec.builder("-o", "--output").type(String.class).paramLabel(label), help);
    }

    /** An option that takes names with commas between them, and may be repeated. */
    public Syntax names(String flag, String help) {
        return add(OptionSpec.builder(flag).type(String[].class).arity("1").paramLabel("A,B"), help);
    }

    public Syntax flag(String flag, String help) {
        return add(OptionSpec.builder(flag).type(boolean.class).initialValue(false), help);
    }

    /** An example for the help, without the program. */
    public Syntax example(String arguments) {
        examples.add("  " + program + " " + arguments);
        return this;
    }

    /** Runs the command on these arguments, or prints its help if they ask for that. */
    public void run(Command command, List<String> args, Terminal terminal) {
        parse(command, args).accept(terminal);
    }

    /** The same in two steps. What it returns may be run many times. */
    public Consumer<Terminal> parse(Command command, List<String> args) {
        command.declare(this);
        flag("--quiet", "Print no progress and no notes.");
        add(OptionSpec.builder("-h", "--help").type(boolean.class).usageHelp(true), "Show this help.");
        CommandLine line = new CommandLine(spec);
        if (args.contains("--help") || args.contains("-h")) {
            return terminal -> terminal.print(help(line));
        }
        Arguments arguments;
        try {
            arguments = new Arguments(line.parseArgs(args.toArray(new String[0])));
        } catch (CommandLine.ParameterException e) {
            throw misuse(explain(e));
        }
        for (int i = 0; i < required; i++) {
            if (arguments.optionalParameter(i) == null) {
                throw misuse(labels.get(i) + " is missing. Usage: " + synopsis() + ".");
            }
        }
        return terminal -> {
            if (arguments.has("--quiet")) {
                terminal.silenceNotes();
            }
            command.run(arguments, terminal);
        };
    }

    private Syntax add(OptionSpec.Builder option, String help) {
        spec.addOption(option.description(help).build());
        return this;
    }

    private String synopsis() {
        StringBuilder synopsis = new StringBuilder(spec.name());
        for (int i = 0; i < labels.size(); i++) {
            synopsis.append(' ').append(i < required ? labels.get(i) : "[" + labels.get(i) + "]");
        }
        return synopsis.append(" [options]").toString();
    }

    private List<String> help(CommandLine line) {
        spec.usageMessage().customSynopsis(synopsis()).longOptionsMaxWidth(24);
        List<String> lines = new ArrayList<>(
                line.setSeparator(" ").getUsageMessage(Help.Ansi.OFF).lines().toList());
        lines.add("");
        lines.add("Examples:");
        lines.addAll(examples);
        return lines;
    }

    private String explain(CommandLine.ParameterException fault) {
        if (fault instanceof CommandLine.UnmatchedArgumentException unmatched
                && !unmatched.getUnmatched().isEmpty()) {
            String typed = unmatched.getUnmatched().get(0);
            if (!typed.startsWith("-") || typed.length() == 1) {
                return "\"" + typed + "\" is one argument too many. Usage: " + synopsis()
                        + ". Quote a value that holds spaces, and put commas between names.";
            }
            List<String> flags = new ArrayList<>();
            for (OptionSpec option : spec.options()) {
                flags.add(option.longestName());
            }
            String flag = typed.contains("=") ? typed.substring(0, typed.indexOf('=')) : typed;
            return name + " has no option " + flag + ". " + Names.suggestion(flag, flags);
        }
        if (fault instanceof CommandLine.OverwrittenOptionException repeated) {
            return label(repeated.getOverwritten()) + " is given twice. Give it once.";
        }
        if (fault instanceof CommandLine.MissingParameterException missing
                && !missing.getMissing().isEmpty()) {
            ArgSpec option = missing.getMissing().get(0);
            return label(option) + " needs a value, as in " + label(option) + " " + option.paramLabel() + ".";
        }
        return fault.getMessage() + ".";
    }

    private static String label(ArgSpec argument) {
        return argument instanceof OptionSpec option ? option.shortestName() : argument.paramLabel();
    }

    private InvalidInputException misuse(String problem) {
        return new InvalidInputException(problem + " See " + spec.name() + " --help.");
    }
}
