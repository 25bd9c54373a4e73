package io.github.indexfit;

import io.github.indexfit.internal.model.SubspaceSummary;
import java.util.List;

/**
 * The directions along which a model's prediction changes: the eigenvectors of the mean outer product of its gradients.
 * The response and the numeric columns are measured in standard deviations, so nothing depends on their units. Immutable.
 */
public final class Subspace {
    private final SubspaceSummary summary;
    private final List<String> columns;

    Subspace(SubspaceSummary summary, List<String> columns) {
        this.summary = summary;
        this.columns = columns;
    }

    /** {@return the numeric columns, in the order of each vector's entries} */
    public List<String> columns() {
        return columns;
    }

    /** {@return up to 32 eigenvalues, largest first: each is the mean squared slope along its vector} */
    public double[] eigenvalues() {
        return summary.eigenvalues().clone();
    }

    /** {@return a unit vector for each of the first 10 eigenvalues that is not 0} */
    public double[][] vectors() {
        return summary.vectors().stream().map(double[]::clone).toArray(double[][]::new);
    }

    /** {@return the number of eigenvalues above 1% of the sum of all} */
    public int dimension() {
        return summary.dimension();
    }

    @Override
    public String toString() {
        return "Subspace[" + dimension() + " of " + columns.size() + " dimensions]";
    }
}
