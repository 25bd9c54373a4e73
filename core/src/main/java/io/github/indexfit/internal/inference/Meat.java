package io.github.indexfit.internal.inference;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Pass;
import io.github.indexfit.internal.data.RowHash;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.solve.GramSum;
import io.github.indexfit.internal.solve.Layout;
import io.github.indexfit.internal.solve.NormalEquations;
import io.github.indexfit.internal.solve.Quadratic;
import io.github.indexfit.internal.solve.Thinning;
import io.github.indexfit.internal.solve.Workspace;
import io.github.indexfit.kernels.Kernels;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The meat, or middle matrix, of the sandwich estimator: Σ s sᵀ over rows' scores s, or over their sums within groups. Very many groups are
 * hashed into fewer clusters, which bounds the memory and stays valid, since unions of groups are independent too.
 */
final class Meat implements Serializable {
    private static final long serialVersionUID = 1L;
    private static final int CLUSTER_DOUBLES = 1 << 19;

    /** Under thinning, a row's leverage is worked out only if its estimate is above this. */
    private static final double NOTABLE_LEVERAGE = 0.1;

    private final GramSum gram;
    private final TreeMap<Long, double[]> clusters = new TreeMap<>();
    /** Σ ψ′ and Σ ψ/r under a robust loss, whose Gauss-Newton matrix overstates the curvature by their ratio. */
    private final double[] curvatures = new double[2];

    private final int size;
    private boolean hashed;

    private Meat(int size, Thinning thinning) {
        this.size = size;
        gram = new GramSum(size, thinning);
    }

    /**
     * Takes one pass.
     *
     * @param root U with A⁻¹ = U Uᵀ, to divide each score by 1 − leverage; null to leave scores as they are
     */
    static Meat of(Rows rows, Layout layout, Loss loss, Quadratic quadratic, double @Nullable [] root) {
        NormalEquations equations = quadratic.equations();
        double meanLeverage = layout.size() / (double) equations.rows();
        Meat meat = rows.run(new Sums(layout, loss, quadratic.dispersion(), root, equations.thinning(), meanLeverage));
        for (double[] sum : meat.clusters.values()) {
            meat.gram.addRow(sum, 0, 1);
        }
        return meat;
    }

    /** Σ s sᵀ, corrected for the number of clusters and for a robust loss's true curvature. */
    double[] matrix() {
        int count = clusters.size();
        double overstated = curvatures[1] / Math.max(curvatures[0], 0.2 * curvatures[1]);
        return Dense.scaled(gram.finish(), overstated * overstated * (count > 1 ? count / (count - 1.0) : 1));
    }

    /** 0 when rows are independent. */
    int clusterCount() {
        return clusters.size();
    }

    private int mostClusters() {
        return Math.max(1024, CLUSTER_DOUBLES / size);
    }

    /** The running sum of the cluster that holds a group. */
    private double[] cluster(long group) {
        if (clusters.size() >= mostClusters()) {
            hash();
        }
        return clusters.computeIfAbsent(
                hashed ? Math.floorMod(group, (long) mostClusters()) : group, unused -> new double[size]);
    }

    private void hash() {
        if (!hashed) {
            hashed = true;
            Map<Long, double[]> separate = new TreeMap<>(clusters);
            clusters.clear();
            addAll(separate);
        }
    }

    private void addAll(Map<Long, double[]> sums) {
        sums.forEach((group, sum) -> Kernels.get().axpy(1, sum, 0, cluster(group), 0, size));
    }

