package io.github.indexfit.internal.spec;

/** Hears every iterate of a published algorithm, in order, on the thread that called the fit. */
@FunctionalInterface
public interface Trace {
    /**
     * Takes one iterate.
     *
     * @param stage what the descent is for; each descent counts its steps from 0
     * @param loss the mean squared error on all the rows of that descent
     * @param weights a row for each term and a column for each feature, which the listener may keep
     */
    void visit(String stage, int step, double loss, double[][] weights);
}
