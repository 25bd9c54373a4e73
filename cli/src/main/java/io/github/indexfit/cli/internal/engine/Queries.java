package io.github.indexfit.cli.internal.engine;

import io.github.indexfit.cli.internal.command.Commands;
import io.github.indexfit.cli.internal.shell.Command;
import io.github.indexfit.cli.internal.shell.Syntax;
import io.github.indexfit.cli.internal.shell.Terminal;
import java.util.List;
import java.util.function.Consumer;

/** The commands that the engine has beside those of the command line. They are not promised. */
final class Queries {
    private Queries() {}

    /** One of these, or else one of the command line's. */
    static Consumer<Terminal> parse(List<String> arguments) {
        String name = arguments.get(0);
        Command query = switch (name) {
            case "options" -> new OptionsQuery();
            case "contrasts" -> new ContrastsQuery();
            case "residuals" -> new ResidualsQuery();
            case "panels" -> new PanelsQuery();
            default -> null;
        };
        return query == null
                ? Commands.parse(arguments)
                : new Syntax(name, name).parse(query, arguments.subList(1, arguments.size()));
    }
}
