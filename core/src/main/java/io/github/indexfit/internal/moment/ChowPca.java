package io.github.indexfit.internal.moment;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Memory;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.hermite.LinkAnalysis;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Lanczos;
import io.github.indexfit.kernels.Kernels;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;

/**
 * Tensor PCA by unfolding. With l = ⌊k/2⌋, the Chow tensor is read as a d^l × d^(k−l) matrix. Its top left singular
 * vector is folded to d × d^(l−1), and the top left singular vector of that is the direction. The features must be
 * close to standard Gaussian.
 */
public final class ChowPca {
    private static final int MOST_STEPS = 25;
    private static final int USUAL_STEPS = 16;
    private static final double TOLERANCE = 1e-3;
    private static final int FOLDING_STEPS = 60;
    private static final double FOLDING_TOLERANCE = 1e-9;

    private ChowPca() {}

    /** A unit vector, of arbitrary sign above degree 1. Rows count by their weights. */
    public static double[] direction(Rows rows, int degree, double labelMean, long seed) {
        int d = rows.width();
        if (degree < 1 || degree > LinkAnalysis.HIGHEST_EXPONENT) {
            throw new InvalidInputException("Tensor PCA takes a degree from 1 to 6, not " + degree + ".");
        }
        Memory.require(
                arrays(d, degree),
                Math.pow(d, longOrder(degree)),
                "Tensor PCA of degree " + degree + " on " + d + " features",
                "Use fewer features or --method auto");
        ChowTensor chow = ChowTensor.of(rows, degree, labelMean);
        if (degree == 1) {
            return Tensors.direction(chow.contract(new double[] {1}, 0));
        }
        int order = degree / 2;
        UnaryOperator<double[]> operator = v -> {
            double[] image = chow.contract(v, order);
            return Tensors.requireFinite(degree % 2 == 0 ? image : chow.contract(image, order + 1));
        };
        SplittableRandom random = new SplittableRandom(seed);
        double[] start = Tensors.symmetrise(Dense.gaussian(Tensors.size(d, order), random), d, order);
        double[] top = Lanczos.dominant(operator, start, MOST_STEPS, TOLERANCE).vector();
        return Tensors.direction(order == 1 ? top : topLeftSingularVector(top, d, random));
    }

    /** Whether {@link #direction} has the memory that it needs. */
    public static boolean fits(int d, int degree) {
        return Memory.fits(arrays(d, degree), Math.pow(d, longOrder(degree)));
    }

    /** Roughly the floating-point operations of {@link #direction}. */
    public static double cost(long rows, int d, int degree) {
        double products = (double) rows * Math.pow(d, longOrder(degree));
        return switch (degree) {
            case 1 -> 2 * products;
            case 2 -> products * (ChowTensor.formsSecondMoment(d) ? d : 4 * USUAL_STEPS);
            case 3 -> 3 * USUAL_STEPS * products;
            case 4 -> USUAL_STEPS * (3 * products + 2 * Math.pow(d, 3));
            default -> 8 * USUAL_STEPS * products;
        };
    }

    private static int longOrder(int degree) {
        return (degree + 1) / 2;
    }

    /** The workspace, counted in arrays of the unfolding's long side. */
    private static double arrays(int d, int degree) {
        double lanczos = (MOST_STEPS + 2.0) / (degree % 2 == 0 ? 1 : d);
        return lanczos + Memory.partials() * (degree > 4 ? 2 + 64.0 / d : 1);
    }

    private static double[] topLeftSingularVector(double[] folded, int d, SplittableRandom random) {
        int columns = folded.length / d;
        UnaryOperator<double[]> gram = v -> {
            double[] right = new double[columns];
            Kernels.get().accumulate(folded, 0, d, columns, v, right);
            return Dense.times(folded, right);
        };
        return Lanczos.dominant(gram, Dense.gaussian(d, random), FOLDING_STEPS, FOLDING_TOLERANCE)
                .vector();
    }
}
