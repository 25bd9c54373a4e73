package io.github.indexfit.internal.search.start;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.moment.Moments;
import io.github.indexfit.internal.propagation.DenseMap;
import io.github.indexfit.internal.propagation.Gram;
import io.github.indexfit.internal.propagation.LinearMap;
import io.github.indexfit.internal.propagation.TridiagonalGram;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.kernels.Kernels;
import java.util.Arrays;

/** A sample's features and a last column of ones, which lets an index keep the mean that centring took from it. */
record FeatureMap(Sample sample) implements LinearMap {
    @Override
    public int rows() {
        return sample.size();
    }

    @Override
    public int columns() {
        return sample.width() + 1;
    }

    @Override
    public int parts() {
        return 1;
    }

    @Override
    public double[] times(double[] x) {
        double[] z = sample.project(Arrays.copyOf(x, sample.width()));
        Arrays.setAll(z, i -> z[i] + x[sample.width()]);
        return z;
    }

    @Override
    public double[] adjointTimes(double[] z) {
        double[] means = Arrays.copyOf(Moments.ofLabels(sample.relabelled(z), 1, 0), columns());
        means[sample.width()] = Statistics.mean(z);
        return Dense.scaled(means, rows());
    }

    Gram factoredGram() {
        int width = sample.width();
        double[] covariance = sample.covariance();
        double[] gram = new double[columns() * columns()];
        double[] sums = adjointTimes(Dense.filled(rows(), 1));
        for (int k = 0; k < width; k++) {
            Kernels.get().axpy(rows(), covariance, k * width, gram, k * columns(), width);
            gram[k * columns() + width] = sums[k];
        }
        System.arraycopy(sums, 0, gram, width * columns(), columns());
        return new TridiagonalGram(new DenseMap(gram, columns(), columns(), 1));
    }
}
