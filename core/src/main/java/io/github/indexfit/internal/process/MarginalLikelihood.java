package io.github.indexfit.internal.process;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.QuasiNewton;
import io.github.indexfit.internal.linalg.SymmetricEigen;
import io.github.indexfit.kernels.Kernels;
import java.util.Arrays;

/** −log (marginal likelihood × prior) of a process's {@link Hyperparameters}, with the Jacobian of the response's warp. */
final class MarginalLikelihood implements QuasiNewton.Objective {
    private final double[] unit;
    private final boolean[] bends;
    private final double[] responses;
    private final double[] weights;

    /** The row-major features and the responses are in [0, 1]. */
    MarginalLikelihood(double[] unit, boolean[] bends, double[] responses, double[] weights) {
        this.unit = unit;
        this.bends = bends;
        this.responses = responses;
        this.weights = weights;
    }

    private double[] warped(Hyperparameters settings) {
        double[] warped = unit.clone();
        for (int k = 0; k < bends.length; k++) {
            Warp warp = settings.warp(k);
            for (int at = k; bends[k] && at < unit.length; at += bends.length) {
                warped[at] = warp.at(unit[at]);
            }
        }
        return warped;
    }

    private double[] points(double[] warped, Hyperparameters settings) {
        int indices = settings.indices();
        double[] points = new double[responses.length * indices];
        Kernels.get()
                .multiply(
                        warped,
                        0,
                        responses.length,
                        bends.length,
                        Dense.transposed(settings.metric(), indices, bends.length),
                        indices,
                        points);
        return points;
    }

    Posterior posterior(double[] points, Hyperparameters settings) {
        return new Posterior(
                points,
                Arrays.stream(responses).map(settings.responseWarp()::at).toArray(),
                weights,
                settings);
    }

    @Override
    public double at(double[] vector, double[] gradient) {
        int count = bends.length;
        Hyperparameters settings = new Hyperparameters(count, vector);
        double[] warped = warped(settings);
        Posterior posterior = posterior(points(warped, settings), settings);
        Posterior.Slopes slopes = posterior.slopes();
        double[] metric = settings.metric();
        double[] byMetric = byMetric(warped, slopes, settings);
        double[] byWarped = new double[unit.length];
        Kernels.get().multiply(slopes.byPoint(), 0, responses.length, settings.indices(), metric, count, byWarped);
        Arrays.fill(gradient, 0);
        System.arraycopy(byMetric, count * count, gradient, settings.weightsAt(), metric.length - count * count);
        for (int k = 0; k < count; k++) {
            gradient[k] = byMetric[k * (count + 1)] * metric[k * (count + 1)];
            Warp warp = settings.warp(k);
            for (int at = k; bends[k] && at < unit.length; at += count) {
                gradient[settings.bendAt(k)] += byWarped[at] * warp.byBend(unit[at]);
            }
        }
        double cost = posterior.cost();
        Warp warp = settings.responseWarp();
        for (int i = 0; i < responses.length; i++) {
            cost -= warp.logSlope(responses[i]);
            gradient[settings.bendAt(count)] +=
                    posterior.coefficients[i] / posterior.variance * warp.byBend(responses[i])
                            - warp.logSlopeByBend(responses[i]);
        }
        gradient[settings.roughAt()] =
                settings.kernel().rough() * (slopes.byRough() + Hyperparameters.LEAST_NUGGET * slopes.byNugget());
        gradient[settings.nuggetAt()] = slopes.byNugget() * Math.exp(vector[settings.nuggetAt()]);
        return cost + settings.addPrior(gradient);
    }

    private double[] byMetric(double[] warped, Posterior.Slopes slopes, Hyperparameters settings) {
        double[] byMetric = new double[settings.indices() * bends.length];
        Kernels.get()
                .crossProduct(
                        warped, 0, responses.length, bends.length, slopes.byPoint(), settings.indices(), byMetric);
        return byMetric;
    }

    /**
     * The weights of the further index that lowers the cost fastest. An index v of the scaled features t changes it by
     * ½ vᵀ (∂cost/∂t)ᵀ t v, so v is that symmetric matrix's lowest eigenvector.
     */
    double[] steepestIndex(Hyperparameters settings) {
        int count = bends.length;
        double[] warped = warped(settings);
        double[] matrix =
                byMetric(warped, posterior(points(warped, settings), settings).slopes(), settings);
        double[] metric = settings.metric();
        Arrays.setAll(matrix, at -> matrix[at] * metric[at % count * (count + 1)]);
        double[] index = SymmetricEigen.of(matrix, count).vector(0);
        Arrays.setAll(index, k -> index[k] * metric[k * (count + 1)]);
        return index;
    }
}
