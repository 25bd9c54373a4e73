package io.github.indexfit.benchmarks;

import io.github.indexfit.Effect;
import io.github.indexfit.Family;
import io.github.indexfit.IndexModel;
import io.github.indexfit.internal.bridge.Bridge;
import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.data.LocalRows;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.data.TableBuilder;
import io.github.indexfit.internal.data.Workers;
import io.github.indexfit.internal.fit.Estimators;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.Option;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** A seeded table whose effects are known: three numbers, a flag and two categories act, and three columns are idle. */
final class PlantedEffects {
    /** What sets a table apart from a thousand Gaussian rows with a curved link. */
    enum Kind {
        GAUSSIAN(Family.GAUSSIAN, 1000, "single"),
        /** Lognormal features, and skewed noise that grows with the mean. */
        SKEWED(Family.GAUSSIAN, 1000, "single"),
        /** About ten rows a level. */
        SMALL(Family.GAUSSIAN, 150, "single"),
        /** Noise so loud that the weights are shrunk by a third. */
        FAINT(Family.GAUSSIAN, 1000, "single"),
        /** Fifty groups that share a part of the noise and of the first feature. */
        GROUPED(Family.GAUSSIAN, 1000, "single"),
        /** One response in 25 is wild. Fitted with the robust loss. */
        OUTLIERS(Family.GAUSSIAN, 1000, "single"),
        YES_NO(Family.BINOMIAL, 1000, "single"),
        /** Counts with variance μ + μ²/2. */
        COUNTS(Family.POISSON, 1000, "single"),
        TWO_INDICES(Family.GAUSSIAN, 1000, "multi"),
        NETWORK(Family.GAUSSIAN, 1000, "network");

        private final Family family;
        private final int rows;
        private final String model;

        Kind(Family family, int rows, String model) {
            this.family = family;
            this.rows = rows;
            this.model = model;
        }
    }

    private static final List<String> NAMES =
            List.of("x1", "x2", "x3", "idle1", "idle2", "flag", "band", "site", "idle3");
    private static final int FLAG = 5;
    private static final int BAND = 6;
    private static final int SITE = 7;
    private static final int[] LEVELS = {4, 12, 6};
    /** The first band is small, and far from the others. */
    private static final double[] BAND_EFFECTS = {-1.2, -0.2, 0.2, 0.6};

    private static final int GROUPS = 50;

    private final Kind kind;
    private final Random random;
    private final double[] siteEffects;
    private final double[] groupFeatures;
    private final double[][] cells;

    PlantedEffects(Kind kind, int seed) {
        this.kind = kind;
        random = new Random(1_000_003L * seed + kind.name().hashCode());
        siteEffects = gaussians(LEVELS[1], 0.3);
        groupFeatures = gaussians(GROUPS, kind == Kind.GROUPED ? 0.7 : 0);
        cells = IntStream.range(0, kind.rows).mapToObj(this::drawRow).toArray(double[][]::new);
    }

    static boolean isIdle(String column) {
        return column.startsWith("idle");
    }

    private double[] gaussians(int count, double deviation) {
        return IntStream.range(0, count)
                .mapToDouble(k -> deviation * random.nextGaussian())
                .toArray();
    }

    private double[] drawRow(int i) {
        double[] row = Arrays.copyOf(gaussians(FLAG, 1), NAMES.size());
        row[0] += groupFeatures[i % GROUPS];
        row[3] = 0.6 * row[0] + 0.8 * row[3];
        for (int k = 0; k < FLAG && kind == Kind.SKEWED; k++) {
            row[k] = 1.5 * (Math.exp(0.6 * row[k]) - 1.2);
        }
        row[FLAG] = random.nextDouble() < 0.2 ? 1 : 0;
        row[BAND] = random.nextDouble() < 0.12 ? 0 : 1 + random.nextInt(LEVELS[0] - 1);
        row[SITE] = random.nextInt(LEVELS[1]);
        row[SITE + 1] = random.nextInt(LEVELS[2]);
        return row;
    }

