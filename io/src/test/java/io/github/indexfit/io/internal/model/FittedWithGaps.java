package io.github.indexfit.io.internal.model;

import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.data.LocalRows;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.data.TableBuilder;
import io.github.indexfit.internal.data.Workers;
import io.github.indexfit.internal.fit.Estimators;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.Option;
import java.util.List;
import java.util.Random;

/** A fitted model with every part of format 2: a gap level, a gap indicator, a linear part and covariances. */
public record FittedWithGaps(FittedModel model, double[][] rows) {
    private static final int ROWS = 400;

    public static FittedWithGaps of(String kind) {
        Random random = new Random(1);
        Schema schema = new Schema(
                List.of(
                        Column.number("x"),
                        Column.number("dose"),
                        new Column("site", Column.Kind.CATEGORY, List.of("a", "b", "c")),
                        Column.number("flag")),
                Column.number("y"),
                null,
                null,
                null);
        double[][] rows = new double[ROWS][];
        try (TableBuilder builder = new TableBuilder(schema)) {
            for (int i = 0; i < ROWS; i++) {
                int site = random.nextInt(4);
                double gap = site == 3 ? Double.NaN : 0;
                double dose = random.nextGaussian();
                rows[i] = new double[] {
                    random.nextGaussian(),
                    i % 5 == 0 ? Double.NaN : dose,
                    gap + (site == 1 ? 1 : 0),
                    gap + (site == 2 ? 1 : 0),
                    i % 2
                };
                double y = Math.abs(rows[i][0] + (i % 5 == 0 ? 2 : dose) + 0.5 * site)
                        + i % 2
                        + (kind.equals("auto") || kind.equals("joint") ? Math.sin(2 * rows[i][0]) * site : 0)
                        + 0.2 * random.nextGaussian();
                builder.add(rows[i], y, 1, 0, 0, i + 1);
            }
            FitOptions plain = FitOptions.defaults();
            FitOptions options = switch (kind) {
                case "auto" -> plain.with(Option.MODEL, kind);
                case "joint" ->
                    plain.with(Option.MODEL, "multi").with(Option.LINK, kind).with(Option.TERMS, 2);
                case "smooth" -> plain.with(Option.SMOOTH, List.of("x"));
                default -> plain.with(Option.MODEL, kind).with(Option.LINEAR, List.of("flag"));
            };
            return new FittedWithGaps(
                    Estimators.fit(new LocalRows(builder.build(), Workers.of(1)), schema, options), rows);
        }
    }
}
