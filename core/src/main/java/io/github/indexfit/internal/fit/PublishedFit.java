package io.github.indexfit.internal.fit;

import io.github.indexfit.internal.coding.CodedModel;
import io.github.indexfit.internal.coding.Coding;
import io.github.indexfit.internal.coding.References;
import io.github.indexfit.internal.data.DenseRows;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.model.Calibration;
import io.github.indexfit.internal.model.Estimate;
import io.github.indexfit.internal.paper.PublishedNetwork;
import io.github.indexfit.internal.paper.PublishedSingleIndex;
import io.github.indexfit.internal.sample.ColumnStatistics;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.sample.Sampler;
import io.github.indexfit.internal.sample.Units;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.ModelKind;
import io.github.indexfit.internal.spec.Option;

/** Runs a published algorithm alone, on the features as they are, with each gap at its feature's mean. */
final class PublishedFit {
    private PublishedFit() {}

    static MeasuredFit run(Rows table, ColumnStatistics survey, Schema schema, FitOptions options) {
        Coding coding = Coding.plain(schema, Preparation.fills(survey, options));
        References references = References.of(coding, survey.featureMeans(), options.columns(Option.REFERENCE));
        Rows rows = coding.view(table);
        Rows dense = DenseRows.of(rows);
        Estimate found = options.kind() == ModelKind.NETWORK
                ? PublishedNetwork.estimate(dense, options)
                : PublishedSingleIndex.estimate(dense, options);
        CodedModel model = new CodedModel(coding, Units.identity(rows.width()), found.predictor());
        Sample sample = SampleDraw.of(rows, survey, Sampler.Size.SMALL, options);
        Measurement measurement =
                new Measurement(model, options.likelihood(schema), table, rows, sample, survey, options);
        FitErrors none = FitErrors.none(measurement.reliability(new int[0], new boolean[rows.width()]), Double.NaN);
        return new MeasuredFit(
                found,
                measurement.describe(
                        schema.outputNames(), none, references, survey.featureMeans(), Double.NaN, j -> null, null),
                null,
                Calibration.NONE);
    }
}
