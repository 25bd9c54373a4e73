package io.github.indexfit.internal.paper;

import io.github.indexfit.internal.data.Memory;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.SymmetricEigen;
import io.github.indexfit.internal.moment.Moments;
import io.github.indexfit.internal.moment.Tensors;
import io.github.indexfit.kernels.Kernels;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.ejml.data.DGrowArray;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.SingularOps_DDRM;

/**
 * Directions for K linearly independent neurons with the same inputs. The second moment gives their span, and a change
 * of basis in which they are orthogonal. Power iteration on the fourth moment then tells them apart.
 */
final class TensorStart {
    private static final int RESTARTS = 10;
    private static final int MOST_STEPS = 50;

    private final int neurons;
    private final int pairs;

    private TensorStart(int neurons) {
        this.neurons = neurons;
        this.pairs = neurons * (neurons + 1) / 2;
    }

    /** Directions, up to sign and length, from rows whose labels have no affine part. */
    static double[][] directions(Rows curved, int neurons, long seed) {
        Memory.require(
                Memory.partials(),
                Math.pow((neurons + 1.0) * (neurons + 2) / 2, 2),
                "The tensor start for " + neurons + " neurons",
                "Use fewer neurons or --method auto");
        return new TensorStart(neurons).find(curved, new SplittableRandom(seed));
    }

    private double[][] find(Rows curved, SplittableRandom random) {
        int d = curved.width();
        SymmetricEigen second = SymmetricEigen.of(Moments.ofLabels(curved, 2, 0), d);
        double[][] span = new double[neurons][];
        Arrays.setAll(span, j -> second.vector(d - 1 - j));
        Rows design = monomials(curved, span, pairs);
        double[] quadratic = MomentRegression.coefficients(design);
        SymmetricEigen hessian = SymmetricEigen.of(unpacked(quadratic), neurons);
        double[] sizes = Arrays.stream(hessian.values()).map(Math::abs).toArray();
        double largest = Arrays.stream(sizes).max().orElseThrow();
        double[][] whitening = new double[neurons][];
        double[][] colouring = new double[neurons][];
        for (int j = 0; j < neurons; j++) {
            double root = largest > 0 ? Math.sqrt(Math.max(sizes[j] / largest, 1e-12)) : 1;
            whitening[j] = Dense.scaled(hessian.vector(j), 1 / root);
            colouring[j] = combine(Dense.scaled(hessian.vector(j), root), span);
        }
        // The residual is orthogonal to every polynomial of degree 2, so He₄ acts on it as the plain fourth power.
        int[] linear = new int[neurons];
        Arrays.setAll(linear, j -> pairs + j);
        Rows residuals = MomentRegression.columns(MomentRegression.residuals(design, quadratic), linear, false);
        int[] products = Dense.range(pairs);
        double[] fourth = Moments.ofLabels(
                MomentRegression.columns(monomials(residuals, whitening, pairs), products, false), 2, 0);
        double[] best = bestRotation(Dense.scaled(fourth, -1), random);
        double[][] directions = new double[neurons][];
        Arrays.setAll(directions, j -> combine(Arrays.copyOfRange(best, j * neurons, (j + 1) * neurons), colouring));
        return directions;
    }

    /** A view of the products zₐz_b with a ≤ b, then z itself, then 1, where zₐ = axes[a]·x. */
    private static Rows monomials(Rows rows, double[][] axes, int pairs) {
        return MomentRegression.view(rows, pairs + axes.length + 1, (x, row, out, at) -> {
            int z = at + pairs;
            for (int a = 0; a < axes.length; a++) {
                out[z + a] = Kernels.get().dot(axes[a], 0, x, row, axes[a].length);
            }
            int pair = at;
            for (int a = 0; a < axes.length; a++) {
                for (int b = a; b < axes.length; b++) {
                    out[pair++] = out[z + a] * out[z + b];
                }
            }
            out[z + axes.length] = 1;
        });
    }

    /** The Hessian of the quadratic with those coefficients on the products. */
    private double[] unpacked(double[] coefficients) {
        double[] matrix = new double[neurons * neurons];
        int pair = 0;
        for (int a = 0; a < neurons; a++) {
            for (int b = a; b < neurons; b++) {
                matrix[a * neurons + b] = (a == b ? 2 : 1) * coefficients[pair++];
            }
        }
        return matrix;
    }

    /** The orthogonal matrix whose rows o maximise Σ T(o, o, o, o), by simultaneous power iteration. */
    private double[] bestRotation(double[] tensor, SplittableRandom random) {
        double[] best = new double[0];
        double highest = Double.NEGATIVE_INFINITY;
        for (int restart = 0; restart < RESTARTS; restart++) {
            double[] rotation = polarFactor(Dense.gaussian(neurons * neurons, random));
            double score = 0;
            double moved = 1;
            for (int step = 0; step < MOST_STEPS && moved > 1e-10; step++) {
                double[] image = new double[neurons * neurons];
                for (int j = 0; j < neurons; j++) {
                    addCubed(tensor, rotation, j * neurons, image);
                }
                score = Dense.dot(rotation, image);
                double[] next = polarFactor(image);
                moved = neurons - Dense.dot(next, rotation);
                rotation = next;
            }
            if (restart == 0 || score > highest) {
                highest = score;
                best = rotation;
            }
        }
        return best;
    }

    /** Adds T(·, o, o, o) for the row o that starts at {@code at}. T is held as a matrix over pairs a ≤ b. */
    private void addCubed(double[] tensor, double[] rotation, int at, double[] image) {
        double[] square = new double[pairs];
        int pair = 0;
        for (int a = 0; a < neurons; a++) {
            for (int b = a; b < neurons; b++) {
                square[pair++] = (a == b ? 1 : 2) * rotation[at + a] * rotation[at + b];
            }
        }
        double[] matrix = Dense.times(tensor, square);
        pair = 0;
        for (int a = 0; a < neurons; a++) {
            for (int b = a; b < neurons; b++) {
                image[at + a] += matrix[pair] * rotation[at + b];
                image[at + b] += a == b ? 0 : matrix[pair] * rotation[at + a];
                pair++;
            }
        }
    }

    /** The nearest orthogonal matrix: UVᵀ of the singular value decomposition. */
    private double[] polarFactor(double[] matrix) {
        DMatrixRMaj left = new DMatrixRMaj(neurons, neurons);
        DMatrixRMaj rightTransposed = new DMatrixRMaj(neurons, neurons);
        if (!SingularOps_DDRM.svd(
                DMatrixRMaj.wrap(neurons, neurons, Tensors.direction(matrix)),
                left,
                new DGrowArray(),
                rightTransposed)) {
            throw new ArithmeticException("a singular value decomposition of order " + neurons + " did not converge");
        }
        return CommonOps_DDRM.mult(left, rightTransposed, new DMatrixRMaj(neurons, neurons)).data;
    }

    private static double[] combine(double[] coefficients, double[][] vectors) {
        double[] sum = new double[vectors[0].length];
        for (int j = 0; j < vectors.length; j++) {
            Kernels.get().axpy(coefficients[j], vectors[j], 0, sum, 0, sum.length);
        }
        return sum;
    }
}
