package io.github.indexfit.internal.search.move;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.search.Move;
import io.github.indexfit.internal.search.SearchContext;
import io.github.indexfit.internal.search.start.DirectionSearch;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.Prior;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Predictor;
import java.util.ArrayList;
import java.util.List;

/** Starts an index model: from the directions that a search finds, and from the line, allowed to bend. */
public record FirstIndex(DirectionSearch search) implements Move {
    @Override
    public List<Fit> propose(Fit present, SearchContext context) {
        if (context.standsOut(present)) {
            return List.of();
        }

        // Validation rows can confirm a line of many weights, which a race, having none, cannot tell from noise.
        DirectionSearch needed = context.standsOut(context.simpler()) ? search.withoutLastResorts() : search;
        List<Fit> starts = new ArrayList<>(new AddIndex(needed, 1).propose(context.base(), context));
        Fit line = context.simpler();
        IndexTerm straight = line.last();
        if (line.loss().predictors() == 1 && Dense.length(straight.weights()) > 0) {
            IndexTerm spline = context.modelClass().refiner().splined(context.rows(), straight);
            Fit bent = Fit.start(new Predictor(0, List.of(spline)), Prior.WEAK, line.loss());
            starts.add(line.without(line.terms().size() - 1).plus(search.linked(context.rows(), bent)));
        }
        return starts;
    }
}
