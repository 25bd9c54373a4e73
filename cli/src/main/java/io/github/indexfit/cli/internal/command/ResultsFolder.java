package io.github.indexfit.cli.internal.command;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.FileErrors;
import io.github.indexfit.io.internal.output.AtomicFile;
import io.github.indexfit.io.internal.output.CsvWriter;
import io.github.indexfit.lab.internal.findings.Findings;
import io.github.indexfit.lab.internal.findings.Panel;
import io.github.indexfit.lab.internal.findings.Series;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The folder that {@code reproduce} fills: a page, and each experiment's plots and CSV. */
record ResultsFolder(Path folder) {

    /** Creates the folder, and checks that the page can be written. */
    static ResultsFolder create(Path folder) {
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new InvalidInputException("Cannot write into " + folder + ": it is a file. Give a folder's name.");
        }
        try {
            Files.createDirectories(folder.toFile().getCanonicalFile().toPath());
        } catch (IOException e) {
            throw new InvalidInputException(
                    "Cannot create the folder " + folder + ": " + FileErrors.reason(e) + ". Choose another.");
        }
        ResultsFolder results = new ResultsFolder(folder);
        AtomicFile.checkWritable(results.page());
        return results;
    }

    Path page() {
        return folder.resolve("index.html");
    }

    void savePage(String html) {
        AtomicFile.write(page(), bytes(html));
    }

    void save(Findings findings, String name) {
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

    private static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }
}
