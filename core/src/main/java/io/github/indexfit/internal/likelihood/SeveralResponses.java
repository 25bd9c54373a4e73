package io.github.indexfit.internal.likelihood;

import io.github.indexfit.Family;
import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.expression.Formula;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.linalg.SymmetricEigen;
import io.github.indexfit.kernels.Kernels;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Several numbers, each with mean centre + spread · η_k. The loss is the sum of their squared errors in those spreads, so
 * no unit matters.
 *
 * @param scale the residuals' variance along their noisiest axis, over their mean variance
 */
record SeveralResponses(double[] centres, double[] spreads, double scale) implements VectorLikelihood {
    private static final String SQUARES = "Standardised squared error";
    private static final FamilyDescription DESCRIPTION = new FamilyDescription(
            "standardised %s",
            "the standardised %s", null, null, SQUARES, new FamilyDescription.Score(SQUARES, null, null, 1));

    /** From the centres followed by the spreads; standard ones if there are none. */
    static SeveralResponses of(int count, double[] parameters) {
        if (parameters.length == 0) {
            return new SeveralResponses(new double[count], Dense.filled(count, 1), 1);
        }
        double[] spreads = Arrays.copyOfRange(parameters, count, 2 * count);
        if (!Arrays.stream(spreads).allMatch(spread -> spread > 0)) {
            throw new IllegalArgumentException("the responses' means, and then their positive spreads");
        }
        return new SeveralResponses(Arrays.copyOf(parameters, count), spreads, 1);
    }

    @Override
    public double[] draw(double[] eta, double dispersion, SplittableRandom random) {
        return IntStream.range(0, eta.length)
                .mapToDouble(k -> centres[k] + spreads[k] * (eta[k] + Math.sqrt(dispersion) * random.nextGaussian()))
                .toArray();
    }

    @Override
    public Family family() {
        return Family.GAUSSIAN;
    }

    @Override
    public int predictors() {
        return centres.length;
    }

    @Override
    public double[] parameters() {
        return DoubleStream.concat(Arrays.stream(centres), Arrays.stream(spreads))
                .toArray();
    }

    @Override
    public Likelihood adapted(ResponseSummary responses) {
        return new SeveralResponses(
                responses.means(),
                Arrays.stream(responses.deviations())
                        .map(spread -> spread > 0 ? spread : 1)
                        .toArray(),
                scale);
    }

    @Override
    public double predictorUnit(int k) {
        return spreads[k];
    }

    @Override
    public double predictorCentre(int k) {
        return centres[k];
    }

    @Override
    public InverseLink inverseLink() {
        return InverseLink.IDENTITY;
    }

    @Override
    public ResponseRange range() {
        return ResponseRange.ANY_NUMBER;
    }

    @Override
    public FamilyDescription description() {
        return DESCRIPTION;
    }

    @Override
    public <T> T formula(Formula<T> formula, T eta) {
        double[] diagonal = new double[centres.length * centres.length];
        IntStream.range(0, centres.length).forEach(k -> diagonal[k * (centres.length + 1)] = spreads[k]);
        return formula.linear(eta, diagonal, centres);
    }

    private double residual(Block block, int row, int k, double eta) {
        return (block.labels(k)[row] - centres[k]) / spreads[k] - eta;
    }

    @Override
    public double loss(Block block, int row, double[] eta, int at, int stride) {
        double sum = 0;
        for (int k = 0; k < centres.length; k++) {
            double residual = residual(block, row, k, eta[at + k * stride]);
            sum += residual * residual;
        }
        return sum;
    }

    @Override
    public void differentiate(Block block, int from, int count, double[] eta, double[] score, double[] curvature) {
        int order = centres.length;
        Arrays.fill(curvature, 0, order * order * count, 0);
        for (int k = 0; k < order; k++) {
            for (int i = 0; i < count; i++) {
                score[k * count + i] = block.weight(from + i) * residual(block, from + i, k, eta[k * count + i]);
                curvature[(k * order + k) * count + i] = block.weight(from + i);
            }
        }
    }

