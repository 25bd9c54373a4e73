package io.github.indexfit.cli.internal.command;

import io.github.indexfit.cli.internal.shell.Arguments;
import io.github.indexfit.cli.internal.shell.Syntax;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.Option;
import io.github.indexfit.internal.spec.Option.FrontEnd;
import io.github.indexfit.io.internal.table.MatrixFiles;
import java.util.List;

/** The flags of a fit, made from the {@linkplain Option table of options}. */
public final class FitFlags {
    private FitFlags() {}

    public static void declare(Syntax syntax) {
        for (Option option : Option.values()) {
            if (option.isOfferedBy(FrontEnd.COMMAND_LINE)) {
                declare(syntax, option);
            }
        }
    }

    static Syntax declare(Syntax syntax, Option option) {
        String flag = option.flagName();
        List<String> words = option.type().words();
        String help = option.help() + (option.defaultText().isEmpty() ? "" : " Default: " + option.defaultText() + ".");
        String orWords = words.isEmpty() ? "" : "|" + String.join("|", words);
        return switch (option.type().form()) {
            case FLAG -> syntax.flag(flag, option.help());
            case CHOICE -> syntax.option(flag, String.join("|", words), help);
            case INTEGER, LONG -> syntax.option(flag, "N" + orWords, help);
            case NUMBER -> syntax.option(flag, "X" + orWords, help);
            case EXPRESSION, SHAPE -> syntax.option(flag, option.name(), help);
            case COLUMNS -> syntax.names(flag, help);
            case WEIGHTS ->
                syntax.option(
                        flag, "FILE" + orWords, help + " A file has a row of weights for each term, and no header.");
            case MASK ->
                syntax.option(flag, "FILE", help + " A CSV of 0s and 1s with a row for each neuron, and no header.");
        };
    }

    public static FitOptions parse(Arguments arguments) {
        return unchecked(arguments).checked();
    }

    /** Each value is checked, but not whether they go together. */
    static FitOptions unchecked(Arguments arguments) {
        FitOptions options = FitOptions.defaults();
        for (Option option : Option.values()) {
            String flag = option.flagName();
            String text = arguments.text(flag);
            if (text != null) {
                Object value = switch (option.type().form()) {
                    case COLUMNS -> arguments.names(flag);
                    case MASK -> MatrixFiles.mask(Arguments.toPath(text));
                    case WEIGHTS ->
                        option.type().words().contains(text) ? text : MatrixFiles.weights(Arguments.toPath(text));
                    default -> text;
                };
                options = options.with(option, value);
            }
        }
        return options;
    }
}
