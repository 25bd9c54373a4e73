package io.github.indexfit.internal.fit;

import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.inference.TermStatistics;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.model.Calibration;
import io.github.indexfit.internal.model.Estimate;
import io.github.indexfit.internal.paper.PublishedNetwork;
import io.github.indexfit.internal.paper.PublishedSingleIndex;
import io.github.indexfit.internal.sample.Units;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.ModelKind;
import io.github.indexfit.internal.term.Predictor;
import java.util.List;

/** Runs a published algorithm alone, on the features as they are. */
final class PublishedFit {
    private PublishedFit() {}

    static MeasuredFit run(Rows rows, FitOptions options) {
        Estimate found = options.kind() == ModelKind.NETWORK
                ? PublishedNetwork.estimate(rows, options)
                : PublishedSingleIndex.estimate(rows, options);
        Predictor model = Units.identity(rows.width()).restore(found.predictor());
        Estimate estimate = new Estimate(model, found.converged(), found.warnings(), found.starts(), found.path());
        return new MeasuredFit(
                estimate,
                TermStatistics.of(rows, model, Loss.squared().likelihood()),
                List.of(),
                List.of(),
                null,
                Calibration.NONE);
    }
}
