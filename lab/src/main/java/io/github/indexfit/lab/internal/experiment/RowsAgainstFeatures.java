package io.github.indexfit.lab.internal.experiment;

import io.github.indexfit.lab.internal.baseline.Method;
import io.github.indexfit.lab.internal.findings.Claim;
import io.github.indexfit.lab.internal.findings.Claim.Verdict;
import io.github.indexfit.lab.internal.findings.Findings;
import io.github.indexfit.lab.internal.findings.Panel;
import io.github.indexfit.lab.internal.findings.Series;
import io.github.indexfit.lab.internal.simulate.StandardLink;
import io.github.indexfit.report.internal.chart.Axis;
import io.github.indexfit.report.internal.chart.Mark;
import io.github.indexfit.report.internal.chart.Marks;
import io.github.indexfit.report.internal.chart.Style;
import io.github.indexfit.report.internal.page.NumberText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The rows needed against d, for each information exponent k, beside the bound's d^⌈k/2⌉. */
final class RowsAgainstFeatures {
    private static final double OVERLAP = 0.9;

    /** Room for the bound's logarithms, over a range of d this short. */
    private static final double SLACK = 0.3;

    private final List<Method> methods;
    private final List<StandardLink> links;
    private final double[] widths;
    private final int mostRows;
    private final Sweep sweep;

    RowsAgainstFeatures(Settings settings) {
        methods = settings.methodsOr(Method.PAPER);
        links = settings.linksOr(methods, "relu", "he2", "he3", "he4");
        int widest = settings.featuresOr(64, 24);
        widths = settings.doublings(widest, 3);
        mostRows = settings.rowsOr(1 << 18, 64);
        sweep = new Sweep(settings, mostRows, widest);
    }

    Findings run() {
        List<Claim> claims = new ArrayList<>();
        List<Panel> panels = new ArrayList<>();
        for (Method method : methods) {
            List<Series> needed = sweep.over(
                    widths,
                    links.stream().map(StandardLink::name).toList(),
                    (point, seed) -> links.stream()
                            .mapToDouble(link -> new RowSearch(
                                            RowSearch.draws(link, (int) widths[point], seed), method, mostRows, seed)
                                    .rowsFor(OVERLAP))
                            .toArray());
            List<Mark> guides = new ArrayList<>();
            for (int k = 0; k < links.size(); k++) {
                int exponent = links.get(k).analysis().exponent();
                int power = (exponent + 1) / 2;
                Series series = needed.get(k);
                claims.add(new Claim(
                        "At exponent " + exponent + " (" + series.name() + "), the rows that " + method.word()
                                + " needs grow no faster than d^" + power + ".",
                        "Slope " + series.exponent().text() + ", beside ⌈k/2⌉ = " + power + ".",
                        "the slope of log n against log d is at most ⌈k/2⌉ + " + SLACK + ".",
                        Verdict.atMost(series.exponent().median(), power + SLACK)));
                double[] bound = Arrays.stream(widths)
                        .map(d -> series.at(0).median() * Math.pow(d / widths[0], power))
                        .toArray();
                guides.add(Marks.line(widths, bound, Style.guide().labelled(k == 0 ? "slope ⌈k/2⌉" : "")));
            }
            panels.add(Panel.of("Rows needed by " + method.word(), Axis.log("features d"), Axis.log("rows n"), needed)
                    .with(guides.toArray(Mark[]::new)));
        }
        return new Findings(
                "Rows needed against the number of features",
                "The fewest rows, up to " + NumberText.count(mostRows) + ", for an overlap of " + OVERLAP
                        + ", with Gaussian noise of " + RowSearch.NOISE + ".",
                claims,
                panels);
    }
}
