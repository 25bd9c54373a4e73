package io.github.indexfit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RowRolesTest {
    @TempDir
    Path folder;

    private Path write(String name, String header, List<String> rows) throws IOException {
        return Files.writeString(folder.resolve(name), header + "\n" + String.join("\n", rows) + "\n");
    }

    private String predictions(Path fitted, Path data, Object... options) {
        List<Object> args = new ArrayList<>(List.of("fit", fitted, "-o", folder.resolve("model.json")));
        args.addAll(List.of(options));
        Run.ok(args.toArray());
        return Run.ok("predict", folder.resolve("model.json"), data).out();
    }

    @Test
    void rowsOfWeightOrCountZeroSupplyNothing() throws IOException {
        Random random = new Random(1);
        List<String> rows = new ArrayList<>();
        for (int i = 0; i < 200; i++) {
            double x = random.nextGaussian();
            rows.add(x + "," + (i % 2 == 0 ? "b" : "c") + ",1,"
                    + (x + i % 2 + random.nextGaussian() > 0 ? "yes" : "no"));
        }
        Path clean = write("clean.csv", "x,site,w,y", rows);
        rows.addAll(20, List.of("0.5,a,0,no", "broken,b,0,yes", ",,0,", "1e999,c,0.0,maybe"));
        Path padded = write("padded.csv", "x,site,w,y", rows);
        for (String flag : List.of("--weights", "--counts")) {
            Object[] options = {flag, "w", "--family", "binomial", "--missing", "refuse"};
            assertThat(predictions(padded, clean, options)).isEqualTo(predictions(clean, clean, options));
            assertThat(Run.ok("evaluate", folder.resolve("model.json"), padded).err())
                    .contains("Left out 4 rows of");
        }
    }

    @Test
    void aCountedTableIsReadAsItsExpansion() throws IOException {
        List<String> counted = new ArrayList<>();
        List<String> expanded = new ArrayList<>();
        for (int i = 0; i < 14; i++) {
            // Each town has one row, and would pass for an identifier but for its count.
            counted.add("town" + (char) ('a' + i) + "," + (20 + i) + "," + i % 4);
            for (int copy = 0; copy < 20 + i; copy++) {
                expanded.add("town" + (char) ('a' + i) + "," + i % 4);
            }
        }
        Path table = write("counted.csv", "town,n,y", counted);
        Path repeated = write("expanded.csv", "town,y", expanded);
        String expected = predictions(repeated, table, "--family", "poisson", "--link", "z");
        assertThat(predictions(table, table, "--counts", "n", "--family", "poisson", "--link", "z")
                        .replaceAll("(\\.\\d{5})\\d+", "$1"))
                .isEqualTo(expected.replaceAll("(\\.\\d{5})\\d+", "$1"));
        Path model = folder.resolve("model.json");
        assertThat(Run.ok("evaluate", model, table).out()).containsPattern("these rows +371 ");
        Run.ok("report", model, table, "-o", folder.resolve("report.html"));
    }

    @Test
    void badCountsAreRefusedWithTheirPlace() throws IOException {
        Path fraction = write("fraction.csv", "x,n,y", List.of("1,2,3", "2,0.5,4", "3,1,9"));
        assertThat(Run.refused("fit", fraction, "--counts", "n"))
                .contains("line 3", "the count is 0.5", "whole number");
        Path none = write("none.csv", "x,n,y", List.of("1,0,3", "2,0,4"));
        assertThat(Run.refused("fit", none, "--counts", "n")).contains("all counts are 0");
        assertThat(Run.refused("fit", none, "--counts", "n", "--weights", "n")).contains("one role");
    }
}
