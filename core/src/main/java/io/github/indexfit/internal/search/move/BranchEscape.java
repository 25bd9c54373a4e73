package io.github.indexfit.internal.search.move;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.feature.Features;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Move;
import io.github.indexfit.internal.search.SearchContext;
import io.github.indexfit.internal.search.Stage;
import io.github.indexfit.internal.search.Threshold;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.term.IndexTerm;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * With few rows for each parameter, a row near a turn of the link can hold itself on the wrong branch, which makes a
 * shallow local optimum. Solving once without those rows lets them go.
 */
public final class BranchEscape implements Move {
    @Override
    public List<Fit> propose(Fit present, SearchContext context) {
        Sample rows = context.rows();
        boolean few = rows.size() < Threshold.FEW_ROWS_PER_PARAMETER.get() * present.effectiveParameters();
        List<Fit> escaped = new ArrayList<>();
        for (int margins = 1; few && context.stage() == Stage.WHOLE && margins <= 2; margins++) {
            double margin = margins * Threshold.TURN_MARGIN.get() * Statistics.deviation(rows.index(present.last()));
            Sample rest = rows.mapped(rows.width(), block -> awayFromTurns(block, present.last(), margin));
            if (rest.size() < rows.size() && rest.size() > present.effectiveParameters()) {
                escaped.add(context.solver()
                        .withDamping(1e-6)
                        .until(2 * Threshold.FIRST_STEPS.count(), 1)
                        .solve(rest, present));
            }
        }
        return escaped;
    }

    private static Block awayFromTurns(Block block, IndexTerm term, double margin) {
        double[] z = new double[block.rows()];
        term.project(Features.of(block), 0, z.length, z);
        IntPredicate away =
                i -> term.curve().slope(z[i] - margin) * term.curve().slope(z[i] + margin) >= 0;
        int[] chosen = IntStream.range(0, z.length).filter(away).toArray();
        return block.select(chosen, chosen.length, block.firstRow());
    }
}
