package io.github.indexfit;

import io.github.indexfit.internal.data.NumberArray;
import io.github.indexfit.internal.data.Workers;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.phase.PhaseOperator;
import io.github.indexfit.internal.spec.Progress;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Recovers a signal x from the magnitudes y = |A x|, at its true scale and up to one phase. The noise is learned. An
 * instance factors its operator once, for all its signals, and may be used from many threads. Immutable.
 *
 * <p>Under a random matrix, a real signal needs about 1.25 magnitudes for each entry, and a complex one 2.2. Every
 * method throws {@link InvalidInputException} if sizes do not match, or if a number is not finite.
 */
public final class PhaseRetrieval {
    private final PhaseOperator operator;

    private PhaseRetrieval(NumberArray array, boolean masks) {
        operator = new PhaseOperator(array, masks, Workers.of(0));
    }

    /**
     * Measures real signals with a real matrix.
     *
     * @param matrix a row for each magnitude
     * @return the retrieval
     */
    public static PhaseRetrieval ofMatrix(double[][] matrix) {
        return new PhaseRetrieval(NumberArray.of("The matrix", matrix), false);
    }

    /**
     * Measures complex signals with a complex matrix.
     *
     * @param real the real parts, with a row for each magnitude
     * @param imaginary the imaginary parts
     * @return the retrieval
     */
    public static PhaseRetrieval ofMatrix(double[][] real, double[][] imaginary) {
        return new PhaseRetrieval(
                NumberArray.of("The matrix", real).withImaginary(NumberArray.of("Its imaginary part", imaginary)),
                false);
    }

    /**
     * Measures complex images by coded diffraction: y = |DFT(mask · x)|, with the kernel e^(−2πi jk/n) and no factor. No
     * matrix is formed. Signals are listed row by row, and magnitudes mask by mask and then row by row.
     *
     * @param real the real parts, by mask, row and column; a signal of one axis is an image of one row
     * @param imaginary the imaginary parts
     * @return the retrieval
     */
    public static PhaseRetrieval ofMasks(double[][][] real, double[][][] imaginary) {
        return new PhaseRetrieval(
                NumberArray.of("The array of masks", real)
                        .withImaginary(NumberArray.of("Its imaginary part", imaginary)),
                true);
    }

    /**
     * Recovers one signal.
     *
     * @param magnitudes |A x|, not squared
     * @return the best signal found, which says whether it can be trusted
     */
    public RetrievedSignal recover(double[] magnitudes) {
        return recoverAll(new double[][] {magnitudes}).get(0);
    }

    /**
     * Recovers several signals on all cores, such as the rows of a transmission matrix.
     *
     * @param magnitudes one array for each signal
     * @return what {@link #recover} would give for each
     */
    public List<RetrievedSignal> recoverAll(double[][] magnitudes) {
        NumberArray given = NumberArray.of("The array of magnitudes", magnitudes);
        if (given.shape()[1] != operator.rows()) {
            throw new InvalidInputException("A signal has " + given.shape()[1] + " magnitudes, but the operator gives "
                    + operator.rows() + ". Give one for each measurement.");
        }
        int[] shape = IntStream.concat(Arrays.stream(operator.magnitudeShape()), IntStream.of(magnitudes.length))
                .toArray();
        double[] values = Dense.transposed(given.values(), magnitudes.length, operator.rows());
        return operator.recover(new NumberArray(given.name(), shape, 1, values), false, 0, Progress.SILENT).stream()
                .map(estimate -> new RetrievedSignal(estimate, operator.parts()))
                .toList();
    }

    /** {@return why no signal can be confirmed under this operator, such as too few rows; empty if one can} */
    public Optional<String> ambiguity() {
        return Optional.ofNullable(operator.ambiguity());
    }

    @Override
    public String toString() {
        return "PhaseRetrieval[" + operator.columns() + " unknowns from " + operator.rows() + " magnitudes]";
    }
}
