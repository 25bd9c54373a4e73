package io.github.indexfit.internal.solve;

import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.SparsePattern;
import io.github.indexfit.internal.feature.Occupancy;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.ParameterBlock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The diagonal blocks of the Gauss-Newton matrix that are formed. Block 0, the core, holds the intercepts, the curves
 * and the weights of some features. Every other feature has a block of its weights in all terms. If the core is the
 * whole matrix, a step factors it; else the blocks precondition conjugate gradients.
 */
public final class Partition {

    /** A multiplication in a matrix product is this many times faster than one in a product with a vector. */
    private static final double MATRIX_SPEED = 4;
    /** The same where each product must evaluate the model again, as on rows that are not in memory. */
    private static final double MATRIX_SPEED_UNCACHED = 12;
    /** A step's conjugate gradients take about this many products, with the pass before them. */
    private static final int USUAL_PRODUCTS = 30;

    private static final int MOST_PRODUCTS = 300;
    /** No matrix of a lower order costs enough to be worth a look at the rows. */
    private static final int LEAST_ORDER = SparsePattern.LEAST_WIDTH;
    /** A matrix of a higher order is never formed for a step. */
    private static final int MOST_ORDER = 4096;
    /** The common features are in the core, unless that gives it more weights than this. */
    private static final int MOST_CORE_WEIGHTS = 256;

    /** Each block's parameters, increasing. */
    private final int[][] blocks;

    private final int[] blockOf;
    private final int[] positions;
    private final int breakEven;

    private Partition(int size, int[][] blocks, int breakEven) {
        this.blocks = blocks;
        this.breakEven = breakEven;
        blockOf = new int[size];
        positions = new int[size];
        for (int b = 0; b < blocks.length; b++) {
            for (int k = 0; k < blocks[b].length; k++) {
                blockOf[blocks[b][k]] = b;
                positions[blocks[b][k]] = k;
            }
        }
    }

    static Partition whole(Layout layout) {
        return new Partition(layout.size(), new int[][] {Dense.range(layout.size())}, 0);
    }

    /** The partition whose steps cost least, if a matrix would come from this share of the rows. */
    static Partition cheapest(Rows rows, Layout layout, double rate) {
        if (layout.size() < LEAST_ORDER) {
            return whole(layout);
        }
        Occupancy occupancy = Occupancy.of(rows);
        int[] common = occupancy.common(Dense.range(rows.width()), Occupancy.COMMON);
        List<Layout.Index> indices = layout.indices();
        long commonWeights = indices.stream()
                .flatMapToInt(index -> Arrays.stream(index.support()))
                .filter(feature -> occupancy.shares()[feature] >= Occupancy.COMMON)
                .count();
        int[][] blocks = blocks(layout, rows.width(), commonWeights <= MOST_CORE_WEIGHTS ? common : new int[0]);

        double product = 2
                * (blocks[0].length + indices.size() * occupancy.rowCost())
                * (rows instanceof Sample ? MATRIX_SPEED : MATRIX_SPEED_UNCACHED);
        double count = (double) Math.max(1, rows.count());
        double saved = matrixCost(layout.size(), rate, count)
                - matrixCost(blocks[0].length, 1, count)
                - indices.size() * (indices.size() + 1.0) * occupancy.rowCost();
        int breakEven = layout.size() > MOST_ORDER ? Integer.MAX_VALUE : (int) (saved / product);
        return breakEven < USUAL_PRODUCTS ? whole(layout) : new Partition(layout.size(), blocks, breakEven);
    }

    /** The multiplications, for each row, of forming, factoring and inverting a matrix. */
    private static double matrixCost(double order, double rate, double rows) {
        return order * order * (rate / 2 + order / rows);
    }

    /** With the weights of these features in the core, whatever that costs. */
    static Partition withCore(Layout layout, int width, int[] features) {
        return new Partition(layout.size(), blocks(layout, width, features), Integer.MAX_VALUE);
    }

    private static int[][] blocks(Layout layout, int width, int[] coreFeatures) {
        int[] keys = new int[layout.size()];
        for (Layout.Index index : layout.indices()) {
            for (int k = 0; k < index.support().length; k++) {
                int feature = index.support()[k];
                keys[index.at() + k] = Arrays.binarySearch(coreFeatures, feature) >= 0 ? 0 : feature + 1;
            }
        }
        int[] sizes = new int[width + 1];
        Arrays.stream(keys).forEach(key -> sizes[key]++);
        int[][] blocks = new int[width + 1][];
        Arrays.setAll(blocks, key -> new int[sizes[key]]);
        for (int k = keys.length - 1; k >= 0; k--) {
            blocks[keys[k]][--sizes[keys[k]]] = k;
        }
        return Arrays.stream(blocks).filter(block -> block.length > 0).toArray(int[][]::new);
    }

    public boolean isWhole() {
        return blocks.length == 1;
    }

    /** The products that cost as much as the whole matrix would. */
    int breakEven() {
        return breakEven;
    }

    /** The most products of one solve. */
    int mostProducts() {
        return Math.min(breakEven, MOST_PRODUCTS);
    }

    /** Whether the whole matrix may be formed where the blocks do not serve. */
    boolean mayMerge() {
        return breakEven < Integer.MAX_VALUE;
    }

    int size() {
        return blockOf.length;
    }

    /** The number of blocks. */
    int count() {
        return blocks.length;
    }

    /** A block's parameters, increasing. Not a copy. */
    int[] block(int b) {
        return blocks[b];
    }

    int blockOf(int parameter) {
        return blockOf[parameter];
    }

    /** A parameter's position in its block. */
    int position(int parameter) {
        return positions[parameter];
    }

    /** A block's entries of a vector over all parameters. */
    double[] gather(int b, double[] vector) {
        double[] part = new double[blocks[b].length];
        for (int k = 0; k < part.length; k++) {
            part[k] = vector[blocks[b][k]];
        }
        return part;
    }

    /** The reverse of {@link #gather}. */
    void scatter(int b, double[] part, double[] vector) {
        for (int k = 0; k < blocks[b].length; k++) {
            vector[blocks[b][k]] = part[k];
        }
    }

    /** The layout of the core's parameters alone. */
    Layout core(Layout layout) {
        if (isWhole()) {
            return layout;
        }
        List<IndexTerm> terms = new ArrayList<>();
        for (int j = 0; j < layout.terms(); j++) {
            ParameterBlock block = layout.block(j);
            int[] support = layout.term(j).support();
            terms.add(layout.term(j)
                    .withSupport(IntStream.range(0, support.length)
                            .filter(k -> block.weightCount() == 0 || blockOf[block.weightsAt() + k] == 0)
                            .map(k -> support[k])
                            .toArray()));
        }
        return new Layout(layout.model().withTerms(terms), layout.freedom());
    }
}