    private record Sums(
            Layout layout,
            Loss loss,
            double dispersion,
            double @Nullable [] root,
            Thinning thinning,
            double meanLeverage)
            implements Pass<Meat> {
        @Override
        public Meat start() {
            return new Meat(layout.size(), thinning);
        }

        @Override
        public void add(Meat meat, Block block) {
            double[] whitened = new double[root == null ? 0 : (thinning.thins() ? 1 : Workspace.ROWS) * layout.size()];
            for (int from = 0; from < block.rows(); from += Workspace.ROWS) {
                add(meat, block, from, Math.min(Workspace.ROWS, block.rows() - from), whitened);
            }
        }

        private void add(Meat meat, Block block, int from, int count, double[] whitened) {
            int size = layout.size();
            Workspace chunk = Workspace.of(layout.model(), block, from, count);
            chunk.weigh(loss, block, from, count);
            double[] residuals = chunk.residuals(count);
            int predictors = loss.predictors();
            double[] leverages = new double[count];
            double[] jacobian = {};
            double[] importances = {};
            // With several predictors a row's score is the sum over its entries, and stands in for the Jacobian's row.
            double[] scores = new double[predictors > 1 ? count * size : 0];
            for (int a = 0; a < predictors; a++) {
                jacobian = chunk.jacobian(layout, block, from, count, a);
                importances = chunk.leverages(thinning, count);
                if (root != null && !thinning.thins()) {
                    Kernels.get().multiply(jacobian, 0, count, size, root, size, whitened);
                }
                for (int i = 0; i < count; i++) {
                    leverages[i] += leverage(jacobian, i, importances[i], whitened) / predictors;
                    if (predictors > 1) {
                        Kernels.get().axpy(residuals[a * count + i], jacobian, i * size, scores, i * size, size);
                    }
                }
            }
            if (predictors > 1) {
                jacobian = scores;
                Arrays.fill(residuals, 1);
            }
            for (int i = 0; i < count; i++) {

                // Each of a row's copies has that share of its leverage, and 1/√copies of its residual.
                double copies = Math.max(1, block.count(from + i));
                double spread = Math.sqrt(copies);
                double single = corrected(residuals[i] / spread, leverages[i] / copies);
                double factor = single * spread;
                addCurvature(meat, chunk.root[i] * chunk.root[i], block.weight(from + i));
                if (block.groups() != null && factor != 0 && block.weight(from + i) > 0) {
                    double[] cluster = meat.cluster(RowHash.of(0, block.unit(from + i)));
                    Kernels.get().axpy(factor, jacobian, i * size, cluster, 0, size);
                }
                chunk.score[i] = single * single;
                importances[i] = (1 + importances[i]) * Math.max(1, single * single / dispersion) - 1;
            }
            if (block.groups() == null) {
                meat.gram.add(block.firstRow() + from, jacobian, count, chunk.score, importances);
            }
        }

        /** |Uᵀ J|² for row i. Without thinning, {@code whitened} holds Uᵀ J for the whole chunk already. */
        private double leverage(double[] jacobian, int i, double estimate, double[] whitened) {
            int size = layout.size();
            if (root == null || (thinning.thins() && estimate * meanLeverage < NOTABLE_LEVERAGE)) {
                return 0;
            }
            if (!thinning.thins()) {
                return Kernels.get().dot(whitened, i * size, whitened, i * size, size);
            }
            Arrays.fill(whitened, 0);
            for (int k = 0; k < size; k++) {
                Kernels.get().axpy(jacobian[i * size + k], root, k * size + k, whitened, k, size - k);
            }
            return Dense.dot(whitened, whitened);
        }

        /** HC3 divides a residual by 1 − leverage. A row that a parameter fits alone, as for a rare level, has almost no
         * residual, so it gets at least √(leverage · φ). */
        private double corrected(double residual, double leverage) {
            double factor = residual / Math.max(1 - leverage, 0.2);
            return leverage > 0.5
                    ? Math.copySign(Math.max(Math.abs(factor), Math.sqrt(leverage * dispersion)), factor)
                    : factor;
        }

        private void addCurvature(Meat meat, double weighted, double weight) {
            meat.curvatures[0] += weight > 0 ? loss.likelihood().sandwichCurvature(weighted, weight) : 0;
            meat.curvatures[1] += weighted;
        }

        @Override
        public void merge(Meat meat, Meat later) {
            meat.gram.merge(later.gram);
            Kernels.get().axpy(1, later.curvatures, 0, meat.curvatures, 0, 2);
            if (later.hashed) {
                meat.hash();
            }
            meat.addAll(later.clusters);
        }
    }
}
