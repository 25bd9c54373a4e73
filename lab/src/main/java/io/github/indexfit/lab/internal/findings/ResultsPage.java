package io.github.indexfit.lab.internal.findings;

import io.github.indexfit.report.internal.chart.Palette;
import io.github.indexfit.report.internal.page.Element;
import io.github.indexfit.report.internal.page.HtmlTable;
import io.github.indexfit.report.internal.page.NumberText;
import io.github.indexfit.report.internal.page.Page;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The page that sets each claim beside what was measured. */
public final class ResultsPage {
    private ResultsPage() {}

    /**
     * The whole page.
     *
     * @param experiments by the name of their files, in order
     * @param skipped a sentence on each experiment that the settings rule out
     */
    public static String html(Map<String, Findings> experiments, String settings, List<String> skipped) {
        Page page = new Page("The claims of two papers, measured")
                .paragraph("Single index: Sample and Computationally Efficient Robust Learning of Gaussian Single-Index"
                        + " Models (arXiv 2411.05708). Networks: the supplement to Why Lottery Ticket Wins? (arXiv"
                        + " 2110.05667). Both algorithms run with their corrections, unless a claim says \"as printed\"."
                        + " Claims about the default estimators and the baselines are indexfit's own.")
                .note(settings + " A figure is the median over seeds, with its range in brackets. Each verdict is"
                        + " computed from the figures, by the rule beneath it.")
                .warnings(skipped);
        HtmlTable overview = new HtmlTable("Experiment", "Hold", "Do not hold", "Undecided");
        experiments.values().forEach(findings -> {
            List<String> cells = new ArrayList<>(List.of(findings.title()));
            for (Claim.Verdict verdict : Claim.Verdict.values()) {
                cells.add(NumberText.count(findings.claims().stream()
                        .filter(claim -> claim.verdict() == verdict)
                        .count()));
            }
            overview.row(cells);
        });
        page.add(overview.element());
        experiments.forEach((name, findings) -> section(page, name, findings));
        return page.html();
    }

    private static void section(Page page, String name, Findings findings) {
        page.heading(findings.title()).note(findings.setting());
        findings.claims().forEach(claim -> page.add(claim(claim)));
        page.figures(findings.panels().stream()
                .map(panel -> Page.figure(panel.svg(), panel.caption()))
                .toList());
        Element tables = Element.of("div");
        for (Panel panel : findings.panels()) {
            tables.add(Element.of("h3", panel.title() + ": " + panel.up().label()), panel.table());
        }
        page.folded("The figures", tables)
                .add(Element.of("p")
                        .set("class", "note")
                        .text("Every seed's figures: ")
                        .add(Element.of("a", name + ".csv").set("href", name + ".csv")));
    }

    private static Element claim(Claim claim) {
        String colour = switch (claim.verdict()) {
            case HOLDS -> Palette.BLUE;
            case FAILS -> Palette.VERMILION;
            case UNDECIDED -> Palette.GREY;
        };
        return Element.of("div")
                .set("class", "figures")
                .set("style", "border-left:4px solid " + colour + ";padding-left:12px;margin:10px 0;gap:0 20px")
                .add(
                        Element.of("div")
                                .text(claim.statement())
                                .add(Element.of("b", claim.verdict().text())
                                        .set("style", "display:block;color:" + colour)),
                        Element.of("div")
                                .text(claim.measured())
                                .add(Element.of("div", "Rule: " + claim.rule()).set("class", "note")));
    }
}
