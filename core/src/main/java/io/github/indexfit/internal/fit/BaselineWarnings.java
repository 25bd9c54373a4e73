package io.github.indexfit.internal.fit;

import io.github.indexfit.internal.expression.Expression;
import io.github.indexfit.internal.inference.MetricSums;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.model.Scores;
import io.github.indexfit.internal.search.Baselines;
import io.github.indexfit.internal.search.Problem;
import io.github.indexfit.internal.search.Search;
import io.github.indexfit.internal.search.Threshold;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.spec.ModelKind;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a model compares with a constant and with a line, in plain words. */
final class BaselineWarnings {
    /** The ratios of held-out deviances from which a loss to a constant, and to a line, matters. */
    private static final double WORSE_THAN_CONSTANT = 1.1;

    private static final double WORSE_THAN_LINE = 1.25;

    private final Preparation prepared;
    private final Problem problem;
    private final @Nullable HeldOutScores heldOut;

    private BaselineWarnings(Preparation prepared, @Nullable HeldOutScores heldOut) {
        this.prepared = prepared;
        this.heldOut = heldOut;
        problem = prepared.problem();
    }

    /** At most one warning. */
    static List<String> about(Preparation prepared, Fit fit, @Nullable HeldOutScores heldOut) {
        BaselineWarnings compared = new BaselineWarnings(prepared, heldOut);
        if (Search.bends(fit) > 0) {
            return compared.aboutCurves();
        }
        boolean sloped = fit.terms().stream()
                .anyMatch(term ->
                        !Arrays.equals(term.support(), prepared.problem().linearFeatures())
                                && Dense.length(term.weights()) > 0);
        return sloped ? compared.aboutLine(!fit.model().learnedTransforms().isEmpty()) : compared.aboutConstant();
    }

    /** Held-out scores are not robust, so they do not judge a robust fit. */
    private List<String> aboutCurves() {
        if (heldOut == null || problem.loss().robust()) {
            return List.of();
        }
        Scores model = heldOut.model();
        if (loses(
                model,
                baseline(Baselines.constant(problem.outer().fitting(), problem.loss())),
                WORSE_THAN_CONSTANT,
                Threshold.LEAST_GAIN)) {
            return List.of("On held-out rows the model predicts worse than "
                    + (prepared.survey().hasOffsets() ? "the offset and a constant do" : "the mean does")
                    + ". Do not rely on it.");
        }
        return loses(model, heldOut.line(), WORSE_THAN_LINE, Threshold.CLOSE)
                ? List.of("On held-out rows a linear model predicts clearly better. A few extreme rows may be the "
                        + "cause. Compare the two with cv before relying on this fit.")
                : List.of();
    }

    /** Silent if no curve was tried. */
    private List<String> aboutLine(boolean curves) {
        Expression link = problem.options().link();
        return (link != null && link.isIdentity()) || !problem.holdsOut()
                ? List.of()
                : List.of((curves
                                ? "No link fitted better than a straight one, so the model is a sum of the columns' curves and lines."
                                : "Nothing fitted better than a straight line, so the model is linear.")
                        + noNeurons());
    }

    /** The summary shows a line's held-out scores too, so the words must agree with them. */
    private List<String> aboutConstant() {
        boolean linear = problem.linearFeatures().length > 0;
        String constant = "a constant"
                + (linear ? " beside the linear part" : prepared.survey().hasOffsets() ? " beside the offset" : "");
        if (heldOut != null
                && heldOut.model().deviance()
                        > WORSE_THAN_CONSTANT * heldOut.line().deviance()) {
            return List.of("The evidence for any effect is too weak, so the model is " + constant + "." + noNeurons()
                    + " A line did better on the " + heldOut.line().rows() + " held-out rows, which may be chance. "
                    + "Add rows, or fit that line with --link z --shrink none.");
        }
        return List.of("Nothing fitted clearly better than " + constant + ", so that is the model." + noNeurons());
    }

    private String noNeurons() {
        return problem.options().kind() == ModelKind.NETWORK ? " It has no neurons." : "";
    }

    private Scores baseline(Fit fit) {
        return MetricSums.of(
                        problem.outer().scoring(),
                        fit.model(),
                        fit.loss().likelihood().nominal())
                .scores(prepared.units().labelSpread());
    }

    /** Whether a deviance exceeds another by this ratio, and by this χ² too. */
    private boolean loses(Scores model, Scores other, double leastRatio, Threshold leastChiSquare) {
        double ratio = model.deviance() / other.deviance();
        double independent = model.rows() / problem.loss().designEffect();
        return ratio > leastRatio && independent * Math.log(ratio) > leastChiSquare.get();
    }
}
