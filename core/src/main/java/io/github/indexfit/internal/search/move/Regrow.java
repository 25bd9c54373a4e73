package io.github.indexfit.internal.search.move;

import io.github.indexfit.internal.search.Move;
import io.github.indexfit.internal.search.SearchContext;
import io.github.indexfit.internal.search.Threshold;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.Stepwise;
import java.util.List;

/** Frees the pruned weights whose score statistics are largest. */
public final class Regrow implements Move {
    @Override
    public List<Fit> propose(Fit present, SearchContext context) {
        int wished = Threshold.REGROWN.count() + (int) (Threshold.PRUNED_SHARE.get() * present.weightCount());
        int count = Math.max(0, Math.min(wished, context.rows().size() / 3 - 1 - present.weightCount()));
        Fit grown = Stepwise.regrow(context.rows(), present, count, context.problem()::selectable);
        return grown.weightCount() > present.weightCount() ? List.of(grown) : List.of();
    }
}
