package io.github.indexfit.internal.inference;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Pass;
import io.github.indexfit.internal.data.RowHash;
import io.github.indexfit.internal.linalg.ColumnSums;
import io.github.indexfit.internal.sample.Units;
import io.github.indexfit.kernels.Kernels;
import java.io.Serializable;
import java.util.Arrays;
import java.util.TreeMap;

/**
 * How many independent units, rows or groups, carry each feature's information: (Σa)² / Σa², where a is a unit's sum of
 * weight · (x − mean)². For a rare level that is about the number of its units. It gives a sandwich variance its
 * degrees of freedom, as in Satterthwaite's approximation.
 */
final class EffectiveUnits implements Serializable {
    private static final long serialVersionUID = 1L;
    /** More groups than this share sums, which changes only counts that are too large to matter. */
    private static final int MOST_GROUPS = 1024;

    private final int[] features;
    private final double[] sums;
    private final double[] squares;
    private final TreeMap<Integer, double[]> groups = new TreeMap<>();

    private EffectiveUnits(int[] features) {
        this.features = features;
        sums = new double[features.length];
        squares = new double[features.length];
    }

    /** For these features, which are increasing, on rows in the file's units. */
    static Pass<EffectiveUnits> pass(int[] features, Units units) {
        return new Sums(features, units);
    }

    /** The count for each of {@code width} features; infinite for one that was not asked about. */
    double[] counts(int width) {
        double[] counts = new double[width];
        Arrays.fill(counts, Double.POSITIVE_INFINITY);
        for (int k = 0; k < features.length; k++) {
            double square = squares[k];
            for (double[] group : groups.values()) {
                square += group[k] * group[k];
            }
            counts[features[k]] = square > 0 ? sums[k] * sums[k] / square : 0;
        }
        return counts;
    }

    private double[] group(int key) {
        return groups.computeIfAbsent(key, unused -> new double[features.length]);
    }

    private record Sums(int[] features, Units units) implements Pass<EffectiveUnits> {
        @Override
        public EffectiveUnits start() {
            return new EffectiveUnits(features);
        }

        @Override
        public void add(EffectiveUnits found, Block block) {
            if (features.length > 0 && !block.isSparse() && block.groups() == null && block.counts() == null) {
                addColumns(found, block.present());
                return;
            }
            for (int i = 0; i < block.rows() && features.length > 0; i++) {
                if (block.weight(i) > 0) {
                    addRow(found, block, i);
                }
            }
        }

        /** For dense rows that are each a unit. */
        private void addColumns(EffectiveUnits found, Block block) {
            double[] weights = new double[block.rows()];
            Arrays.setAll(weights, i -> block.weight(i) / units.meanWeight());
            ColumnSums columns = new ColumnSums(block.x(), block.rows(), units.centre(), units.scale(), weights);
            for (int k = 0; k < features.length; k++) {
                found.sums[k] += columns.squares(features[k]);
                found.squares[k] += columns.squaredSquares(features[k]);
            }
        }

        private void addRow(EffectiveUnits found, Block block, int i) {
            double[] group = block.groups() == null
                    ? null
                    : found.group(Math.floorMod(RowHash.of(0, block.unit(i)), MOST_GROUPS));
            double weight = block.weight(i) / units.meanWeight();
            double perCopy = 1 / block.count(i);

            double[] centre = units.centre();
            double[] scale = units.scale();

            for (int k = 0; k < features.length; k++) {
                int feature = features[k];
                double z = (block.value(i, feature) - centre[feature]) * scale[feature];
                double share = weight * z * z;
                found.sums[k] += share;
                if (group == null) {
                    found.squares[k] += share * share * perCopy;
                } else {
                    group[k] += share;
                }
            }
        }

        @Override
        public void merge(EffectiveUnits found, EffectiveUnits later) {
            Kernels.get().axpy(1, later.sums, 0, found.sums, 0, features.length);
            Kernels.get().axpy(1, later.squares, 0, found.squares, 0, features.length);
            later.groups.forEach((key, sums) -> Kernels.get().axpy(1, sums, 0, found.group(key), 0, sums.length));
        }
    }
}
