package io.github.indexfit.internal.search;

import io.github.indexfit.internal.solve.Fit;
import java.util.List;

/** A way to change a model. */
@FunctionalInterface
public interface Move {
    /** Changed models, which need not be solved; none if the move has nothing to offer. */
    List<Fit> propose(Fit present, SearchContext context);

    /** Whether a proposal that does not pay is moved once more before it is given up, as two terms may pay together. */
    default boolean looksAhead() {
        return false;
    }
}
