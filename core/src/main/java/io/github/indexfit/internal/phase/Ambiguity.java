package io.github.indexfit.internal.phase;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.propagation.Gram;
import io.github.indexfit.internal.propagation.Interleaved;
import io.github.indexfit.internal.propagation.LinearMap;
import io.github.indexfit.internal.propagation.Propagation;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What an operator leaves undecided whatever the magnitudes, so that even an exact fit would prove nothing.
 *
 * @param spare the distinct magnitudes beyond the real unknowns
 * @param reason why no signal can be confirmed, or null if one can
 */
record Ambiguity(int spare, @Nullable String reason) {
    /** Two rows count as the same if a random probe tells them apart by less than this. */
    private static final double SAME = 1e-13;

    /** @param entries the matrix, or the masks as its rows */
    static Ambiguity of(LinearMap map, Gram gram, double[] entries) {
        int distinct = distinctRows(map);
        int spare = distinct - unknowns(map);
        double ridge = Propagation.LEAST_RIDGE * gram.scale();
        long unseen = Math.round(ridge * gram.inverseTrace(ridge));
        int groups = groups(entries, map.columns(), map.parts());
        String reason = null;
        if (spare < map.parts()) {
            reason = "There are " + distinct + (distinct < map.rows() ? " distinct" : "") + " magnitudes for "
                    + map.columns() + (map.parts() == 1 ? " real" : " complex") + " unknowns, and more than "
                    + (map.parts() * map.columns()) + " are needed. Measure more.";
        } else if (unseen > 0) {
            reason = "The operator does not see " + unseen + " of the signal's " + map.columns()
                    + " dimensions. Drop the columns that are 0 or repeat others, or add masks that cover them.";
        } else if (groups > 1) {
            reason = "No measurement connects the signal's " + groups
                    + " parts, so each has a phase of its own. Add measurements that overlap.";
        } else if (map.parts() == 2 && hidesConjugate(map)) {
            reason = "A signal and its conjugate have the same magnitudes under this operator."
                    + " If the signal is real, give the operator as real numbers.";
        }
        return new Ambiguity(spare, reason);
    }

    /** The real numbers that fix a signal up to its phase. */
    static int unknowns(LinearMap map) {
        return map.parts() * (map.columns() - 1) + 1;
    }

    /** Rows that are multiples of each other give any two signals' magnitudes the same ratio. */
    private static int distinctRows(LinearMap map) {
        // With one column every row is such a multiple, and still a check on the noise.
        if (map.columns() == 1) {
            return map.rows();
        }
        SplittableRandom random = new SplittableRandom(0);
        double[] first = map.times(Dense.gaussian(map.columns() * map.parts(), random));
        double[] second = map.times(Dense.gaussian(map.columns() * map.parts(), random));
        double[] shares = Statistics.sorted(IntStream.range(0, map.rows())
                .mapToDouble(i -> 1
                        / (1 + Interleaved.square(first, i, map.parts()) / Interleaved.square(second, i, map.parts())))
                .filter(Double::isFinite)
                .toArray());
        return (int) IntStream.range(0, shares.length)
                .filter(i -> i == 0 || shares[i] - shares[i - 1] > SAME)
                .count();
    }

    private static boolean hidesConjugate(LinearMap map) {
        double[] probe = Dense.gaussian(2 * map.columns(), new SplittableRandom(0));
        double[] plain = map.times(probe);
        double[] mirrored = map.times(Interleaved.conjugate(probe, 2));
        double tolerance = 1e-9 * Dense.dot(plain, plain) / map.rows();
        return map.columns() > 1
                && IntStream.range(0, map.rows())
                        .allMatch(i -> Math.abs(Interleaved.square(plain, i, 2) - Interleaved.square(mirrored, i, 2))
                                <= tolerance);
    }

    /** The sets of columns that no row joins, by union and find. */
    private static int groups(double[] entries, int columns, int parts) {
        int[] parents = Dense.range(columns);
        int groups = columns;
        for (int row = 0; row < entries.length / parts && groups > 1; row += columns) {
            int first = -1;
            for (int j = 0; j < columns; j++) {
                if (Interleaved.square(entries, row + j, parts) > 0) {
                    int root = j;
                    while (parents[root] != root) {
                        parents[root] = parents[parents[root]];
                        root = parents[root];
                    }
                    first = first < 0 ? root : first;
                    groups -= root == first ? 0 : 1;
                    parents[root] = first;
                }
            }
        }
        return groups;
    }
}
