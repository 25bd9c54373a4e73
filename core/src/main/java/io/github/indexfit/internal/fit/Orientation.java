package io.github.indexfit.internal.fit;

import io.github.indexfit.internal.hermite.LinkAnalysis;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Refiner;
import io.github.indexfit.internal.single.GivenLink;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.ScaledLink;
import java.util.ArrayList;
import java.util.List;

/**
 * The rule for the sign of w, where the model leaves it open: a link with a clear trend rises, and otherwise the
 * feature that weighs most per standard deviation has a positive weight. A given link is never mirrored.
 */
final class Orientation {
    /** A link has a clear trend when it correlates this well with its index. */
    private static final double CLEAR_TREND = 0.5;

    private Orientation() {}

    static Fit fixed(Fit fit, Sample sample) {
        double intercept = fit.model().intercept();
        List<IndexTerm> terms = new ArrayList<>();
        for (IndexTerm found : fit.terms()) {
            IndexTerm term = found.curve() instanceof ScaledLink given && given.scale() < 0 ? reversed(found) : found;
            if (term.curve() instanceof ScaledLink given && !given.link().isRelu() && isBackward(term, sample)) {
                GivenLink link = new GivenLink(given.link());
                LinkAnalysis analysis = link.analysis();
                // g(t) = g(−t) for an even link, and 2·mean − g(−t) for an odd one.
                if (analysis.isEven() || link.isOdd()) {
                    double amplitude = analysis.isEven() ? given.amplitude() : -given.amplitude();
                    intercept += (given.amplitude() - amplitude) * analysis.mean();
                    term = reversed(term)
                            .withCurve(new ScaledLink(given.link(), amplitude, given.scale(), -given.shift()));
                }
            } else if (!(term.curve() instanceof ScaledLink) && isBackward(term, sample)) {
                term = reversed(term);
            }
            terms.add(term);
        }
        return fit.restated(intercept, terms);
    }

    /** The same function, with w negated. */
    private static IndexTerm reversed(IndexTerm term) {
        return new IndexTerm(
                term.support(), Dense.scaled(term.weights(), -1), term.curve().mirrored());
    }

    private static boolean isBackward(IndexTerm term, Sample sample) {
        double[] z = sample.first(2000).index(term);
        double trend = Statistics.correlation(z, Refiner.values(term.curve(), z));
        if (Math.abs(trend) >= CLEAR_TREND) {
            return trend < 0;
        }
        double heaviest = 0;
        for (double weight : term.weights()) {
            heaviest = Math.abs(weight) > Math.abs(heaviest) ? weight : heaviest;
        }
        return heaviest < 0;
    }
}