    private double mean(double[] row) {
        double z = 0.7 * row[0]
                - 0.4 * row[1]
                + 0.2 * row[2]
                + 0.5 * row[FLAG]
                + BAND_EFFECTS[(int) row[BAND]]
                + siteEffects[(int) row[SITE]];
        double curve = 1.5 * Math.tanh(z) + 0.4 * z;
        return switch (kind) {
            case YES_NO -> 1 / (1 + Math.exp(1 - curve));
            case COUNTS -> Math.exp(0.5 + 0.5 * curve);
            case TWO_INDICES -> curve + Math.sqrt(1 + Math.pow(row[1] + row[2] + 0.5, 2));
            case NETWORK -> 2 * Math.max(0, z) - Math.max(0, row[1] + row[2]);
            default -> curve;
        };
    }

    private double respond(double mean, double groupNoise) {
        return switch (kind) {
            case YES_NO -> random.nextDouble() < mean ? 1 : 0;
            case COUNTS -> PoissonDraws.of(random, mean * (random.nextExponential() + random.nextExponential()) / 2);
            case SKEWED -> mean + 0.5 * Math.exp(0.35 * mean) * (random.nextExponential() - 1);
            case FAINT -> mean + 6 * random.nextGaussian();
            case OUTLIERS -> mean + (random.nextInt(25) == 0 ? 20 : 0.5) * random.nextGaussian();
            default -> mean + groupNoise + 0.5 * random.nextGaussian();
        };
    }

    /** Draws the responses, and fits them. */
    IndexModel fit() {
        List<Column> columns = new ArrayList<>();
        for (int c = 0; c < NAMES.size(); c++) {
            int column = c;
            columns.add(
                    c < BAND
                            ? Column.number(NAMES.get(c))
                            : new Column(
                                    NAMES.get(c),
                                    Column.Kind.CATEGORY,
                                    Arrays.stream(cells)
                                            .map(row -> Integer.toString((int) row[column]))
                                            .distinct()
                                            .sorted()
                                            .toList()));
        }
        Schema schema = new Schema(columns, Column.number("y"), null, null, kind == Kind.GROUPED ? "group" : null);
        double[] groupNoise = gaussians(GROUPS, kind == Kind.GROUPED ? 0.4 : 0);
        List<String> features = schema.featureNames();
        try (TableBuilder builder = new TableBuilder(schema)) {
            for (int i = 0; i < cells.length; i++) {
                double[] x = Arrays.copyOf(Arrays.copyOf(cells[i], BAND), features.size());
                for (int c = BAND; c < NAMES.size(); c++) {
                    int feature = features.indexOf(NAMES.get(c) + "=" + (int) cells[i][c]);
                    if (feature >= 0) {
                        x[feature] = 1;
                    }
                }
                builder.add(x, respond(mean(cells[i]), groupNoise[i % GROUPS]), 1, 0, i % GROUPS, i + 1);
            }
            FitOptions options = FitOptions.defaults()
                    .with(Option.MODEL, kind.model)
                    .with(Option.FAMILY, kind.family)
                    .with(Option.ROBUST, kind == Kind.OUTLIERS);
            return Bridge.wrap(Estimators.fit(new LocalRows(builder.build(), Workers.of(0)), schema, options));
        }
    }

    /** The planted mean's effect over this table's own rows. */
    double truth(Effect effect) {
        int column = NAMES.indexOf(effect.column());
        double step = 1e-5;
        return Arrays.stream(cells)
                .mapToDouble(row -> column < FLAG
                        ? (meanAt(row, column, row[column] + step) - meanAt(row, column, row[column] - step))
                                / (2 * step)
                        : meanAt(row, column, Integer.parseInt(effect.level().orElse("1")))
                                - meanAt(
                                        row,
                                        column,
                                        Integer.parseInt(effect.reference().orElse("0"))))
                .average()
                .orElseThrow();
    }

    private double meanAt(double[] row, int column, double value) {
        double[] moved = row.clone();
        moved[column] = value;
        return mean(moved);
    }
}
