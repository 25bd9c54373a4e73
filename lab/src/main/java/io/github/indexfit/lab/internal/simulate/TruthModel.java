package io.github.indexfit.lab.internal.simulate;

import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.inference.TermStatistics;
import io.github.indexfit.internal.likelihood.Likelihood;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.model.Calibration;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.model.Inference;
import io.github.indexfit.internal.model.Summary;
import io.github.indexfit.internal.model.TermSummary;
import io.github.indexfit.internal.spec.ModelKind;
import io.github.indexfit.internal.term.Predictor;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A planted model in the form of a fitted one, so that every command can read it from a model file. */
public final class TruthModel {
    private TruthModel() {}

    /** The truth, with its scores on some simulated rows from one pass. The settings are kept as a record of origin. */
    public static FittedModel of(
            Predictor truth, ModelKind kind, Rows rows, String target, Map<String, String> settings) {
        return of(
                truth,
                kind,
                rows,
                Schema.numbered(rows.width()).withTargets(List.of(Column.number(target))),
                Loss.squared().likelihood(),
                settings);
    }

    /** The same for any family. */
    public static FittedModel of(
            Predictor truth,
            ModelKind kind,
            Rows rows,
            Schema schema,
            Likelihood likelihood,
            Map<String, String> settings) {
        TermStatistics profile = TermStatistics.of(rows, truth, likelihood);
        List<TermSummary> terms = IntStream.range(0, truth.terms().size())
                .mapToObj(j -> new TermSummary(
                        null, profile.share(j), profile.lowest(j, 0), profile.highest(j, 0), null, null))
                .toList();
        Summary summary = new Summary(
                profile.tally().scores(1),
                null,
                null,
                terms,
                truth.predictors() == 1
                        ? profile.effects(truth, rows.width(), 0)
                        : Dense.filled(rows.width(), Double.NaN),
                true,
                0,
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                Inference.NONE);
        return new FittedModel(kind, likelihood, schema, null, truth, Calibration.NONE, summary, settings);
    }
}
