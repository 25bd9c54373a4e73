package io.github.indexfit.cli.internal.command;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.cli.internal.shell.Arguments;
import io.github.indexfit.cli.internal.shell.Command;
import io.github.indexfit.cli.internal.shell.Syntax;
import io.github.indexfit.cli.internal.shell.Terminal;
import io.github.indexfit.internal.data.FileErrors;
import io.github.indexfit.internal.options.FitOptions;
import io.github.indexfit.internal.options.Option;
import io.github.indexfit.io.internal.output.AtomicFile;
import io.github.indexfit.io.internal.output.CsvWriter;
import io.github.indexfit.lab.internal.baseline.Method;
import io.github.indexfit.lab.internal.experiment.Experiment;
import io.github.indexfit.lab.internal.experiment.Reproduction;
import io.github.indexfit.lab.internal.experiment.Settings;
import io.github.indexfit.lab.internal.findings.Claim;
import io.github.indexfit.lab.internal.findings.Findings;
import io.github.indexfit.lab.internal.findings.Panel;
import io.github.indexfit.lab.internal.findings.ResultsPage;
import io.github.indexfit.lab.internal.findings.Series;
import io.github.indexfit.lab.internal.simulate.Choices;
import io.github.indexfit.lab.internal.simulate.StandardLink;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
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
                .example("reproduce methods -o results --link 'z^3-3*z' --features 50 --methods paper,sgd,default");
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
        Path index = prepare(folder);
        terminal.notes(plan.skipped());
        Map<String, Findings> done = new LinkedHashMap<>();
        plan.work().forEach((experiment, work) -> {
            terminal.note("Running " + experiment.word() + ", " + (done.size() + 1) + " of "
                    + plan.work().size() + ".");
            Findings findings = work.get();
            save(findings, folder, experiment.word());
            done.put(experiment.word(), findings);
            // The page is kept up to date, so that a run that is interrupted leaves what it has finished.
            AtomicFile.write(index, bytes(ResultsPage.html(done, settings.describe(), plan.skipped())));
            terminal.print(verdicts(experiment, findings));
        });
        terminal.note("Open " + index + " for the plots.");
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

    /** Creates the folder, and returns the path of the page in it. */
    private static Path prepare(Path folder) {
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new InvalidInputException("Cannot write into " + folder + ": it is a file. Give a folder's name.");
        }
        try {
            Files.createDirectories(folder.toFile().getCanonicalFile().toPath());
        } catch (IOException e) {
            throw new InvalidInputException(
                    "Cannot create the folder " + folder + ": " + FileErrors.reason(e) + ". Choose another.");
        }
        Path index = folder.resolve("index.html");
        AtomicFile.checkWritable(index);
        return index;
    }

    private static void save(Findings findings, Path folder, String name) {
        List<Panel> panels = findings.panels();
        for (int p = 0; p < panels.size(); p++) {
            AtomicFile.write(
                    folder.resolve(name + (p == 0 ? "" : "-" + (p + 1)) + ".svg"),
                    bytes(panels.get(p).svg().toString()));
        }
        AtomicFile.write(folder.resolve(name + ".csv"), out -> {
            CsvWriter csv = new CsvWriter(out);
            List.of("plot", "series", "parameter", "at", "repeat", "quantity", "value")
                    .forEach(csv::text);
            csv.endRow();
            panels.forEach(panel -> panel.series().forEach(series -> write(panel, series, csv)));
            csv.flush();
        });
    }

    private static void write(Panel panel, Series series, CsvWriter csv) {
        for (int i = 0; i < series.x().length; i++) {
            for (int repeat = 0; repeat < series.values()[i].length; repeat++) {
                csv.text(panel.title()).text(series.name()).text(panel.across().label());
                if (panel.across().names().isEmpty()) {
                    csv.number(series.x()[i]);
                } else {
                    csv.text(panel.point(series, i));
                }
                csv.text(Integer.toString(repeat + 1)).text(panel.up().label());
                csv.number(series.values()[i][repeat]).endRow();
            }
        }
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

    private static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }
}
