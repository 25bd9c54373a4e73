package io.github.indexfit.cli.internal.shell;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.spec.Names;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParseResult;

/** What the user typed after a command. An option that the command does not declare reads as absent. */
public final class Arguments {
    private final ParseResult parsed;

    Arguments(ParseResult parsed) {
        this.parsed = parsed;
    }

    /** A required parameter, by its position from 0. */
    public String parameter(int position) {
        return Objects.requireNonNull(optionalParameter(position));
    }

    public @Nullable String optionalParameter(int position) {
        PositionalParamSpec parameter = parsed.matchedPositional(position);
        return parameter == null ? null : parameter.getValue();
    }

    /** Whether an option was given, or a flag is on. */
    public boolean has(String flag) {
        OptionSpec option = parsed.matchedOption(flag);
        return option != null && !Objects.equals(option.<Object>getValue(), false);
    }

    /** An option's value as typed, or "true" for a flag that is on; null if it is absent. */
    public @Nullable String text(String flag) {
        return has(flag) ? String.valueOf(parsed.matchedOption(flag).<Object>getValue()) : null;
    }

    /** The names of all uses of an option. A name that holds a comma stands in double quotes, as in CSV. */
    public List<String> names(String flag) {
        List<String> names = list(flag);
        if (has(flag) && names.isEmpty()) {
            throw new InvalidInputException(flag + " names no column. Give one, or leave the option out.");
        }
        return names;
    }

    /** The same for an option whose list may be empty. */
    public List<String> list(String flag) {
        List<String> items = new ArrayList<>();
        if (has(flag)) {
            for (String value : parsed.matchedOption(flag).<String[]>getValue()) {
                items.addAll(Names.split(value));
            }
        }
        return items;
    }

    public long whole(String flag, long fallback, long least, long most) {
        String text = text(flag);
        return text == null ? fallback : Names.whole(flag, text, least, most, "");
    }

    public double number(String flag, double fallback) {
        String text = text(flag);
        if (text == null) {
            return fallback;
        }
        try {
            double number = Double.parseDouble(text);
            if (Double.isFinite(number)) {
                return number;
            }
            throw refusal(flag, "a finite number");
        } catch (NumberFormatException e) {
            throw refusal(flag, "a number with a decimal point, such as 0.9");
        }
    }

    public @Nullable Path path(String flag) {
        String text = text(flag);
        return text == null ? null : toPath(text);
    }

    /** The path of -o, for a command that cannot do without. */
    public Path requiredOutput() {
        Path path = path("-o");
        if (path == null) {
            String label = parsed.commandSpec().findOption("-o").paramLabel();
            throw new InvalidInputException("Say where to write the result: add -o " + label + ".");
        }
        return path;
    }

    public static Path toPath(String text) {
        if (text.isEmpty()) {
            throw new InvalidInputException("A file's name is empty. Give the path of a file.");
        }
        try {
            return Path.of(text);
        } catch (InvalidPathException e) {
            throw new InvalidInputException("\"" + text + "\" cannot be a path here: " + e.getReason()
                    + ". Rename the file, or choose a UTF-8 locale, such as LC_ALL=C.UTF-8.");
        }
    }

    private InvalidInputException refusal(String flag, String wanted) {
        return new InvalidInputException(flag + " cannot be \"" + text(flag) + "\". Give " + wanted + ".");
    }
}
