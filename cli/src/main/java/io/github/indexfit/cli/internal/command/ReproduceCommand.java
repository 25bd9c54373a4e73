package io.github.indexfit.cli.internal.command;

import io.github.indexfit.cli.internal.shell.Arguments;
import io.github.indexfit.cli.internal.shell.Command;
import io.github.indexfit.cli.internal.shell.Syntax;
import io.github.indexfit.cli.internal.shell.Terminal;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.Option;
import io.github.indexfit.lab.internal.baseline.Method;
import io.github.indexfit.lab.internal.experiment.Experiment;
import io.github.indexfit.lab.internal.experiment.Reproduction;
import io.github.indexfit.lab.internal.experiment.Settings;
import io.github.indexfit.lab.internal.findings.Claim;
import io.github.indexfit.lab.internal.findings.Findings;
import io.github.indexfit.lab.internal.findings.ResultsPage;
import io.github.indexfit.lab.internal.simulate.Choices;
import io.github.indexfit.lab.internal.simulate.StandardLink;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** {@code indexfit reproduce}. */
final class ReproduceCommand implements Command {
    private static final int MOST_FEATURES = 100_000;
    private static final int MOST_ROWS = 100_000_000;
    private static final int MOST_SEEDS = 1_000;

    @Override
    public void declare(Syntax syntax) {
        syntax.optionalParameter(
                        "EXPERIMENT",
                        "Names or numbers, with commas between; all if left out. In order: "
                                + String.join(", ", Choices.words(Experiment.values())) + ".")
                .output("DIR", "The folder for index.html, and each experiment's CSV and plots.")
                .flag("--full", "Use finer grids and 15 seeds.")
                .option("--link", "EXPR", "The one link to use, in an experiment on a single index.")
                .option("--features", "D", "The number of features; the largest, where it varies.")
                .option("--rows", "N", "The number of rows; the largest, where it varies.")
                .names(
                        "--methods",
                        "The methods to compare: " + String.join(", ", Choices.words(Method.values())) + ".")
                .option("--seeds", "N", "The repeats of each measurement. Default: 5.")
                .option("--seed", "N", "Default: 0.")
                .option("--threads", "N", "Default: one for each core.")
                .example("reproduce -o results")
                .example("reproduce methods -o results --link 'z^3-3*z' --features 50 --methods paper,sgd,auto");
    }

    @Override
    public void run(Arguments arguments, Terminal terminal) {
        Path folder = arguments.requiredOutput();
        Settings settings = settings(arguments);
        String named = arguments.optionalParameter(0);
        Reproduction plan = Reproduction.of(
                named == null
                        ? List.of()
                        : Arrays.stream(named.split(",", -1))
                                .map(Experiment::named)
                                .toList(),
                settings);
        ResultsFolder results = ResultsFolder.create(folder);
        terminal.notes(plan.skipped());
        Map<String, Findings> done = new LinkedHashMap<>();
        plan.work().forEach((experiment, work) -> {
            terminal.note("Running " + experiment.word() + ", " + (done.size() + 1) + " of "
                    + plan.work().size() + ".");
            Findings findings = work.get();
            results.save(findings, experiment.word());
            done.put(experiment.word(), findings);
            // The page is kept up to date, so that a run that is interrupted leaves what it has finished.
            results.savePage(ResultsPage.html(done, settings.describe(), plan.skipped()));
            terminal.print(verdicts(experiment, findings));
        });
        terminal.note("Open " + results.page() + " for the plots.");
    }

    private static Settings settings(Arguments arguments) {
        String link = arguments.text("--link");
        String threads = Objects.requireNonNullElse(arguments.text("--threads"), "all");
        return new Settings(
                link == null ? null : StandardLink.of(link),
                (int) arguments.whole("--features", 0, 1, MOST_FEATURES),
                (int) arguments.whole("--rows", 0, 1, MOST_ROWS),
                arguments.names("--methods").stream()
                        .map(typed -> Choices.parse(typed, Method.values(), "--methods"))
                        .distinct()
                        .toList(),
                arguments.has("--full"),
                (int) arguments.whole("--seeds", 0, 1, MOST_SEEDS),
                arguments.whole("--seed", 0, Long.MIN_VALUE, Long.MAX_VALUE),
                FitOptions.defaults().with(Option.THREADS, threads).threads());
    }

    private static List<String> verdicts(Experiment experiment, Findings findings) {
        List<String> lines = new ArrayList<>(List.of(experiment.number() + ". " + findings.title()));
        for (Claim claim : findings.claims()) {
            lines.add("  [" + claim.verdict().text() + "] " + claim.statement());
            lines.add("      " + claim.measured());
        }
        lines.add("");
        return lines;
    }
}
