package io.github.indexfit.internal.inference;

import io.github.indexfit.internal.data.Cancellation;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.Layout;
import io.github.indexfit.internal.solve.Quadratic;
import io.github.indexfit.internal.solve.Workspace;
import io.github.indexfit.kernels.Kernels;
import java.util.Arrays;

/**
 * The sandwich V = A⁻¹ (M + φS) A⁻¹, with A the penalised Gauss-Newton matrix and M the {@link Meat}. The term φS
 * allows for the bias that the penalties cause, as a Bayesian interval does.
 */
public final class Covariance {
    /** Leverages matter below this many rows for each parameter. Thinning finds the high ones at no cost. */
    private static final int FEW_ROWS_PER_PARAMETER = 200;

    /** A noise variance that every row gets, so that on exact data rounding is never significant. */
    private static final double LEAST_NOISE = 1e-20;

    /** Keeps A definite along directions that the data leaves open. */
    private static final double DAMPING = 1e-9;

    private final Quadratic quadratic;
    private final Layout layout;
    /** U and Uᵀ, for A⁻¹ = U Uᵀ. */
    private final double[] root;

    private final double[] rootTransposed;
    private final double[] meat;
    private final double[] middle;
    private final int clusters;

    /**
     * Takes one pass.
     *
     * @param quadratic the quadratic model at the fit, or at the point from which a last, small step led to it
     * @param identified false if features are collinear, when the ridge is left out of φS: it alone holds their weights
     */
    public static Covariance of(Rows rows, Fit fit, Quadratic quadratic, boolean identified) {
        if (fit.model().mostIndices() > 1) {
            throw new IllegalArgumentException("Standard errors need one index a term");
        }
        Layout layout = new Layout(fit.model(), quadratic.layout().freedom());
        double[] root = quadratic.factor(DAMPING).inverseRoot();
        boolean few = quadratic.equations().rows() < (long) FEW_ROWS_PER_PARAMETER * layout.size();
        boolean corrects = few || quadratic.equations().thinning().thins();
        Meat meat = Meat.of(rows, layout, fit.loss(), quadratic, corrects ? root : null);
        double[] matrix = meat.matrix();
        Kernels.get().axpy(LEAST_NOISE, quadratic.equations().matrix(), 0, matrix, 0, matrix.length);
        return new Covariance(quadratic, layout, root, matrix, meat.clusterCount(), identified);
    }

    private Covariance(Quadratic quadratic, Layout layout, double[] root, double[] meat, int clusters, boolean ridges) {
        this.quadratic = quadratic;
        this.layout = layout;
        this.root = root;
        this.meat = meat;
        this.clusters = clusters;
        rootTransposed = Dense.transposed(root, layout.size());
        double[] penalty = new double[meat.length];
        quadratic.penalty().addTo(penalty, ridges);
        middle = meat.clone();
        Kernels.get().axpy(quadratic.dispersion(), penalty, 0, middle, 0, middle.length);
    }

    /** The covariance of the estimate one Newton step away, with no ridge on the weights. */
    public Covariance unshrunken() {
        Quadratic free = quadratic.unshrunken();
        return new Covariance(free, layout, free.factor(DAMPING).inverseRoot(), meat, clusters, false);
    }

    /** The clusters behind the standard errors; 0 when rows are independent. */
    public int clusters() {
        return clusters;
    }

    /** The fit's parameters. */
    Layout layout() {
        return layout;
    }

    Quadratic quadratic() {
        return quadratic;
    }

    /** tr(A⁻¹H), the effective number of parameters. */
    public double effectiveParameters() {
        return effectiveParameters(0, layout.size());
    }

    /** The part of that trace from {@code count} consecutive parameters. */
    double effectiveParameters(int from, int count) {
        int size = layout.size();
        double[] product = new double[count * size];
        Kernels.get().multiply(quadratic.equations().matrix(), from, count, size, root, size, product);
        return Kernels.get().dot(product, 0, root, from * size, product.length);
    }

    /** From the fit to the minimiser of the quadratic model. */
    double[] step() {
        double[] step = solve(quadratic.descent()).solved;
        Kernels.get().axpy(1, quadratic.theta(), 0, step, 0, step.length);
        Kernels.get().axpy(-1, layout.parameters(), 0, step, 0, step.length);
        return step;
    }

    /** The χ² that the step to the minimiser of the quadratic model promises. */
    public double stepGain() {
        return solve(quadratic.descent()).modelBased(0, 0) / quadratic.dispersion();
    }

    /** Takes a row c for each linear function cᵀθ. V itself is never formed, as collinearity would cost it every digit. */
    Solved solve(double[] contrasts) {
        return new Solved(contrasts);
    }

    /** The covariances of some linear functions of the parameters. */
    final class Solved {
        private final int size = layout.size();
        private final int count;
        /** The rows Uᵀc, A⁻¹c and (M + φS) A⁻¹c. */
        private final double[] whitened;

        private final double[] solved;
        private final double[] weighted;

        private Solved(double[] contrasts) {
            count = contrasts.length / size;
            whitened = times(contrasts, root);
            solved = times(whitened, rootTransposed);
            weighted = times(solved, middle);
        }

        private double[] times(double[] rows, double[] matrix) {
            double[] product = new double[rows.length];
            for (int from = 0; from < count; from += Workspace.ROWS) {
                Cancellation.check();
                int some = Math.min(Workspace.ROWS, count - from);
                double[] part = new double[some * size];
                Kernels.get().multiply(rows, from, some, size, matrix, size, part);
                System.arraycopy(part, 0, product, from * size, part.length);
            }
            return product;
        }

        double sandwich(int a, int b) {
            return Kernels.get().dot(solved, a * size, weighted, b * size, size);
        }

        /** cᵀA⁻¹c: the covariance over φ, if the likelihood is right and rows are independent. */
        double modelBased(int a, int b) {
            return Kernels.get().dot(whitened, a * size, whitened, b * size, size);
        }

        /** The part of {@link #modelBased} along directions that only the damping holds. */
        double undetermined(int a, int b) {
            double[] scale = quadratic.dampingScale();
            double sum = 0;
            for (int k = 0; k < size; k++) {
                sum += solved[a * size + k] * scale[k] * solved[b * size + k];
            }
            return (DAMPING + Quadratic.LEAST_DAMPING) * sum;
        }

        boolean isEstimable(int a) {
            return undetermined(a, a) < modelBased(a, a) / 2;
        }

        double[] errors() {
            double[] errors = new double[count];
            Arrays.setAll(errors, k -> Math.sqrt(Math.max(0, sandwich(k, k))));
            return errors;
        }

        /** The sandwich covariances, row-major. */
        double[] matrix() {
            double[] matrix = new double[count * count];
            for (int a = 0; a < count; a++) {
                Cancellation.check();
                for (int b = a; b < count; b++) {
                    matrix[a * count + b] = sandwich(a, b);
                }
            }
            return Dense.symmetrised(matrix, count);
        }
    }
}
