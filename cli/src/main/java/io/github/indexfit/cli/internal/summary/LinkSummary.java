package io.github.indexfit.cli.internal.summary;

import io.github.indexfit.internal.hermite.LinkAnalysis;
import io.github.indexfit.internal.hermite.RowGuide;
import io.github.indexfit.io.internal.json.JsonObject;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The Hermite analysis of a link, as text or JSON. */
public final class LinkSummary {
    private static final int DEGREES_SHOWN = 8;

    private LinkSummary() {}

    public static List<String> text(LinkAnalysis analysis, int[] widths) {
        List<String> lines = new ArrayList<>();
        lines.add("Link " + analysis.link().text() + ", for standard Gaussian z: mean "
                + Figures.fixed(analysis.mean(), 4) + ", standard deviation "
                + Figures.of(analysis.standardDeviation()));
        lines.add("");
        lines.add("Hermite coefficients of the link scaled to mean 0 and variance 1");
        TextTable table = new TextTable().row("degree", "coefficient", "share of variance");
        int highest = Math.min(LinkAnalysis.HIGHEST_COEFFICIENT, Math.max(DEGREES_SHOWN, analysis.exponent()));
        for (int j = 1; j <= highest; j++) {
            double c = analysis.coefficient(j);
            table.row(Integer.toString(j), Figures.fixed(c, 4), Figures.percent(c * c));
        }
        lines.addAll(table.lines());
        lines.add("");
        lines.add("Information exponent: "
                + (found(analysis) ? analysis.exponent() : "above " + LinkAnalysis.HIGHEST_COEFFICIENT)
                + " (the first degree whose coefficient is not 0)");
        if (analysis.isEven()) {
            lines.add("The link is even, so w and -w give the same model.");
        }
        if (tractable(analysis)) {
            guarantee(analysis, widths, lines);
        } else {
            lines.add("The published algorithm handles exponents up to " + LinkAnalysis.HIGHEST_EXPONENT
                    + ". Fit this link with --method auto.");
        }
        return lines;
    }

    public static JsonObject json(LinkAnalysis analysis, int[] widths) {
        double[] coefficients = new double[LinkAnalysis.HIGHEST_COEFFICIENT + 1];
        Arrays.setAll(coefficients, j -> j == 0 ? 0 : analysis.coefficient(j));
        List<JsonObject> guides = new ArrayList<>();
        for (int width : tractable(analysis) ? widths : new int[0]) {
            RowGuide guide = analysis.rowsNeeded(width);
            guides.add(new JsonObject()
                    .put("features", width)
                    .put("auto", guide.defaultEstimator())
                    .put("paper", guide.publishedAlgorithm())
                    .put("bound", guide.publishedBound()));
        }
        return new JsonObject()
                .put("link", analysis.link().text())
                .put("mean", analysis.mean())
                .put("standardDeviation", analysis.standardDeviation())
                .put("coefficients", coefficients)
                .put("exponent", found(analysis) ? analysis.exponent() : null)
                .put("even", analysis.isEven())
                .put("slopeEnergy", analysis.slopeEnergy())
                .put("fourthMoment", analysis.fourthMoment())
                .put("provedNoiseLevel", tractable(analysis) ? analysis.provedNoiseLevel() : null)
                .put("rowsNeeded", guides);
    }

    private static void guarantee(LinkAnalysis analysis, int[] widths, List<String> lines) {
        double energy = analysis.slopeEnergy();
        lines.add("");
        lines.add("Constants of the published guarantee, loss <= O(C) * OPT + epsilon");
        lines.addAll(new TextTable()
                .row("c, the coefficient at the exponent", Figures.fixed(analysis.leadingCoefficient(), 4))
                .row("C, the mean squared slope", Double.isFinite(energy) ? Figures.of(energy) : "infinite")
                .row("B4, the fourth moment", Figures.of(analysis.fourthMoment()))
                .row("OPT up to which recovery is proved", Figures.of(analysis.provedNoiseLevel()))
                .lines());
        lines.add("");
        lines.add("A rough guide to the rows needed, with Gaussian features and little noise");
        TextTable table = new TextTable().row("features", "--method auto", "--method paper", "published bound");
        for (int width : widths) {
            RowGuide guide = analysis.rowsNeeded(width);
            table.row(
                    Integer.toString(width),
                    Figures.roughly(guide.defaultEstimator()),
                    Figures.roughly(guide.publishedAlgorithm()),
                    Figures.roughly(guide.publishedBound()));
        }
        lines.addAll(table.lines());
    }

    private static boolean found(LinkAnalysis analysis) {
        return analysis.exponent() <= LinkAnalysis.HIGHEST_COEFFICIENT;
    }

    private static boolean tractable(LinkAnalysis analysis) {
        return analysis.exponent() <= LinkAnalysis.HIGHEST_EXPONENT;
    }
}
