package io.github.indexfit.internal.grid;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.MappedRows;
import io.github.indexfit.internal.data.Memory;
import io.github.indexfit.internal.feature.Features;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.penalty.GridPrior;
import io.github.indexfit.internal.search.ColumnRoles;
import io.github.indexfit.internal.search.Problem;
import io.github.indexfit.internal.solve.ColumnPriors;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.Option;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.internal.term.Transform;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Some of a grid's waves as features. A row in this basis has the features that are not on the grid, and then the product of its
 * cells with each wave. A smooth prior is diagonal there, and needs far fewer waves than there are cells.
 */
public final class WaveBasis implements GridPrior, MappedRows.Rewrite {
    private static final long serialVersionUID = 1L;
    private static final double[] NONE = {};

    private final Grid grid;
    private final int[] waves;
    private final double[] firstLengths;
    private final double[][] frequencies;

    /** The coded features that are not on the grid, increasing. */
    private final int[] others;

    /** Row-major, with a row for each coded feature and a column for each feature of this basis. */
    private final double[] matrix;

    WaveBasis(Grid grid, int codedWidth, int[] waves, double[] firstLengths) {
        this.grid = grid;
        this.waves = waves;
        this.firstLengths = firstLengths;
        frequencies = Arrays.stream(waves).mapToObj(grid::frequencies).toArray(double[][]::new);
        others = IntStream.range(0, codedWidth).filter(k -> grid.cellOf(k) < 0).toArray();
        int width = others.length + waves.length;
        Memory.require(1, (double) codedWidth * width, "A grid of this many cells", "Use a coarser grid");
        matrix = new double[codedWidth * width];
        IntStream.range(0, others.length).forEach(k -> matrix[others[k] * width + k] = 1);
        for (int m = 0; m < waves.length; m++) {
            double[] wave = grid.weights(waves[m]);
            for (int cell = 0; cell < wave.length; cell++) {
                matrix[grid.features()[cell] * width + others.length + m] = wave[cell];
            }
        }
    }

    public int width() {
        return others.length + waves.length;
    }

    /** Not a copy. */
    int[] waves() {
        return waves;
    }

    Grid grid() {
        return grid;
    }

    /** The basis of other waves, perhaps under another envelope. */
    WaveBasis with(Grid newGrid, int[] newWaves) {
        return new WaveBasis(newGrid, matrix.length / width(), newWaves, firstLengths);
    }

    /** An index's standardised weight in each cell. */
    double[] cells(IndexTerm index) {
        double[] coded = Dense.times(matrix, index.dense(width()));
        return Arrays.stream(grid.features()).mapToDouble(k -> coded[k]).toArray();
    }

    /** A fit in another basis of the grid, as nearly as this one can hold it. */
    Fit from(WaveBasis other, Fit fit) {
        Fit moved = fit.withColumns(fit.columns().withGrid(this));
        List<double[]> duals = Arrays.stream(waves).mapToObj(grid::dual).toList();
        for (int j = 0; j < fit.terms().size(); j++) {
            IndexTerm term = fit.term(j);
            if (other.usesWaves(term)) {
                int[] kept = Arrays.stream(term.support())
                        .filter(k -> k < others.length)
                        .toArray();
                IndexTerm wide = term.withSupport(IntStream.concat(Arrays.stream(kept), Arrays.stream(waveFeatures()))
                        .toArray());
                for (int m = 0; m < term.curve().indices(); m++) {
                    double[] cells = other.cells(term.index(m));
                    for (int k = 0; k < waves.length; k++) {
                        wide.weights()[m * wide.support().length + kept.length + k] = Dense.dot(duals.get(k), cells);
                    }
                }
                moved = moved.withTerm(j, wide);
            }
        }
        return moved;
    }

    private int[] waveFeatures() {
        return IntStream.range(others.length, width()).toArray();
    }

    @Override
    public double[] firstLengths() {
        return firstLengths;
    }

    @Override
    public double[] frequencies(int feature) {
        return feature < others.length ? NONE : frequencies[feature - others.length];
    }

    /** From the solver's units. */
    @Override
    public Block apply(Block block) {
        double[] x = new double[block.rows() * width()];
        if (x.length > 0) {
            Features.of(block).multiply(block.rows(), matrix, width(), x);
        }
        return block.withFeatures(x, width());
    }

    /** The problem in this basis. A network keeps every weight there, since pruning waves would leave no cell out. */
    Problem of(Problem problem) {
        ColumnRoles roles = problem.roles();
        FitOptions options = problem.options();
        return new Problem(
                problem.all().mapped(width(), this::apply),
                IntStream.concat(Arrays.stream(offGrid(problem.indexFeatures())), Arrays.stream(waveFeatures()))
                        .toArray(),
                offGrid(problem.linearFeatures()),
                problem.loss(),
                problem.isNetwork() ? options.with(Option.KEEP, "all") : options,
                new ColumnRoles(
                        roles.categories().stream().map(this::offGrid).toList(),
                        offGrid(roles.numbers()),
                        offGrid(roles.smooth()),
                        this));
    }

    private int[] offGrid(int[] coded) {
        return Arrays.stream(coded)
                .map(k -> Arrays.binarySearch(others, k))
                .filter(k -> k >= 0)
                .toArray();
    }

    /** The same fit on the coded features, under the same priors. */
    public Fit onCells(Fit fit) {
        Predictor model = fit.model();
        ColumnPriors columns = fit.columns();
        int[] groups = new int[matrix.length / width()];
        Arrays.fill(groups, -1);
        IntStream.range(0, Math.min(others.length, columns.groups().length))
                .forEach(k -> groups[others[k]] = columns.groups()[k]);
        return new Fit(
                model.withTerms(model.terms().stream().map(this::onCells).toList())
                        .withTransforms(model.transforms().stream()
                                .map(transform -> new Transform(others[transform.feature()], transform.curve()))
                                .toList()),
                fit.priors(),
                new ColumnPriors(
                        groups,
                        columns.precisions(),
                        columns.roughness().entrySet().stream()
                                .collect(Collectors.toMap(entry -> others[entry.getKey()], Map.Entry::getValue)),
                        new CellPrior(grid, waves, firstLengths)),
                fit.loss(),
                fit.total(),
                fit.effectiveParameters(),
                fit.stopReason());
    }

    private IndexTerm onCells(IndexTerm term) {
        int[] support = Arrays.stream(term.support())
                .flatMap(k -> k < others.length
                        ? IntStream.of(others[k])
                        : k == lastOf(term) ? Arrays.stream(grid.features()) : IntStream.empty())
                .sorted()
                .toArray();
        double[] weights = IntStream.range(0, term.curve().indices())
                .mapToObj(m -> Dense.times(matrix, term.index(m).dense(width())))
                .flatMapToDouble(coded -> Arrays.stream(support).mapToDouble(k -> coded[k]))
                .toArray();
        return new IndexTerm(support, weights, term.curve(), term.loadings());
    }

    private static int lastOf(IndexTerm term) {
        return term.support()[term.support().length - 1];
    }

    boolean usesWaves(IndexTerm term) {
        return term.support().length > 0 && lastOf(term) >= others.length;
    }
}
