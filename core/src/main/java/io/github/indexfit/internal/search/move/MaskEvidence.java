package io.github.indexfit.internal.search.move;

import io.github.indexfit.internal.search.Pruner;
import io.github.indexfit.internal.search.SearchContext;
import io.github.indexfit.internal.search.Stage;
import io.github.indexfit.internal.search.Threshold;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.Stepwise;
import io.github.indexfit.internal.spec.FitOptions;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/** How well the data bears out a pruned network's mask. */
public final class MaskEvidence {
    private MaskEvidence() {}

    /** Whether the mask leaves most weights out, keeps hardly any narrowly, and hides no sum of small effects. */
    public static boolean isClear(Fit fit, SearchContext context) {
        double[] all = Stepwise.promises(context.rows(), fit, context.problem()::selectable);
        DoubleSummaryStatistics pruned =
                Arrays.stream(all).filter(promise -> promise > 0).summaryStatistics();
        // Under noise each pruned weight's score statistic is a χ² with one degree of freedom.
        double count = (double) pruned.getCount();
        double excess = (pruned.getSum() / context.dispersion(fit) - count) / Math.sqrt(2 * count);
        return context.problem().size(fit) > 0
                && count > fit.weightCount()
                && pruned.getMax() < context.weightPrice() * context.dispersion(fit)
                && excess <= Threshold.QUIET.get()
                && Pruner.narrowlyKept(fit, context) <= Threshold.NARROW_SHARE.get() * fit.weightCount();
    }

    /** Removes the weights of a shrunken network that are worth almost nothing. */
    public static List<Fit> withoutIdleWeights(Fit found, SearchContext context) {
        FitOptions options = context.problem().options();
        return context.stage() != Stage.WHOLE || options.keepsAll() || options.terms() > 0
                ? List.of()
                : List.of(context.solve(context.tidy(
                        Pruner.at(context, Threshold.TOKEN_PRICE.get()).cut(found, Integer.MAX_VALUE))));
    }
}
