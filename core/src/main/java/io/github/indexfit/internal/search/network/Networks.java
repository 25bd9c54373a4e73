package io.github.indexfit.internal.search.network;

import io.github.indexfit.internal.search.Supports;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.Prior;
import io.github.indexfit.internal.term.IndexTerm;

/** Reads and edits a network: a fit whose term 0 is the linear part, which may be empty, and the rest neurons. */
public final class Networks {
    public static final int LINE = 0;
    /** Weight decay that vanishes with the noise. It only steadies neurons that few rows determine. */
    public static final Prior STEADYING = new Prior(1, 0.1);

    private Networks() {}

    public static int neuronWeights(Fit fit) {
        return fit.weightCount() - fit.term(LINE).support().length;
    }

    /** The fit plus slope · (a term's index) + level. */
    public static Fit plusLine(Fit fit, double slope, IndexTerm term, double level) {
        return fit.withTerm(LINE, Supports.plus(fit.term(LINE), slope, term))
                .withIntercept(fit.model().intercept() + level);
    }
}
