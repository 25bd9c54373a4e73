package io.github.indexfit.internal.search.move;

import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Move;
import io.github.indexfit.internal.search.SearchContext;
import io.github.indexfit.internal.solve.Fit;
import java.util.List;

/** Removes the index that would be missed least: a weak one, or one that repeats another. */
public final class DropIndex implements Move {
    @Override
    public List<Fit> propose(Fit present, SearchContext context) {
        Sample some = context.someRows();
        int first = context.problem().firstTerm();
        double least = Double.POSITIVE_INFINITY;
        Fit dropped = present;
        for (int j = first; j < present.terms().size(); j++) {
            double[] values = present.term(j).curve().values(some.index(present.term(j)));
            double overlap = 0;
            for (int other = first; other < present.terms().size(); other++) {
                overlap = other == j ? overlap : Math.max(overlap, some.overlap(present.term(j), present.term(other)));
            }
            // Another curve can take over the share of the variance that lies along its own index.
            double lost = Statistics.covariance(values, values) * (1 - overlap * overlap);
            if (lost < least) {
                least = lost;
                dropped = present.withModel(present.model().raised(present.term(j), Statistics.mean(values)))
                        .without(j);
            }
        }
        return context.problem().size(present) > 1 ? List.of(dropped) : List.of();
    }
}
