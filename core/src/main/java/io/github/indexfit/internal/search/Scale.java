package io.github.indexfit.internal.search;

import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.solve.Evaluation;
import io.github.indexfit.internal.solve.Fit;

/** Compares fits on one scale, which matters for a robust loss, where each fit estimates its own. */
public final class Scale {
    private Scale() {}

    /** The total loss of a fit on these rows, under the loss of the {@code judge}. */
    public static double total(Rows rows, Fit fit, Fit judge) {
        double total = Evaluation.of(rows, fit.model(), judge.loss()).total();
        return Double.isNaN(total) ? Double.POSITIVE_INFINITY : total;
    }

    /** The χ² by which {@code better} beats {@code worse} on these rows. */
    public static double gain(Rows rows, Fit worse, Fit better) {
        return better.loss().gain(total(rows, worse, better), total(rows, better, better), (double) rows.count());
    }
}
