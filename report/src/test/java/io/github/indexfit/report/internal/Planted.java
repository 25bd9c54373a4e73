package io.github.indexfit.report.internal;

import io.github.indexfit.Family;
import io.github.indexfit.Samples;
import io.github.indexfit.internal.bridge.Bridge;
import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.data.Workers;
import io.github.indexfit.internal.expression.Expression;
import io.github.indexfit.internal.likelihood.Likelihoods;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.model.Calibration;
import io.github.indexfit.internal.model.ColumnSummary;
import io.github.indexfit.internal.model.Contrast;
import io.github.indexfit.internal.model.Contrasts;
import io.github.indexfit.internal.model.CovarianceRoot;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.model.Imputation;
import io.github.indexfit.internal.model.Inference;
import io.github.indexfit.internal.model.Scores;
import io.github.indexfit.internal.model.Summary;
import io.github.indexfit.internal.model.TermSummary;
import io.github.indexfit.internal.spec.ModelKind;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.internal.term.ScaledLink;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** A model built by hand, with rows drawn from it. Feature k is Gaussian with standard deviation k % 3 + 1. */
public record Planted(FittedModel model, double[][] x, double[] y) {

    public static Planted of(Family family, int terms, int rows, int width) {
        SplittableRandom random = new SplittableRandom(rows + 31L * width);
        List<IndexTerm> ridges = new ArrayList<>();
        for (int j = 0; j < terms; j++) {
            double[] w = new double[width];
            Arrays.setAll(w, k -> terms > 1 && k > 0 && random.nextInt(3) == 0 ? 0 : random.nextGaussian());
            double length = Math.sqrt(Arrays.stream(w).map(v -> v * v).sum());
            Arrays.setAll(w, k -> w[k] / length);
            ridges.add(IndexTerm.of(w, new ScaledLink(Expression.parse("tanh"), 2 / Math.sqrt(terms), 0.7, 0.3)));
        }
        Predictor predictor = new Predictor(0.5, ridges);
        double[][] x = new double[rows][width];
        double[] y = new double[rows];
        for (int i = 0; i < rows; i++) {
            Arrays.setAll(x[i], k -> (k % 3 + 1) * random.nextGaussian());
            double[] eta = new double[1];
            predictor.evaluate(x[i], 1, width, eta);
            y[i] = draw(family, Likelihoods.of(family).mean(eta[0]), random);
        }
        return new Planted(model(family, Schema.numbered(width), predictor, List.of()), x, y);
    }

    /** A model with a made-up summary, whose fitted range is −10 to 10 for every index. */
    public static FittedModel model(Family family, Schema schema, Predictor predictor, List<String> warnings) {
        int terms = predictor.terms().size();
        List<TermSummary> summaries = predictor.terms().stream()
                .map(term -> new TermSummary(
                        filled(term.support().length, 0.05), 1.0 / terms, -10, 10, new double[] {0.4, 0.05, 0.4}, null))
                .toList();
        Scores scores = new Scores(100, 0.9, 0.3, 0.2, 0.09);
        Summary summary = new Summary(
                scores,
                scores,
                null,
                summaries,
                filled(schema.featureNames().size(), 0.25),
                true,
                7,
                warnings,
                List.of(new Summary.Start("linear", 0.1, 1), new Summary.Start("degree 2", 0.8, 0.2)),
                List.of(new Summary.PathPoint(terms, 300, 0.08), new Summary.PathPoint(terms, 9, 2)),
                List.of(),
                Inference.NONE);
        ModelKind kind = terms > 1 ? ModelKind.NETWORK : ModelKind.SINGLE;
        return new FittedModel(kind, family, schema, null, predictor, Calibration.NONE, summary, Map.of());
    }

    public Planted named(Schema schema, List<String> warnings) {
        return new Planted(model(model.family(), schema, model.predictor(), warnings), x, y);
    }

    /** The model with this inference, and with its raw weights and their errors doubled as standardised ones. */
    public static FittedModel inferred(FittedModel model, @Nullable Imputation imputation, Inference inference) {
        Summary old = model.summary();
        List<TermSummary> terms = new ArrayList<>();
        for (IndexTerm term : model.predictor().terms()) {
            TermSummary known = old.terms().get(terms.size());
            TermSummary.Standardized scaled =
                    new TermSummary.Standardized(Dense.scaled(term.weights(), 2), filled(term.support().length, 0.1));
            terms.add(new TermSummary(known.standardErrors(), known.share(), -10, 10, known.band(), scaled));
        }
        Summary summary = new Summary(
                old.fitted(),
                null,
                null,
                terms,
                old.effects(),
                true,
                7,
                old.warnings(),
                old.starts(),
                old.path(),
                List.of(),
                inference);
        return new FittedModel(
                model.kind(),
                model.family(),
                model.schema(),
                imputation,
                model.predictor(),
                Calibration.NONE,
                summary,
                Map.of());
    }

    /** With made-up effects, which are the coefficients too. Later columns are more important. */
    public Planted withEffects() {
        List<Contrast> effects = new ArrayList<>();
        List<ColumnSummary> columns = new ArrayList<>();
        double count = model.schema().columns().size();
        for (Column column : model.schema().columns()) {
            columns.add(
                    new ColumnSummary(column.name(), (columns.size() + 1) * 2 / (count * (count + 1)), 0.02, -9, 9));
            List<Contrast.Change> changes = column.levels().isEmpty()
                    ? List.of(Contrast.Change.slope(column.name()))
                    : column.levels().stream()
                            .skip(1)
                            .map(level -> Contrast.Change.ofLevel(
                                    column.name(), level, column.levels().get(0)))
                            .toList();
            changes.forEach(change -> effects.add(new Contrast(change, 0.5, 0.25, Double.POSITIVE_INFINITY)));
        }
        Contrasts contrasts = new Contrasts(effects, CovarianceRoot.NONE);
        Inference inference = new Inference(
                contrasts, List.of(), contrasts, columns, new double[0], -120, 4, 248, 1, 0.3, null, null);
        return new Planted(inferred(model, null, inference), x, y);
    }

    public static Rows rows(Samples samples, int threads) {
        return Bridge.unwrap(samples).rows(Workers.of(threads));
    }

    public String report(String title) {
        return ReportPage.render(model, rows(Samples.of(x, y), 1), title);
    }

    private static double[] filled(int length, double value) {
        return DoubleStream.generate(() -> value).limit(length).toArray();
    }

    private static double draw(Family family, double mean, SplittableRandom random) {
        if (family != Family.POISSON) {
            return family == Family.GAUSSIAN ? mean + 0.3 * random.nextGaussian() : random.nextDouble() < mean ? 1 : 0;
        }
        int count = 0;
        for (double time = random.nextExponential(); time < mean; time += random.nextExponential()) {
            count++;
        }
        return count;
    }
}
