package io.github.indexfit.cli.internal.command;

import io.github.indexfit.cli.internal.shell.Arguments;
import io.github.indexfit.cli.internal.shell.Command;
import io.github.indexfit.cli.internal.shell.Syntax;
import io.github.indexfit.cli.internal.shell.Terminal;
import io.github.indexfit.cli.internal.summary.LinkSummary;
import io.github.indexfit.internal.expression.Expression;
import io.github.indexfit.internal.hermite.LinkAnalysis;

/** {@code indexfit link}. */
final class LinkCommand implements Command {
    private static final int MOST_FEATURES = 10_000_000;

    @Override
    public void declare(Syntax syntax) {
        syntax.parameter("EXPR", "An expression in z, or one of " + String.join(", ", Expression.names()) + ".")
                .allowLeadingMinus()
                .option("--features", "D", "The number of features to count rows for. Default: 10, 100 and 1000.")
                .flag("--json", "Print the analysis as one JSON object.")
                .example("link relu")
                .example("link 'z^3-3*z' --features 50");
    }

    @Override
    public void run(Arguments arguments, Terminal terminal) {
        int given = (int) arguments.whole("--features", 0, 1, MOST_FEATURES);
        int[] widths = given == 0 ? new int[] {10, 100, 1000} : new int[] {given};
        LinkAnalysis analysis = LinkAnalysis.of(Expression.parse(arguments.parameter(0)));
        if (arguments.has("--json")) {
            terminal.print(LinkSummary.json(analysis, widths));
        } else {
            terminal.print(LinkSummary.text(analysis, widths));
        }
    }
}
