package io.github.indexfit.cli.internal.summary;

import io.github.indexfit.Family;
import io.github.indexfit.internal.fit.CrossValidation;
import io.github.indexfit.internal.model.Scores;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table of scores, led by the one that suits the family. */
public final class ScoresText {
    private final Family family;
    private final TextTable table = new TextTable();

    public ScoresText(Family family) {
        this.family = family;
        table.row(
                family == Family.GAUSSIAN
                        ? List.of("", "rows", "R^2", "RMSE", "MAE")
                        : List.of("", "rows", headline(family), "R^2", "RMSE", "MAE"));
    }

    /** Adds a line, unless there are no scores. */
    public ScoresText add(String label, @Nullable Scores scores) {
        if (scores != null) {
            List<String> cells = new ArrayList<>(List.of(label, Long.toString(scores.rows())));
            if (family != Family.GAUSSIAN) {
                cells.add(headline(scores, family));
            }
            cells.addAll(List.of(Figures.fixed(scores.r2(), 4), Figures.of(scores.rmse()), Figures.of(scores.mae())));
            table.row(cells);
        }
        return this;
    }

    public List<String> lines() {
        return table.lines();
    }

    public static List<String> of(CrossValidation.Result result, Family family) {
        List<String> lines = new ArrayList<>();
        lines.add("Cross-validation in " + result.folds().size() + " folds, each scored by a model that never saw it");
        lines.add("");
        TextTable folds = new TextTable().row("fold", "rows", headline(family), "linear model");
        for (int k = 0; k < result.folds().size(); k++) {
            Scores fold = result.folds().get(k);
            folds.row(
                    Integer.toString(k + 1),
                    Long.toString(fold.rows()),
                    headline(fold, family),
                    headline(result.linearFolds().get(k), family));
        }
        lines.addAll(folds.lines());
        lines.add("");
        lines.addAll(new ScoresText(family)
                .add("all folds", result.pooled())
                .add("linear model, all folds", result.linearPooled())
                .lines());
        lines.addAll(Prose.warnings(result.warnings()));
        return lines;
    }

    private static String headline(Family family) {
        return family == Family.GAUSSIAN ? "R^2" : family == Family.BINOMIAL ? "log loss" : "deviance";
    }

    private static String headline(Scores scores, Family family) {
        return family == Family.GAUSSIAN
                ? Figures.fixed(scores.r2(), 4)
                : Figures.of(family == Family.BINOMIAL ? scores.logLoss() : scores.deviance());
    }
}
