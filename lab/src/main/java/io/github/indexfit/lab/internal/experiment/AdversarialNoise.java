package io.github.indexfit.lab.internal.experiment;

import io.github.indexfit.internal.spec.Names;
import io.github.indexfit.lab.internal.baseline.BaselineProblem;
import io.github.indexfit.lab.internal.baseline.Method;
import io.github.indexfit.lab.internal.findings.Claim;
import io.github.indexfit.lab.internal.findings.Claim.Verdict;
import io.github.indexfit.lab.internal.findings.Findings;
import io.github.indexfit.lab.internal.findings.Panel;
import io.github.indexfit.lab.internal.findings.Series;
import io.github.indexfit.lab.internal.findings.Spread;
import io.github.indexfit.lab.internal.score.PopulationLoss;
import io.github.indexfit.lab.internal.simulate.Noise;
import io.github.indexfit.lab.internal.simulate.Scenario;
import io.github.indexfit.lab.internal.simulate.SimulatedRows;
import io.github.indexfit.lab.internal.simulate.StandardLink;
import io.github.indexfit.report.internal.chart.Axis;
import io.github.indexfit.report.internal.page.NumberText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** Loss over OPT against OPT, under each kind of label noise. */
final class AdversarialNoise {
    private final Settings settings;
    private final List<Method> methods;
    private final StandardLink link;
    private final int d;
    private final int rows;
    private final Sweep sweep;

    AdversarialNoise(Settings settings) {
        this.settings = settings;
        methods = settings.methodsOr(
                Method.TENSOR_PCA,
                Method.PAPER,
                Method.AUTO,
                Method.AUTO_ROBUST,
                Method.SGD,
                Method.SMOOTHED_SGD,
                Method.RANDOM_START,
                Method.PAPER_RESIDUAL,
                Method.PARTIAL_TRACE,
                Method.SIR,
                Method.SAVE,
                Method.PHD);
        link = settings.linksOr(methods, "he2").get(0);
        d = settings.featuresOr(32, 3);
        rows = settings.rowsOr(4096, 64);
        sweep = new Sweep(settings, rows, d);
    }

    /** From little OPT to much. The middle one is each noise's usual size, or close to it. */
    private double[] sizes(Noise noise) {
        return switch (noise) {
            case GAUSSIAN, STUDENT, DECOY, TRACE -> settings.grid(0.15, 0.5, 0.8);
            case GROSS -> settings.grid(0.001, 0.01, 0.1);
            case TILT -> settings.grid(0.3, 0.6, 1);
            case SLAB -> settings.grid(2.5, 1.645, 1.2);
            case TAIL -> settings.grid(3.3, 2.5, 2);
        };
    }

    Findings run() {
        List<Panel> panels = new ArrayList<>();
        for (Noise noise : Noise.values()) {
            boolean defined = noise == Noise.TRACE
                    ? link.analysis().exponent() == 4
                    : noise != Noise.TILT || Double.isFinite(link.slopeEnergy());
            if (defined) {
                panels.add(panel(noise));
            }
        }
        List<Claim> claims = new ArrayList<>();
        for (Method method : methods) {
            if (settings.has(Settings.Choice.METHODS)
                    || Set.of(Method.TENSOR_PCA, Method.PAPER, Method.AUTO).contains(method)) {
                claims.add(constantFactor(method, panels));
            }
        }
        if (methods.containsAll(List.of(Method.PAPER, Method.AUTO))) {
            Worst worst = worst(panels, (panel, point) -> {
                double[] ours = panel.series().get(methods.indexOf(Method.AUTO)).values()[point];
                double[] theirs =
                        panel.series().get(methods.indexOf(Method.PAPER)).values()[point];
                return IntStream.range(0, ours.length)
                        .mapToDouble(s -> ours[s] / theirs[s])
                        .toArray();
            });
            claims.add(new Claim(
                    "The default estimator's loss is within a constant of the published algorithm's.",
                    "The largest ratio of the two is " + worst.text() + ".",
                    "it is at most 2.",
                    Verdict.atMost(worst.spread().median(), 2)));
        }
        return new Findings(
                "Loss against OPT under each adversary",
                "The link " + link.name() + ", " + d + " features and " + NumberText.count(rows)
                        + " rows. Each direction"
                        + " is scored under the true link on 100,000 fresh points. OPT is the least such loss in the"
                        + " plane of the planted and the adversary's directions.",
                claims,
                panels);
    }

    private Panel panel(Noise noise) {
        List<Scenario> scenarios = Arrays.stream(sizes(noise))
                .mapToObj(size -> Scenario.single(link, d, noise, size))
                .toList();
        List<PopulationLoss> losses = scenarios.stream()
                .map(scenario -> new PopulationLoss(scenario, settings.seedOf(-1)))
                .toList();
        double[] optima = losses.stream().mapToDouble(PopulationLoss::optimum).toArray();
        List<Series> ratios =
                sweep.over(optima, methods.stream().map(Method::word).toList(), (point, seed) -> {
                    SimulatedRows draws = new SimulatedRows(scenarios.get(point).plant(seed));
                    BaselineProblem trial = BaselineProblem.of(draws, rows, seed);
                    return methods.stream()
                            .mapToDouble(method ->
                                    losses.get(point).of(method.direction(trial), draws.simulation()) / optima[point])
                            .toArray();
                });
        return Panel.of(Names.word(noise), Axis.log("OPT"), Axis.log("loss / OPT"), ratios);
    }

    /** The guarantee is loss ≤ C · OPT + ε, where ε is what the method loses on these rows with no noise at all. */
    private Claim constantFactor(Method method, List<Panel> panels) {
        Scenario clean = Scenario.single(link, d, Noise.GAUSSIAN, 0);
        PopulationLoss loss = new PopulationLoss(clean, settings.seedOf(-1));
        Series floor = sweep.over(new double[1], List.of("ε"), (point, seed) -> {
                    SimulatedRows draws = new SimulatedRows(clean.plant(seed));
                    return new double[] {
                        loss.of(method.direction(BaselineProblem.of(draws, rows, seed)), draws.simulation())
                    };
                })
                .get(0);
        Worst worst = worst(panels, (panel, point) -> {
            Series ratios = panel.series().get(methods.indexOf(method));
            double[] perSeed = ratios.values()[point].clone();
            Arrays.setAll(perSeed, s -> perSeed[s] - floor.values()[0][s] / ratios.x()[point]);
            return perSeed;
        });
        double allowed = 2 * link.slopeEnergy();
        return new Claim(
                "Under every adversary, " + method.word() + " has a loss of at most C · OPT + ε.",
                "With ε = " + floor.last().text() + ", its loss on clean labels, the largest C needed is "
                        + worst.text() + ".",
                "C is at most 2 E f′² = " + NumberText.brief(allowed) + "; the theorem says O(E f′²).",
                Verdict.atMost(worst.spread().median(), allowed));
    }

    private record Worst(Spread spread, String noise) {
        String text() {
            return spread.text() + ", under " + noise + " noise";
        }
    }

    /** The cell whose figure has the highest median. */
    private static Worst worst(List<Panel> panels, BiFunction<Panel, Integer, double[]> figure) {
        return panels.stream()
                .flatMap(panel -> IntStream.range(0, panel.series().get(0).x().length)
                        .mapToObj(point -> new Worst(Spread.of(figure.apply(panel, point)), panel.title())))
                .max(Comparator.comparingDouble(cell -> cell.spread().median()))
                .orElseThrow();
    }
}
