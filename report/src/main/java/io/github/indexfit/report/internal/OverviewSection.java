package io.github.indexfit.report.internal;

import io.github.indexfit.internal.likelihood.FamilyDescription;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.model.Inference;
import io.github.indexfit.internal.model.InputColumns;
import io.github.indexfit.internal.model.Scores;
import io.github.indexfit.internal.model.Summary;
import io.github.indexfit.report.internal.aggregate.PlotData;
import io.github.indexfit.report.internal.page.HtmlTable;
import io.github.indexfit.report.internal.page.LabelText;
import io.github.indexfit.report.internal.page.NumberText;
import io.github.indexfit.report.internal.page.Page;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What was fitted, its warnings and its scores.
 *
 * @param plotted the scores on the report's own rows
 */
record OverviewSection(FittedModel model, Scores plotted, PlotData plotData, Wording words) {
    private static final int MOST_WARNINGS = 30;
    private static final int LONGEST_WARNING = 700;

    void addTo(Page page) {
        page.paragraph(description());
        page.warnings(warnings());
        Summary summary = model.summary();
        FamilyDescription.Score hits = model.likelihood().description().hits();
        HtmlTable table = hits == null
                ? new HtmlTable("Scored on", "Rows", "R²", "RMSE", "MAE", lossName())
                : new HtmlTable("Scored on", "Rows", hits.title(), lossName());
        Scores fitted = summary.fitted();
        boolean same = plotted.rows() == fitted.rows()
                && Math.abs(plotted.deviance() - fitted.deviance()) <= 2e-6 * fitted.deviance() + 1e-12;
        addScores(table, "The rows in this report", same ? null : plotted);
        addScores(table, "The rows of the fit", fitted);
        addScores(table, "Rows held out during the fit", summary.heldOut());
        addScores(table, "The same held-out rows, by a linear model", summary.linearHeldOut());
        page.add(table.element());
        page.note(information()
                + statistics()
                + origin()
                + (same
                        ? " The plots show the rows of the fit."
                        : " The plots show other rows than those of the fit."));
    }

    private String description() {
        long terms = IntStream.range(0, model.indices().size())
                .filter(j -> !words.isLinearPart(j))
                .count();
        String kind = switch (model.kind()) {
            case SINGLE ->
                terms == 0 && model.likelihood().predictors() > 1 ? "A linear model" : "A single-index model";
            case AUTO ->
                "An automatic model"
                        + model.summary()
                                .onlyCandidate()
                                .map(name -> ", which is " + name + ",")
                                .orElse("");
            case MULTI ->
                terms == 0 ? "A linear model" : "A model with " + terms + (terms == 1 ? " index" : " indices");
            case NETWORK -> "A network of " + NumberText.count(terms, "neuron");
        };
        int columns = model.schema().columns().size();
        long used = IntStream.range(0, columns)
                .filter(new InputColumns(model)::isUsed)
                .count();
        return kind + (terms < model.indices().size() && terms > 0 ? " and a linear part" : "") + " that predicts "
                + (model.likelihood().description().meanNoun() == null ? "" : "the ") + words.prediction() + " from "
                + (used < columns ? NumberText.count(used) + " of " : "")
                + NumberText.count(columns, "column") + ". "
                + (used == 0
                        ? "It is a constant: no feature changes its prediction."
                        : model.indices().isEmpty()
                                ? "It is a weighted mean of several kinds of model, so read it by its columns."
                                : "An index is a weighted sum of the features, and its link is the curve that turns it into "
                                        + (model.indices().size() == 1 ? "" : "a part of ") + "the prediction.");
    }

    private List<String> warnings() {
        List<String> given = model.summary().warnings();
        List<String> warnings = new ArrayList<>();
        Ranking.first(given, MOST_WARNINGS)
                .forEach(warning -> warnings.add(LabelText.shorten(warning, LONGEST_WARNING)));
        if (given.size() > MOST_WARNINGS) {
            warnings.add(
                    "The model file holds " + NumberText.count(given.size() - MOST_WARNINGS, "more warning") + ".");
        }
        if (!model.summary().converged() && given.stream().noneMatch(warning -> warning.contains("converge"))) {
            warnings.add("The fit did not converge, so its weights and intervals may be wrong.");
        }
        if (plotData.unscored() > 0) {
            warnings.add("The model cannot score " + NumberText.count(plotData.unscored(), "row")
                    + ", because of a gap or a value outside its link's domain. The plots leave such rows out.");
        }
        return warnings;
    }

    private String lossName() {
        return model.likelihood().description().score().title();
    }

    private void addScores(HtmlTable table, String rows, @Nullable Scores scores) {
        if (scores != null && model.likelihood().description().hits() != null) {
            table.row(
                    rows,
                    NumberText.count(scores.rows()),
                    NumberText.percent(scores.hits()),
                    NumberText.brief(model.likelihood().description().score().of(scores.deviance())));
        } else if (scores != null) {
            table.row(
                    rows,
                    NumberText.count(scores.rows()),
                    NumberText.significant(scores.r2(), scores.r2() > 0.99 ? 5 : 3),
                    NumberText.brief(scores.rmse()),
                    NumberText.brief(scores.mae()),
                    NumberText.brief(model.likelihood().description().score().of(scores.deviance())));
        }
    }

    /** A sentence with the bits per spike, if the family has them. */
    private String information() {
        Scores heldOut = model.summary().heldOut();
        return Double.isNaN(plotted.bitsPerSpike())
                ? ""
                : "Bits per spike, or event, over a constant rate: " + NumberText.fixed(plotted.bitsPerSpike(), 3)
                        + " on these rows"
                        + (heldOut == null || Double.isNaN(heldOut.bitsPerSpike())
                                ? ""
                                : ", and " + NumberText.fixed(heldOut.bitsPerSpike(), 3) + " held out")
                        + ". ";
    }

    /** A sentence with the likelihood's figures and the test of the link, as far as they are known. */
    private String statistics() {
        Inference inference = model.summary().inference();
        List<String> known = Stream.of(
                        "log-likelihood " + NumberText.asKnown(inference.logLikelihood(), 1),
                        "effective parameters " + NumberText.asKnown(inference.effectiveParameters(), 1),
                        "AIC " + NumberText.asKnown(inference.aic(), 1),
                        "dispersion " + NumberText.significant(inference.dispersion(), 4),
                        "p-value of a straight link " + NumberText.pValue(inference.straightLinkPValue()))
                .filter(figure -> !figure.endsWith(NumberText.UNDEFINED))
                .toList();
        return known.isEmpty() ? "" : Wording.capitalised(String.join("; ", known)) + ". ";
    }

    private String origin() {
        Map<String, @Nullable String> settings = new TreeMap<>(model.options());
        settings.put("weights", model.schema().weights());
        settings.put("counts", model.schema().counts());
        settings.put(
                "trials",
                model.schema().trials() == null ? null : model.schema().trials().column());
        settings.put("offset", model.schema().offset());
        settings.put("group", model.schema().group());
        List<String> listed = new ArrayList<>();
        settings.forEach((key, value) -> {
            if (value != null) {
                listed.add(key + " = " + Wording.name(value));
            }
        });
        String options = listed.isEmpty() ? "its default options" : LabelText.shorten(String.join("; ", listed), 1000);
        return "Fitted by indexfit with " + options + ".";
    }
}
