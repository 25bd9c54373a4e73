package io.github.indexfit.internal.fit;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.inference.TermStatistics;
import io.github.indexfit.internal.model.Calibration;
import io.github.indexfit.internal.model.Estimate;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.model.Imputation;
import io.github.indexfit.internal.model.Inference;
import io.github.indexfit.internal.model.Scores;
import io.github.indexfit.internal.model.Summary;
import io.github.indexfit.internal.model.TermSummary;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.ModelKind;
import io.github.indexfit.internal.term.Curve;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.internal.term.Spline;
import io.github.indexfit.internal.term.SplineBasis;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A fit in the file's units, with weights of length 1, before its terms are put in order.
 *
 * @param errors for each term, standard errors along its support; empty if there are none
 * @param bands for each term, the standard errors of its curve; empty if there are none
 */
record MeasuredFit(
        Estimate estimate,
        TermStatistics profile,
        List<double[]> errors,
        List<double[]> bands,
        @Nullable HeldOutScores heldOut,
        Calibration calibration) {

    FittedModel complete(
            Schema schema, double @Nullable [] fills, FitOptions options, AtomicInteger passes, List<String> notes) {
        Predictor model = estimate.predictor();
        Scores scores = profile.tally().scores(1);
        if (!Double.isFinite(scores.rmse() + scores.deviance())) {
            throw new InvalidInputException("The fitted model's predictions are not finite on these rows. "
                    + "Check that the link is defined for every z, or use --link learn.");
        }
        int count = model.terms().size();
        List<IndexTerm> terms = new ArrayList<>(model.terms());
        if (options.kind() == ModelKind.SINGLE && terms.get(count - 1).curve().isLinear()) {
            terms.set(
                    count - 1,
                    terms.get(count - 1).withCurve(straight(terms.get(count - 1).curve(), count - 1)));
        }
        List<Integer> order = new ArrayList<>();
        for (int j = 0; j < count; j++) {
            order.add(j);
        }
        // Neurons of a given mask keep the mask's order; a linear part comes last.
        order.sort(
                Comparator.<Integer, Boolean>comparing(j -> terms.get(j).curve().isLinear())
                        .thenComparingDouble(j -> options.mask() == null ? -profile.share(j) : 0));
        List<IndexTerm> ordered = new ArrayList<>();
        List<TermSummary> summaries = new ArrayList<>();
        int width = schema.featureNames().size();
        for (int j : order) {
            IndexTerm term =
                    IndexTerm.of(terms.get(j).dense(width), terms.get(j).curve());
            ordered.add(term);
            summaries.add(summarise(j, term, width));
        }
        Summary summary = new Summary(
                scores,
                heldOut == null ? null : heldOut.model(),
                heldOut == null ? null : heldOut.line(),
                List.copyOf(summaries),
                profile.effects(model, width),
                estimate.converged(),
                passes.get(),
                Stream.concat(notes.stream(), estimate.warnings().stream()).toList(),
                List.copyOf(estimate.starts()),
                List.copyOf(estimate.path()),
                Inference.NONE);
        return new FittedModel(
                options.kind(),
                options.family(),
                schema,
                fills == null ? null : Imputation.of(fills),
                new Predictor(model.intercept(), List.copyOf(ordered)),
                calibration,
                summary,
                options.describe());
    }

    private Spline straight(Curve line, int j) {
        double lowest = profile.lowest(j);
        double highest = profile.highest(j) > lowest ? profile.highest(j) : lowest + Math.max(1, Math.abs(lowest));
        return Spline.straight(new SplineBasis(new double[] {lowest, highest}), line.slope(0), line.value(0));
    }

    private TermSummary summarise(int j, IndexTerm kept, int width) {
        double[] keptErrors = null;
        if (!errors.isEmpty()) {
            double[] dense = estimate.predictor()
                    .terms()
                    .get(j)
                    .withWeights(errors.get(j))
                    .dense(width);
            keptErrors = new double[kept.support().length];
            java.util.Arrays.setAll(keptErrors, k -> dense[kept.support()[k]]);
        }
        double[] band = bands.isEmpty() || kept.support().length == 0 ? null : bands.get(j);
        return new TermSummary(keptErrors, profile.share(j), profile.lowest(j), profile.highest(j), band, null);
    }
}
