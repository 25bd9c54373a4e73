package io.github.indexfit;

import io.github.indexfit.internal.model.SubspaceSummary;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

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

    /** {@return for each of the {@link #columns}, its activity score: its mean squared slope within the subspace} */
    public double[] activityScores() {
        return summary.activityScores(columns.size());
    }

    /** {@return for each of the {@link #vectors}, the lower and upper end of a 90% range of its eigenvalue; empty if no rows were held out} */
    public Optional<double[][]> eigenvalueRanges() {
        return Optional.ofNullable(summary.stability())
                .map(stability -> IntStream.range(0, stability.lower().length)
                        .mapToObj(m ->
                                new double[] {stability.lower()[m], stability.upper()[m]})
                        .toArray(double[][]::new));
    }

    /**
     * Says how far the directions may be off.
     *
     * @return for the span of the first 1, 2, … {@link #vectors}, the mean sine of its largest angle with that of a replicate
     *     of the fit: 0 if it is fixed, and near 1 if it is arbitrary; empty if no rows were held out
     */
    public Optional<double[]> distances() {
        return Optional.ofNullable(summary.stability())
                .map(stability -> stability.distances().clone());
    }

    /** {@return the share of replicates of the fit that have the same {@link #dimension}; NaN if no rows were held out} */
    public double sameDimension() {
        SubspaceSummary.Stability stability = summary.stability();
        return stability == null ? Double.NaN : stability.sameDimension();
    }

    @Override
    public String toString() {
        return "Subspace[" + dimension() + " of " + columns.size() + " dimensions]";
    }
}
