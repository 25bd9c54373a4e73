package io.github.indexfit.cli.internal.engine;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.cli.internal.command.DataFlags;
import io.github.indexfit.cli.internal.shell.Arguments;
import io.github.indexfit.cli.internal.shell.Command;
import io.github.indexfit.cli.internal.shell.Syntax;
import io.github.indexfit.cli.internal.shell.Terminal;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.Table;
import io.github.indexfit.internal.data.Workers;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.spec.Names;
import io.github.indexfit.io.internal.json.JsonObject;
import io.github.indexfit.report.internal.PlotPanels;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints the numbers of some plots as JSON. */
final class PanelsQuery implements Command {
    @Override
    public void declare(Syntax syntax) {
        syntax.parameter("MODEL", "")
                .optionalParameter("DATA", "Labelled rows.")
                .names("--which", "The kinds of plot.")
                .option("--response", "NAME", "The response or class whose dependence is drawn. Default: the first.");
    }

    @Override
    public void run(Arguments arguments, Terminal terminal) {
        FittedModel model = terminal.model(arguments.parameter(0));
        String source = arguments.optionalParameter(1);
        PlotPanels plots = new PlotPanels(model, output(model, arguments.text("--response")));
        List<JsonObject> panels = new ArrayList<>();
        try (Table table = source == null ? null : DataFlags.read(source, model, arguments, terminal)) {
            Rows rows = table == null ? null : table.rows(Workers.of(0));
            for (String kind : arguments.list("--which")) {
                contents(plots, kind, rows)
                        .forEach(content -> panels.add(json(content).put("kind", kind)));
            }
        }
        if (panels.isEmpty()) {
            throw new InvalidInputException("This model has no such plot. A mix of models has no links of its own, "
                    + "and a constant or a model of release 0.1.0 has no importances. Ask for another kind.");
        }
        terminal.print(new JsonObject().put("panels", panels));
    }

    private static int output(FittedModel model, @Nullable String name) {
        List<String> names = model.schema().outputNames();
        if (name != null && !names.contains(name)) {
            throw new InvalidInputException(
                    "This model predicts no response or class \"" + name + "\". " + Names.suggestion(name, names));
        }
        return name == null ? 0 : names.indexOf(name);
    }

    private static List<PlotPanels.Content> contents(PlotPanels plots, String kind, @Nullable Rows rows) {
        List<String> kinds = List.of("importance", "links", "dependence");
        return switch (kind) {
            case "importance" -> plots.importance();
            case "links" -> plots.links(rows);
            case "dependence" -> {
                if (rows == null) {
                    throw new InvalidInputException("Partial dependence is a mean over rows. Give some labelled rows.");
                }
                yield plots.dependence(rows);
            }
            default ->
                throw new InvalidInputException("There is no plot \"" + kind + "\". " + Names.suggestion(kind, kinds));
        };
    }

    private static JsonObject json(PlotPanels.Content content) {
        return new JsonObject()
                .put("title", content.title())
                .put("across", content.across())
                .put("up", content.up())
                .put("curve", json(content.curve()))
                .put("means", json(content.means()))
                .put("labels", content.labels())
                .put("values", content.values());
    }

    private static JsonObject json(PlotPanels.Points points) {
        return new JsonObject()
                .put("x", points.x())
                .put("y", points.y())
                .put("lower", points.lower())
                .put("upper", points.upper());
    }
}
