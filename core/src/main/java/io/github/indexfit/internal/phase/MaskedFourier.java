package io.github.indexfit.internal.phase;

import io.github.indexfit.internal.data.Workers;
import io.github.indexfit.internal.propagation.DiagonalGram;
import io.github.indexfit.internal.propagation.Gram;
import io.github.indexfit.internal.propagation.Interleaved;
import io.github.indexfit.internal.propagation.LinearMap;
import org.jtransforms.fft.DoubleFFT_1D;

/** Coded diffraction: for each complex mask, the DFT of mask · x with the kernel e^(−2πi jk/n) and no factor. */
public final class MaskedFourier implements LinearMap {
    private static final int STRIP = 8;

    private final double[] masks;
    private final int count;
    private final int height;
    private final int width;

    /** The library's own plan for two axes would start threads beyond the job's budget. */
    private final DoubleFFT_1D down;

    private final DoubleFFT_1D across;
    private final Workers workers;

    public MaskedFourier(double[] masks, int height, int width, Workers workers) {
        this.masks = masks;
        this.height = height;
        this.width = width;
        this.workers = workers;
        count = masks.length / (2 * height * width);
        down = new DoubleFFT_1D(height);
        across = new DoubleFFT_1D(width);
    }

    @Override
    public int rows() {
        return count * columns();
    }

    @Override
    public int columns() {
        return height * width;
    }

    @Override
    public int parts() {
        return 2;
    }

    @Override
    public double[] times(double[] x) {
        double[] z = new double[masks.length];
        workers.forEach(count, mask -> {
            int at = mask * x.length;
            for (int k = 0; k < x.length; k += 2) {
                z[at + k] = masks[at + k] * x[k] - masks[at + k + 1] * x[k + 1];
                z[at + k + 1] = masks[at + k] * x[k + 1] + masks[at + k + 1] * x[k];
            }
            transform(z, at);
        });
        return z;
    }

    /** The DFT is symmetric, so A* z is the conjugate of Σ mask · DFT(conj z). */
    @Override
    public double[] adjointTimes(double[] z) {
        double[] spectra = Interleaved.conjugate(z, 2);
        double[] x = new double[2 * columns()];
        workers.forEach(count, mask -> transform(spectra, mask * x.length));
        for (int at = 0; at < masks.length; at += x.length) {
            for (int k = 0; k < x.length; k += 2) {
                x[k] += masks[at + k] * spectra[at + k] - masks[at + k + 1] * spectra[at + k + 1];
                x[k + 1] -= masks[at + k] * spectra[at + k + 1] + masks[at + k + 1] * spectra[at + k];
            }
        }
        return x;
    }

    /** The DFT over both axes of the image that begins at {@code at}, in place. */
    private void transform(double[] images, int at) {
        for (int row = 0; row < height; row++) {
            across.complexForward(images, at + 2 * row * width);
        }
        // Columns are copied out a few at a time, which uses each line of the cache that the copy loads.
        double[] columns = new double[2 * STRIP * height];
        for (int first = 0; first < width && height > 1; first += STRIP) {
            int strip = Math.min(STRIP, width - first);
            transpose(images, at + 2 * first, width, columns, 0, height, height, strip);
            for (int j = 0; j < strip; j++) {
                down.complexForward(columns, 2 * j * height);
            }
            transpose(columns, 0, height, images, at + 2 * first, width, strip, height);
        }
    }

    /** Copies a complex block of rows × columns to its transpose. Strides count complex numbers. */
    private static void transpose(
            double[] from, int at, int stride, double[] to, int toAt, int toStride, int rows, int columns) {
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < columns; j++) {
                to[toAt + 2 * (j * toStride + i)] = from[at + 2 * (i * stride + j)];
                to[toAt + 2 * (j * toStride + i) + 1] = from[at + 2 * (i * stride + j) + 1];
            }
        }
    }

    /** By Parseval's identity, A* A is diagonal. */
    Gram gram() {
        double[] diagonal = new double[columns()];
        for (int k = 0; k < rows(); k++) {
            diagonal[k % diagonal.length] += diagonal.length * Interleaved.square(masks, k, 2);
        }
        return new DiagonalGram(diagonal);
    }
}
