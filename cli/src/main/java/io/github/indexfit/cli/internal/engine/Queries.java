package io.github.indexfit.cli.internal.engine;

import io.github.indexfit.cli.internal.command.Commands;
import io.github.indexfit.cli.internal.shell.Command;
import io.github.indexfit.cli.internal.shell.Syntax;
import io.github.indexfit.cli.internal.shell.Terminal;
import java.util.List;

/** The commands that the engine has beside those of the command line. They are not promised. */
final class Queries {
    private Queries() {}

    static void run(List<String> arguments, Terminal terminal) {
        String name = arguments.get(0);
        Command query = switch (name) {
            case "options" -> new OptionsQuery();
            case "contrasts" -> new ContrastsQuery();
            case "residuals" -> new ResidualsQuery();
            case "panels" -> new PanelsQuery();
            default -> null;
        };
        if (query == null) {
            Commands.run(arguments, terminal);
        } else {
            new Syntax(name, name).run(query, arguments.subList(1, arguments.size()), terminal);
        }
    }
}
