package io.github.indexfit.cli.internal.command;

import io.github.indexfit.cli.internal.shell.Arguments;
import io.github.indexfit.cli.internal.shell.Terminal;
import io.github.indexfit.cli.internal.summary.Figures;
import io.github.indexfit.cli.internal.summary.ScoresText;
import io.github.indexfit.cli.internal.summary.SummaryJson;
import io.github.indexfit.cli.internal.summary.TextTable;
import io.github.indexfit.internal.data.Table;
import io.github.indexfit.internal.data.Workers;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.io.internal.json.JsonObject;
import io.github.indexfit.io.internal.table.ReadOptions;
import io.github.indexfit.lab.internal.score.Comparison;
import io.github.indexfit.lab.internal.score.Recovery;
import java.util.List;

/** {@code indexfit evaluate --truth}. */
final class TruthComparison {
    private TruthComparison() {}

    static void run(FittedModel model, FittedModel truth, Arguments arguments, Terminal terminal) {
        ReadOptions reading = DataFlags.parse(arguments, truth);
        try (Table table = DataFlags.read(arguments.parameter(1), truth, reading, terminal)) {
            Comparison comparison = Comparison.of(model, truth, table.rows(Workers.of(reading.threads())));
            if (arguments.has("--json")) {
                terminal.print(SummaryJson.scores(comparison.model(), model.likelihood())
                        .put("truth", json(comparison))
                        .put("notes", table.notes()));
            } else {
                terminal.print(new ScoresText(model.likelihood())
                        .add("the model", comparison.model())
                        .add("the truth", comparison.planted())
                        .lines());
                terminal.print(List.of("", "Against the truth"));
                terminal.print(text(comparison));
            }
        }
    }

    private static JsonObject json(Comparison comparison) {
        Recovery recovery = comparison.recovery();
        return new JsonObject()
                .put("terms", recovery.terms())
                .put("plantedTerms", recovery.plantedTerms())
                .put("overlap", recovery.overlap())
                .put("weightError", recovery.weightError())
                .put("maskF1", recovery.maskF1())
                .put("lossRatio", comparison.lossRatio())
                .put("signalMissed", comparison.missed());
    }

    private static List<String> text(Comparison comparison) {
        Recovery recovery = comparison.recovery();
        return new TextTable()
                .row("terms found / planted", recovery.terms() + " / " + recovery.plantedTerms())
                .row("overlap", Figures.fixed(recovery.overlap(), 6))
                .row("weight error", Figures.of(recovery.weightError()))
                .row("mask F1", Figures.of(recovery.maskF1()))
                .row("loss over the truth's", Figures.of(comparison.lossRatio()))
                .row("share of the signal missed", Figures.of(comparison.missed()))
                .lines();
    }
}
