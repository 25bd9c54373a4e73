package io.github.indexfit.benchmarks.scoreboard;

import io.github.indexfit.Samples;
import io.github.indexfit.io.DataReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** Draws a {@link WellPosedFit}'s table: six features of variance 1, of which four make up an index of variance about 1. */
final class WellPosedTable {
    private static final double[] WEIGHTS = {0.6, -0.5, 0.45, 0.4, 0, 0};
    private static final double[] LEVEL_SHARES = {0.35, 0.25, 0.2, 0.12, 0.08};
    private static final double[] LEVEL_VALUES = {0, 1, -1, 2, -1.5};
    private static final int GROUPS = 50;

    private final WellPosedFit design;
    private final Draws draws;
    private final double[] groupEffects;

    private record Row(double[] x, int level, double extra, double y) {}

    private WellPosedTable(WellPosedFit design, Draws draws) {
        this.design = design;
        this.draws = draws;
        groupEffects = draws.normal(GROUPS);
    }

    /** Passes the table through this file, since categories come from text. */
    static Samples draw(WellPosedFit design, Draws draws, Path file) throws IOException {
        WellPosedTable table = new WellPosedTable(design, draws);
        List<Row> rows = new ArrayList<>();
        for (int i = 0; i < design.rows(); i++) {
            rows.add(table.row(i * GROUPS / design.rows()));
        }
        if (design.extra().startsWith("sorted")) {
            rows.sort(Comparator.comparingDouble(row -> design.extra().endsWith("y") ? row.y() : row.x()[0]));
        }
        Files.writeString(
                file, rows.stream().map(table::line).collect(Collectors.joining("", "x1,x2,x3,x4,x5,x6,e,y\n", "")));
        DataReader reader = DataReader.defaults().withTarget("y").withFamily(design.family());
        return (switch (design.extra()) {
                    case "offset" -> reader.withOffset("e");
                    case "weights" -> reader.withWeights("e");
                    case "groups" -> reader.withGroup("e");
                    default -> reader.withIgnore(List.of("e"));
                })
                .read(file);
    }

    private String line(Row row) {
        String[] cells = Arrays.stream(row.x()).mapToObj(Double::toString).toArray(String[]::new);
        if (design.features().equals("categories")) {
            cells[0] = "level" + row.level();
            cells[3] = row.x()[3] > 0 ? "yes" : "no";
            cells[4] = "site" + (int) Math.min(7, 4 * Math.abs(row.x()[4]));
        }
        return String.join(",", cells) + "," + row.extra() + "," + row.y() + "\n";
    }

    private Row row(int group) {
        double[] x = draws.normal(WEIGHTS.length);
        double common = draws.normal();
        int level = 0;
        for (double u = draws.uniform(0, 1); level + 1 < LEVEL_SHARES.length && u > LEVEL_SHARES[level]; level++) {
            u -= LEVEL_SHARES[level];
        }
        switch (design.features()) {
            case "correlated" -> Arrays.setAll(x, k -> 0.7 * (x[k] + common));
            // A lognormal variable with σ = 0.8 has mean 1.377 and deviation 1.304.
            case "skewed" -> Arrays.setAll(x, k -> (Math.exp(0.8 * x[k]) - 1.377) / 1.304);
            case "categories" -> {
                x[0] = LEVEL_VALUES[level];
                x[3] = Math.signum(x[3]);
            }
            default -> {}
        }
        double extra = switch (design.extra()) {
            case "offset" -> draws.uniform(-1.5, 1.5);
            case "weights" -> 50 * Math.exp(0.6 * draws.normal());
            default -> group;
        };
        double shift = design.extra().equals("groups") ? 0.3 * groupEffects[group] : 0;
        double signal = link(Vectors.dot(WEIGHTS, x)) + shift;
        return new Row(x, level, extra, response(signal, design.extra().equals("offset") ? extra : 0, x[5]));
    }

    private double link(double z) {
        return switch (design.link()) {
            case "line" -> z;
            case "tanh" -> 1.4 * Math.tanh(1.5 * z);
            case "convex" -> 0.8 * Math.log1p(Math.exp(2.5 * z)) - 0.9;
            default -> 2 * Math.sqrt(0.1 + z * z) - 1.7;
        };
    }

    private double response(double signal, double offset, double idle) {
        double spread = switch (design.noise()) {
            case "with the mean" -> 0.7 * Math.exp(0.7 * Math.min(signal, 3));
            case "with a feature" -> 0.1 + Math.min(Math.abs(idle), 3);
            default -> 1;
        };
        return switch (design.family()) {
            default -> offset + signal + 0.5 * spread * draws.normal();
            case BINOMIAL -> draws.chance(1 / (1 + Math.exp(0.5 - offset - 1.5 * signal))) ? 1 : 0;
            case POISSON -> {
                double sigma = design.noise().equals("even") ? 0 : 0.3 * Math.sqrt(spread);
                double frailty = sigma * draws.normal() - sigma * sigma / 2;
                yield draws.poisson(Math.exp(1 + offset + 0.6 * signal + frailty));
            }
        };
    }
}
