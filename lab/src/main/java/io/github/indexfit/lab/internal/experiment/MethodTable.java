package io.github.indexfit.lab.internal.experiment;

import io.github.indexfit.lab.internal.baseline.Method;
import io.github.indexfit.lab.internal.findings.Claim;
import io.github.indexfit.lab.internal.findings.Claim.Verdict;
import io.github.indexfit.lab.internal.findings.Findings;
import io.github.indexfit.lab.internal.findings.Panel;
import io.github.indexfit.lab.internal.findings.Series;
import io.github.indexfit.lab.internal.findings.Spread;
import io.github.indexfit.lab.internal.simulate.SimulatedRows;
import io.github.indexfit.lab.internal.simulate.StandardLink;
import io.github.indexfit.report.internal.chart.Axis;
import io.github.indexfit.report.internal.page.NumberText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The rows that each method needs on each link. */
final class MethodTable {
    private static final double ROUGH = 0.9;
    private static final double FINE = 0.99;
    private static final int COSTLY_ROWS = 1 << 13;

    private final List<Method> methods;
    private final List<StandardLink> links;
    private final int d;
    private final int mostRows;
    private final int costlyRows;
    private final Sweep sweep;

    MethodTable(Settings settings) {
        methods = settings.methodsOr(Arrays.stream(Method.values())
                .filter(method -> method != Method.AUTO_ROBUST && method != Method.ENSEMBLE)
                .toArray(Method[]::new));
        links = settings.linksOr(methods, "relu", "sigmoid", "abs", "cos", "he2", "he3", "he4", "he45", "bump");
        d = settings.featuresOr(32, 3);
        mostRows = settings.rowsOr(settings.full() ? 1 << 19 : 1 << 17, 64);
        costlyRows = settings.has(Settings.Choice.ROWS) ? mostRows : COSTLY_ROWS;
        sweep = new Sweep(settings, mostRows, d);
    }

    Findings run() {
        List<String> words = methods.stream().map(Method::word).toList();
        List<Series> both = sweep.over(
                Sweep.positions(links.size()),
                Stream.concat(words.stream(), words.stream()).toList(),
                this::measure);
        List<Series> rough = both.subList(0, methods.size());
        List<Series> fine = both.subList(methods.size(), both.size());
        List<Claim> claims = new ArrayList<>();
        compare(rough, Method.PAPER, List.of(Method.SGD), 3, 1)
                .ifPresent(
                        measured -> claims.add(
                                measured.claim(
                                        "From exponent 3 on, the published algorithm finds the direction with no more rows than online SGD.")));
        compare(fine, Method.PAPER, List.of(Method.PAPER_FRESH), 1, 1)
                .ifPresent(
                        measured -> claims.add(
                                measured.claim(
                                        "For an overlap of 0.99, reusing the rows at every step needs no more of them than fresh batches.")));
        List<Method> rivals = methods.stream()
                .filter(method -> method.compareTo(Method.AUTO) < 0)
                .toList();
        compare(fine, Method.AUTO, rivals, 1, 2)
                .ifPresent(
                        measured -> claims.add(
                                measured.claim(
                                        "For an overlap of 0.99, the default estimator is level with the best other method, or ahead.")));
        Axis across =
                Axis.categories("link", links.stream().map(StandardLink::name).toList());
        return new Findings(
                "Rows needed by each method",
                d + " features and Gaussian noise of " + RowSearch.NOISE + ". Rows rise by factors of √2, up to "
                        + NumberText.count(mostRows) + ", or " + NumberText.count(costlyRows)
                        + " for random-start, propagation and the default estimators.",
                claims,
                List.of(
                        Panel.of("Overlap " + ROUGH, across, Axis.log("rows needed"), rough)
                                .as(Panel.Kind.LOG_MAP),
                        Panel.of("Overlap " + FINE, across, Axis.log("rows needed"), fine)
                                .as(Panel.Kind.LOG_MAP)));
    }

    private double[] measure(int link, long seed) {
        SimulatedRows draws = RowSearch.draws(links.get(link), d, seed);
        double[] needed = new double[2 * methods.size()];
        for (int m = 0; m < methods.size(); m++) {
            RowSearch search =
                    new RowSearch(draws, methods.get(m), methods.get(m).isCostly() ? costlyRows : mostRows, seed);
            needed[m] = search.rowsFor(ROUGH);
            needed[methods.size() + m] = search.rowsFor(FINE);
        }
        return needed;
    }

    private record RowRatio(String figures, double factor, Verdict verdict) {
        Claim claim(String statement) {
            return new Claim(
                    statement,
                    "Median rows: " + figures + ".",
                    "on each link that either of the two solves, the first needs at most " + Spread.figure(factor)
                            + " times the rows of the second.",
                    verdict);
        }
    }

    /** One method against the best of some others, on the links from an exponent on; empty if any was not run. */
    private Optional<RowRatio> compare(
            List<Series> needed, Method method, List<Method> rivals, int leastExponent, double factor) {
        if (!methods.contains(method) || rivals.isEmpty() || !methods.containsAll(rivals)) {
            return Optional.empty();
        }
        List<String> figures = new ArrayList<>();
        List<Verdict> verdicts = new ArrayList<>();
        for (int k = 0; k < links.size(); k++) {
            int link = k;
            if (links.get(link).analysis().exponent() >= leastExponent) {
                double own = needed.get(methods.indexOf(method)).at(link).median();
                double best = rivals.stream()
                        .mapToDouble(rival ->
                                needed.get(methods.indexOf(rival)).at(link).median())
                        .min()
                        .orElseThrow();
                figures.add(links.get(link).name() + " " + Spread.figure(own) + " against " + Spread.figure(best));
                // The grid's rows are rounded, so a ratio of 2 may come out a little above it.
                verdicts.add(Verdict.atMost(own, 1.02 * factor * best));
            }
        }
        Verdict verdict = verdicts.stream()
                .filter(one -> one != Verdict.UNDECIDED)
                .reduce(Verdict::and)
                .orElse(Verdict.UNDECIDED);
        return figures.isEmpty()
                ? Optional.empty()
                : Optional.of(new RowRatio(String.join("; ", figures), factor, verdict));
    }
}
