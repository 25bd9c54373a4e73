package io.github.indexfit.internal.fit;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.internal.term.SignChoice;
import java.util.ArrayList;
import java.util.List;

/**
 * The rule for the sign of w, where the model leaves it open: a link with a clear trend rises, and otherwise the
 * feature that weighs most per standard deviation has a positive weight. A monotone link always rises. Each
 * curve says how it can follow the rule.
 */
final class Orientation {
    /** A link has a clear trend when it correlates this well with its index. */
    private static final double CLEAR_TREND = 0.5;

    private Orientation() {}

    static Fit fixed(Fit fit, Sample sample, boolean monotone) {
        Predictor model = fit.model();
        Sample read = sample.first(2000).through(fit.model());
        List<IndexTerm> terms = new ArrayList<>();
        for (IndexTerm given : fit.terms()) {
            IndexTerm term = given.withUnitLoadings(!monotone);
            SignChoice choice = term.curve().oriented(isBackward(term, read, monotone));
            model = model.raised(term, choice.level());
            terms.add(term.withCurve(choice.curve())
                    .withWeights(Dense.scaled(term.weights(), choice.negated() ? -1 : 1)));
        }
        return fit.restated(model.withTerms(terms));
    }

    private static boolean isBackward(IndexTerm term, Sample sample, boolean monotone) {
        if (term.curve().indices() > 1) {
            return false;
        }
        double[] z = sample.index(term);
        double trend = Statistics.correlation(z, term.curve().values(z));
        if (monotone || Math.abs(trend) >= CLEAR_TREND) {
            return trend < 0;
        }
        return Dense.heaviest(term.weights()) < 0;
    }
}
