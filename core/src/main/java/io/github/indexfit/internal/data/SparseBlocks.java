package io.github.indexfit.internal.data;

import java.util.Arrays;

/** What {@link Block} does to features that are stored sparsely. */
final class SparseBlocks {
    private SparseBlocks() {}

    static double value(Block block, SparsePattern pattern, int i, int feature) {
        int found = Arrays.binarySearch(pattern.features(), block.start(i), block.start(i + 1), feature);
        int before = -found - 2;
        if (found < 0
                && before >= block.start(i)
                && Double.isNaN(block.values()[before])
                && feature < pattern.gapEnd(pattern.features()[before])) {
            return Double.NaN;
        }
        return (found < 0 ? 0 : block.values()[found]) - pattern.shift(feature);
    }

    /** Some features, which are increasing, as a dense block. */
    static Block dense(Block block, SparsePattern pattern, int[] features) {
        int width = features.length;
        double[] absent = new double[width];
        Arrays.setAll(absent, k -> 0 - pattern.shift(features[k]));
        double[] x = new double[block.rows() * width];
        for (int i = 0; i < block.rows(); i++) {
            System.arraycopy(absent, 0, x, i * width, width);
            for (int at = block.start(i); at < block.start(i + 1); at++) {
                int feature = pattern.features()[at];
                double value = block.values()[at];
                int end = Double.isNaN(value) ? pattern.gapEnd(feature) : feature + 1;
                for (int k = width == block.width() ? feature : firstFrom(features, feature);
                        k < width && features[k] < end;
                        k++) {
                    x[i * width + k] += value;
                }
            }
        }
        return block.withFeatures(x, width);
    }

    private static int firstFrom(int[] increasing, int least) {
        int found = Arrays.binarySearch(increasing, least);
        return found >= 0 ? found : -found - 1;
    }

    /** Some features, which are increasing, of rows without gaps. They stay sparse if that still pays. */
    static Block columns(Block block, SparsePattern pattern, int[] features) {
        if (!SparsePattern.pays(features.length, 0)) {
            return dense(block, pattern, features);
        }
        int[] positions = new int[block.width()];
        Arrays.fill(positions, -1);
        double[] shift = new double[features.length];
        for (int k = 0; k < features.length; k++) {
            positions[features[k]] = k;
            shift[k] = pattern.shift(features[k]);
        }
        RowBuffer kept = RowBuffer.like(block, features.length);
        for (int i = 0; i < block.rows(); i++) {
            for (int at = block.start(i); at < block.start(i + 1); at++) {
                if (positions[pattern.features()[at]] >= 0) {
                    kept.put(positions[pattern.features()[at]], block.values()[at]);
                }
            }
            kept.endRow();
        }
        Block narrow = kept.fill(block).lessShift(shift);
        return SparsePattern.pays(features.length, (double) narrow.start(block.rows()) / Math.max(1, block.rows()))
                ? narrow
                : narrow.dense();
    }

    /** |v − s|² = v·(v − 2s) + |s|². */
    static double[] squaredLengths(Block block, SparsePattern pattern) {
        double[] lengths = new double[block.rows()];
        Arrays.fill(
                lengths,
                Arrays.stream(pattern.shift()).map(shift -> shift * shift).sum());
        for (int i = 0; i < lengths.length; i++) {
            for (int at = block.start(i); at < block.start(i + 1); at++) {
                lengths[i] += block.values()[at] * (block.values()[at] - 2 * pattern.shift(pattern.features()[at]));
            }
        }
        return lengths;
    }

    static Block mapped(Block block, SparsePattern pattern, Block.FeatureMap map) {
        double[] shift = new double[block.width()];
        Arrays.setAll(shift, k -> -map.apply(k, -pattern.shift(k)));
        double[] values = new double[block.start(block.rows())];
        for (int at = 0; at < values.length; at++) {
            int k = pattern.features()[at];
            values[at] = map.apply(k, block.values()[at] - pattern.shift(k)) + shift[k];
        }
        return block.withFeatures(values, block.width(), pattern.withShift(shift));
    }

    /** The features of the listed rows, with all else from {@code others}. */
    static Block selected(Block block, SparsePattern pattern, int[] chosen, Block others) {
        int[] starts = new int[others.rows() + 1];
        for (int i = 0; i < others.rows(); i++) {
            starts[i + 1] = starts[i] + block.start(chosen[i] + 1) - block.start(chosen[i]);
        }
        int[] features = new int[starts[others.rows()]];
        double[] values = new double[features.length];
        for (int i = 0; i < others.rows(); i++) {
            System.arraycopy(
                    pattern.features(), block.start(chosen[i]), features, starts[i], starts[i + 1] - starts[i]);
            System.arraycopy(block.values(), block.start(chosen[i]), values, starts[i], starts[i + 1] - starts[i]);
        }
        return others.withFeatures(
                values, block.width(), new SparsePattern(starts, features, pattern.categories(), pattern.shift()));
    }
}
