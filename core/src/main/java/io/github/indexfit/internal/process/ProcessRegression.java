package io.github.indexfit.internal.process;

import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.QuasiNewton;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Baselines;
import io.github.indexfit.internal.search.joint.Metric;
import io.github.indexfit.internal.term.GaussianProcess;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Predictor;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.Stream;

/**
 * Regression by a Gaussian process with a length scale and a {@link Warp} for each feature, and a warp of the response. Its
 * distances may take in a few indices too, along which the response changes fastest. The marginal likelihood chooses all these.
 */
public final class ProcessRegression {
    private static final int MOST_STEPS = 120;

    /** In log likelihood. A standard error of one setting is worth 0.5. */
    private static final double LEAST_GAIN = 0.02;

    private static final int MOST_INDICES = 3;

    /** The log likelihood that each weight of a further index must gain: more than Akaike's 1, since it was sought. */
    private static final double WEIGHT_PRICE = 2;

    /** A further index is tried while there are this many rows for each setting. */
    private static final int ROWS_PER_SETTING = 2;

    private final Sample rows;
    private final Domain domain;
    private final MarginalLikelihood likelihood;

    /** The range of the labels less the offsets. */
    private final double lowest;

    private final double width;

    public ProcessRegression(Sample rows, Domain domain) {
        this.rows = rows;
        this.domain = domain;
        double[] responses = Baselines.residuals(rows, Loss.squared());
        DoubleSummaryStatistics range = Arrays.stream(responses).summaryStatistics();
        lowest = range.getMin();
        width = range.getMax() - lowest;
        Arrays.setAll(responses, i -> width > 0 ? (responses[i] - lowest) / width : 0);
        likelihood = new MarginalLikelihood(domain.scaled(rows), domain.bends(), responses, rows.weights());
    }

    /** The likelier end of three searches, which start from a nearly straight function, a smooth one, and a rough and noisy one. */
    public Hyperparameters learn() {
        int count = domain.features().length;
        double spread = Math.sqrt(count);
        return withIndices(Stream.of(
                        Hyperparameters.start(count, 5 * spread, 0.001, 1e-7),
                        Hyperparameters.start(count, spread, 0.01, 1e-4),
                        Hyperparameters.start(count, spread / 4, 0.3, 0.03))
                .map(this::search)
                .min(Comparator.comparingDouble(QuasiNewton.Minimum::value))
                .orElseThrow());
    }

    /** Goes on from the settings of other rows. */
    public Hyperparameters learn(Hyperparameters start) {
        return withIndices(search(start));
    }

    private QuasiNewton.Minimum search(Hyperparameters start) {
        return QuasiNewton.minimise(
                likelihood, start.vector(), MOST_STEPS, LEAST_GAIN * Math.max(1, rows.size() / 100.0));
    }

    /** Adds indices while each pays its price. */
    private Hyperparameters withIndices(QuasiNewton.Minimum found) {
        int count = domain.features().length;
        Hyperparameters settings = new Hyperparameters(count, found.point());
        if (settings.indices() - count >= Math.min(MOST_INDICES, count - 1)
                || rows.size() < ROWS_PER_SETTING * (found.point().length + count)
                || !Double.isFinite(found.value())) {
            return settings;
        }
        QuasiNewton.Minimum richer = search(settings.plusIndex(likelihood.steepestIndex(settings)));
        return richer.value() < found.value() - WEIGHT_PRICE * count ? withIndices(richer) : settings;
    }

    /** The process with a centre at each row. */
    public Predictor fit(Hyperparameters settings) {
        Predictor reader = new Predictor(0, List.of()).withTransforms(domain.transforms(settings));
        Metric metric = domain.metric(settings);
        double[] centres = metric.project(rows.through(reader));
        Posterior posterior = likelihood.posterior(centres, settings);
        // y = lowest + width · (exp(a z) − 1) / (eᵃ − 1), and noise of variance v in z raises the mean of exp(a z) by
        // exp(a² v / 2).
        double bend = settings.responseWarp().bend();
        double amplitude = width / Math.expm1(bend);
        double level = bend * posterior.level + bend * bend * posterior.variance * settings.nugget() / 2;
        double doubt = Math.max(1e-12, Math.abs(amplitude * bend) * Math.sqrt(posterior.variance));
        GaussianProcess curve = new GaussianProcess(
                centres,
                Dense.scaled(posterior.coefficients, bend),
                amplitude,
                new GaussianProcess.Settings(settings.kernel(), level, settings.nugget(), doubt));
        return reader.withIntercepts(lowest - amplitude)
                .withTerms(List.of(new IndexTerm(metric.support(), metric.weights(), curve)));
    }
}