    /** A term can follow the noisiest axis of correlated residuals, so that axis sets what chance can gain. */
    @Override
    public double dispersion(double meanLoss) {
        return new GaussianLikelihood().dispersion(scale * meanLoss / centres.length);
    }

    @Override
    public double gain(double before, double after, double rows, double designEffect) {
        return new GaussianLikelihood().gain(before, after, rows * centres.length, designEffect * scale);
    }

    /** The loss takes the responses as independent and equally noisy, which few are. */
    @Override
    public double logLikelihood(double total, double rows) {
        return Double.NaN;
    }

    @Override
    public List<Output> outputs() {
        return IntStream.range(0, centres.length)
                .<Output>mapToObj(k -> new Mean(this, k))
                .toList();
    }

    /** The principal axes of the residuals, where the signal that responses share adds up. */
    @Override
    public List<PredictorAxis> axes(Block rows, double[] eta) {
        int order = centres.length;
        double[] products = new double[order * order];
        new Anisotropy(this).add(rows, 0, rows.rows(), eta, products);
        SymmetricEigen eigen = SymmetricEigen.of(Dense.symmetrised(products, order), order);
        double[] residuals = residuals(rows, 0, rows.rows(), eta);
        return Arrays.stream(Dense.largest(eigen.values(), order))
                .mapToObj(eigen::vector)
                .map(axis -> new PredictorAxis(
                        axis, new GaussianLikelihood(), Dense.times(residuals, axis), new double[rows.rows()]))
                .toList();
    }

    /** Row-major; 0 in a row of weight 0. */
    private double[] residuals(Block block, int from, int count, double[] eta) {
        double[] residuals = new double[count * centres.length];
        for (int k = 0; k < centres.length; k++) {
            for (int i = 0; i < count; i++) {
                residuals[i * centres.length + k] =
                        block.weight(from + i) > 0 ? residual(block, from + i, k, eta[k * count + i]) : 0;
            }
        }
        return residuals;
    }

    @Override
    public Optional<ScaleEstimator> scaleEstimator() {
        return Optional.of(new Anisotropy(this));
    }

    @Override
    public Likelihood refitted(double estimate) {
        return new SeveralResponses(centres, spreads, estimate > 1 ? estimate : 1);
    }

    /** The largest eigenvalue of the residuals' products, over the mean one. */
    private record Anisotropy(SeveralResponses responses) implements ScaleEstimator {
        @Override
        public int size() {
            return responses.predictors() * responses.predictors();
        }

        @Override
        public void add(Block block, int from, int count, double[] eta, double[] sums) {
            double[] weights = block.weights() == null ? null : Arrays.copyOfRange(block.weights(), from, from + count);
            Kernels.get()
                    .gram(
                            responses.residuals(block, from, count, eta),
                            0,
                            count,
                            responses.predictors(),
                            weights,
                            sums);
        }

        @Override
        public double estimate(double[] sums) {
            if (!Arrays.stream(sums).allMatch(Double::isFinite)) {
                return 1;
            }
            int order = responses.predictors();
            double[] values = SymmetricEigen.of(Dense.symmetrised(Arrays.copyOf(sums, size()), order), order)
                    .values();
            return Arrays.stream(values).max().orElseThrow() / Statistics.mean(values);
        }
    }

    private record Mean(SeveralResponses responses, int k) implements Output {
        @Override
        public Likelihood likelihood() {
            return new GaussianLikelihood();
        }

        @Override
        public Block labelled(Block block) {
            return block.withLabels(block.labels(k));
        }

        @Override
        public double[] predictor(double[] eta) {
            int count = eta.length / responses.predictors();
            return Arrays.stream(eta, k * count, (k + 1) * count)
                    .map(own -> responses.centres[k] + responses.spreads[k] * own)
                    .toArray();
        }

        @Override
        public double[] slopes(double[] eta) {
            int count = eta.length / responses.predictors();
            double[] slopes = new double[eta.length];
            Arrays.fill(slopes, k * count, (k + 1) * count, responses.spreads[k]);
            return slopes;
        }
    }
}
