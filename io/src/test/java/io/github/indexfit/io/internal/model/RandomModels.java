package io.github.indexfit.io.internal.model;

import io.github.indexfit.Family;
import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.expression.Expression;
import io.github.indexfit.internal.model.Calibration;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.model.Imputation;
import io.github.indexfit.internal.model.Inference;
import io.github.indexfit.internal.model.LocalQuantiles;
import io.github.indexfit.internal.model.LocalSpread;
import io.github.indexfit.internal.model.OutcomeCutoffs;
import io.github.indexfit.internal.model.Polyline;
import io.github.indexfit.internal.model.QuantileTable;
import io.github.indexfit.internal.model.Scores;
import io.github.indexfit.internal.model.Summary;
import io.github.indexfit.internal.model.SymmetricScores;
import io.github.indexfit.internal.model.TermSummary;
import io.github.indexfit.internal.spec.ModelKind;
import io.github.indexfit.internal.term.Curve;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Line;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.internal.term.ScaledLink;
import io.github.indexfit.internal.term.Spline;
import io.github.indexfit.internal.term.SplineBasis;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Models with random parameters, made without fitting. */
public final class RandomModels {
    private static final String AWKWARD_NAME = "größe \"m\"\\\n\u001b[2J 温度 \uD83D\uDE00";

    private RandomModels() {}

    /** Any mix of the parts that a file can hold, on 7 features. */
    public static FittedModel any(long seed) {
        Random random = new Random(seed * 0x9E3779B97F4A7C15L);
        List<Column> columns = new ArrayList<>(Schema.numbered(3).columns());
        columns.add(Column.number(AWKWARD_NAME));
        columns.add(new Column("on", Column.Kind.BOOLEAN, List.of()));
        columns.add(new Column("colour", Column.Kind.CATEGORY, List.of("", "blue", "red")));
        Family family = Family.values()[random.nextInt(3)];
        Schema schema = new Schema(
                columns,
                family == Family.BINOMIAL
                        ? new Column("sold", Column.Kind.CATEGORY, List.of("no", "yes"))
                        : Column.number("y"),
                random.nextBoolean() ? "w" : null,
                random.nextBoolean() ? "exposure" : null,
                random.nextBoolean() ? "site" : null);
        List<IndexTerm> terms = new ArrayList<>();
        for (int j = random.nextInt(5); j > 0; j--) {
            terms.add(term(random, 7, new double[] {0, 0.5, 1, 1}[random.nextInt(4)], curve(random)));
        }
        return of(random, family, schema, terms, random.nextBoolean());
    }

    /** A Gaussian model on numbered features, with no fills and no standard errors. */
    public static FittedModel plain(int width, List<IndexTerm> terms) {
        return of(new Random(1), Family.GAUSSIAN, Schema.numbered(width), terms, false);
    }

    /** A term that keeps each weight with the given probability. */
    public static IndexTerm term(Random random, int width, double density, Curve curve) {
        double[] weights = new double[width];
        for (int k = 0; k < width; k++) {
            weights[k] = random.nextDouble() < density ? random.nextGaussian() / Math.sqrt(width) : 0;
        }
        return IndexTerm.of(weights, curve);
    }

    public static double[] gaussians(Random random, int count) {
        double[] values = new double[count];
        for (int i = 0; i < count; i++) {
            values[i] = random.nextGaussian();
        }
        return values;
    }

    private static Curve curve(Random random) {
        int kind = random.nextInt(3);
        if (kind == 0) {
            double[] knots =
                    random.doubles(2 + random.nextInt(12), -2, 2).sorted().toArray();
            return new Spline(new SplineBasis(knots), gaussians(random, knots.length + 2));
        }
        double[] p = gaussians(random, 3);
        Expression link =
                Expression.parse(List.of("relu", "tanh", "z^2 - abs(z)").get(random.nextInt(3)));
        return kind == 1 ? new ScaledLink(link, p[0], p[1], p[2]) : new Line(p[0], p[1]);
    }

    /** Any of the three kinds. */
    static Calibration calibration(Random random, int width) {
        double[] levels = {0.25, 0.5, 0.95};
        int kind = random.nextInt(4);
        if (kind == 0) {
            return new SymmetricScores(40, random.doubles(20).sorted().toArray());
        }
        if (kind == 1) {
            return new OutcomeCutoffs(
                    40, levels, random.doubles(3).toArray(), random.doubles(3).toArray());
        }
        List<LocalSpread.Driver> drivers = new ArrayList<>();
        for (int d = random.nextInt(3); d > 0; d--) {
            IndexTerm index = term(random, width, 0.5, new Line(1, 0));
            drivers.add(new LocalSpread.Driver(index.support(), index.weights(), polyline(random)));
        }
        double[] knots = polyline(random).knots();
        return new LocalQuantiles(
                40,
                new LocalSpread(polyline(random), drivers),
                new QuantileTable(
                        levels,
                        knots,
                        random.doubles(3L * knots.length, -2, 0).toArray(),
                        random.doubles(3L * knots.length, 0, 2).toArray()),
                random.nextBoolean(),
                random.nextBoolean() ? 0 : Double.NEGATIVE_INFINITY,
                random.nextBoolean() ? 0 : Double.POSITIVE_INFINITY);
    }

    private static Polyline polyline(Random random) {
        double[] knots = random.doubles(1 + random.nextInt(5), -2, 2).sorted().toArray();
        return new Polyline(knots, gaussians(random, knots.length));
    }

    private static FittedModel of(Random random, Family family, Schema schema, List<IndexTerm> terms, boolean extras) {
        int width = schema.featureNames().size();
        List<TermSummary> known = new ArrayList<>();
        for (IndexTerm term : terms) {
            double[] errors = gaussians(random, term.support().length);
            if (errors.length > 0) {
                errors[0] = Double.NaN;
            }
            known.add(new TermSummary(
                    extras ? errors : null, random.nextDouble(), -3, 3, extras ? gaussians(random, 5) : null, null));
        }
        Scores scores = new Scores(5_000_000_000L, Double.NaN, Double.MIN_VALUE, Double.MAX_VALUE, -0.0);
        Summary summary = new Summary(
                scores,
                extras ? scores : null,
                extras ? new Scores(3, 0.1, 0.2, 0.3, 0.4) : null,
                known,
                gaussians(random, width),
                extras,
                12,
                extras ? List.of("One.", AWKWARD_NAME) : List.of(),
                List.of(new Summary.Start("linear", 0.25, Double.NaN)),
                List.of(new Summary.PathPoint(4, 20, 0.5), new Summary.PathPoint(3, 9, 0.75)),
                List.of(),
                Inference.NONE);
        return new FittedModel(
                ModelKind.values()[random.nextInt(3)],
                family,
                schema,
                extras ? Imputation.of(gaussians(random, width)) : null,
                new Predictor(random.nextGaussian(), terms),
                extras ? calibration(random, width) : Calibration.NONE,
                summary,
                extras ? Map.of("seed", "7") : Map.of());
    }
}
