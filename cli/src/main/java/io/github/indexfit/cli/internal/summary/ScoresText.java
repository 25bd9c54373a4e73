package io.github.indexfit.cli.internal.summary;

import io.github.indexfit.cli.internal.shell.Terminal;
import io.github.indexfit.internal.fit.CrossValidation;
import io.github.indexfit.internal.likelihood.FamilyDescription;
import io.github.indexfit.internal.likelihood.Likelihood;
import io.github.indexfit.internal.model.Scores;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table of scores, led by the one that suits the family. */
public final class ScoresText {
    private final FamilyDescription.Score score;
    private final FamilyDescription.@Nullable Score hits;
    private final boolean scoresInBits;
    private final TextTable table = new TextTable();

    public ScoresText(Likelihood likelihood) {
        score = likelihood.description().score();
        hits = likelihood.description().hits();
        List<String> headings =
                new ArrayList<>(score.heading() == null ? List.of("", "rows") : List.of("", "rows", headline()));
        headings.addAll(hits == null ? List.of("R^2", "RMSE", "MAE") : List.of(String.valueOf(hits.heading())));
        scoresInBits = likelihood.scoresInBits();
        if (scoresInBits) {
            headings.add("bits/spike");
        }
        table.row(headings);
    }

    /** Adds a line, unless there are no scores. */
    public ScoresText add(String label, @Nullable Scores scores) {
        if (scores != null) {
            List<String> cells = new ArrayList<>(List.of(label, Long.toString(scores.rows())));
            if (score.heading() != null) {
                cells.add(headline(scores));
            }
            cells.addAll(
                    hits == null
                            ? List.of(
                                    Figures.fixed(scores.r2(), 4), Figures.of(scores.rmse()), Figures.of(scores.mae()))
                            : List.of(Figures.percent(scores.hits())));
            if (scoresInBits) {
                cells.add(Figures.fixed(scores.bitsPerSpike(), 3));
            }
            table.row(cells);
        }
        return this;
    }

    public List<String> lines() {
        return table.lines();
    }

    public static List<String> of(CrossValidation.Result result, Likelihood likelihood, Terminal terminal) {
        List<String> lines = new ArrayList<>();
        lines.add("Cross-validation in " + result.folds().size() + " folds, each scored by a model that never saw it");
        lines.add("");
        ScoresText pooled = new ScoresText(likelihood);
        TextTable folds = new TextTable().row("fold", "rows", pooled.headline(), "linear model");
        for (int k = 0; k < result.folds().size(); k++) {
            Scores fold = result.folds().get(k);
            folds.row(
                    Integer.toString(k + 1),
                    Long.toString(fold.rows()),
                    pooled.headline(fold),
                    pooled.headline(result.linearFolds().get(k)));
        }
        lines.addAll(folds.lines());
        lines.add("");
        lines.addAll(pooled.add("all folds", result.pooled())
                .add("linear model, all folds", result.linearPooled())
                .lines());
        lines.addAll(OutputsText.of(result.pooled(), result.outputNames(), "in all folds", terminal));
        lines.addAll(Prose.warnings(result.warnings()));
        return lines;
    }

    private String headline() {
        String heading = score.heading();
        return heading == null ? "R^2" : heading;
    }

    private String headline(Scores scores) {
        return score.heading() == null ? Figures.fixed(scores.r2(), 4) : Figures.of(score.of(scores.deviance()));
    }
}
