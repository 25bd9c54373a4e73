package io.github.indexfit.cli.internal.engine;

import io.github.indexfit.cli.internal.shell.Arguments;
import io.github.indexfit.cli.internal.shell.Command;
import io.github.indexfit.cli.internal.shell.Syntax;
import io.github.indexfit.cli.internal.shell.Terminal;
import io.github.indexfit.internal.spec.Names;
import io.github.indexfit.internal.spec.Option;
import io.github.indexfit.io.internal.json.JsonObject;
import java.util.Arrays;
import java.util.List;

/** Prints the {@linkplain Option table of options}, from which the Python estimators get their parameters. */
final class OptionsQuery implements Command {
    @Override
    public void declare(Syntax syntax) {}

    @Override
    public void run(Arguments arguments, Terminal terminal) {
        List<JsonObject> options = Arrays.stream(Option.values())
                .filter(option -> option.isOfferedBy(Option.FrontEnd.COMMAND_LINE))
                .map(option -> new JsonObject()
                        .put("key", option.key())
                        .put("form", Names.word(option.type().form()))
                        .put("words", option.type().words())
                        .put("default", option.defaultText())
                        .put("help", option.help()))
                .toList();
        terminal.print(new JsonObject().put("options", options));
    }
}
