package io.github.indexfit.internal.inference;

import io.github.indexfit.internal.coding.CodedModel;
import io.github.indexfit.internal.coding.References;
import io.github.indexfit.internal.likelihood.Likelihood;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.model.Contrast;
import io.github.indexfit.internal.model.Contrasts;
import io.github.indexfit.internal.model.CovarianceRoot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Gives effects and coefficients their standard errors by the delta method, where the data supports one. They are the
 * errors of the fit without its ridges: a shrunken estimate varies less, but is biased by about the difference.
 */
public final class ContrastErrors {
    private final Reliability reliability;

    private final @Nullable Covariance unshrunken;
    private final double degrees;
    private final List<String> outputs;

    /**
     * The covariance is null if the fit has none.
     *
     * @param degrees the most degrees of freedom: the residual ones, or one less than the groups
     */
    public ContrastErrors(
            Reliability reliability, @Nullable Covariance unshrunken, double degrees, List<String> outputs) {
        this.outputs = outputs;
        this.reliability = reliability;

        this.unshrunken = unshrunken;
        this.degrees = degrees;
    }

    /** From the effects on each output. */
    public Contrasts ofColumns(List<Effects> effects) {
        return of(named(effects.stream().map(Effects::ofColumns).toList()));
    }

    public List<Contrast> ofGaps(List<Effects> effects) {
        return of(named(effects.stream().map(Effects::ofGaps).toList())).list();
    }

    public Contrasts ofCoefficients(CodedModel model, References references, Likelihood likelihood) {
        return of(named(IntStream.range(0, likelihood.predictors())
                .mapToObj(k -> Coefficients.of(model, references, likelihood, k))
                .toList()));
    }

    /** Each list under the name of one of the last outputs. A first class has no predictor, and so no list of coefficients. */
    private List<Estimand> named(List<List<Estimand>> lists) {
        List<Estimand> all = new ArrayList<>();
        for (int k = 0; k < lists.size(); k++) {
            String name = outputs.size() == 1 ? null : outputs.get(outputs.size() - lists.size() + k);
            lists.get(k).forEach(estimand -> all.add(estimand.on(name)));
        }
        return all;
    }

    private Contrasts of(List<Estimand> estimands) {
        int[] known = IntStream.range(0, estimands.size())
                .filter(k -> mayHaveError(estimands.get(k)))
                .toArray();
        CovarianceRoot root = unshrunken == null
                ? CovarianceRoot.NONE
                : root(Arrays.stream(known).mapToObj(estimands::get).toList(), unshrunken)
                        .among(known, estimands.size());
        List<Contrast> contrasts = new ArrayList<>();
        for (Estimand estimand : estimands) {
            double error = root.size() == 0 ? Double.NaN : root.scales()[contrasts.size()];
            double own = estimand.features().length == 0
                    ? degrees
                    : Math.min(degrees, reliability.degrees(estimand.features()));
            contrasts.add(new Contrast(
                    estimand.change(), estimand.estimate(), error, Double.isNaN(error) ? Double.NaN : own));
        }
        return new Contrasts(List.copyOf(contrasts), root);
    }

    /** A weight that was pruned, or that a step link hides, moves nothing, and that is no certainty. */
    private boolean mayHaveError(Estimand estimand) {
        return Dense.length(estimand.gradient()) > 0
                && Arrays.stream(estimand.features()).noneMatch(reliability::hasNoError);
    }

    private static CovarianceRoot root(List<Estimand> estimands, Covariance unshrunken) {
        int count = estimands.size();
        double[] gradients = estimands.stream()
                .flatMapToDouble(estimand -> Arrays.stream(estimand.gradient()))
                .toArray();
        Covariance.Solved solved = unshrunken.solve(gradients);
        double[] matrix = solved.matrix();
        for (int k = 0; k < count; k++) {
            matrix[k * count + k] += solved.isEstimable(k) ? estimands.get(k).extraVariance() : Double.NaN;
        }
        return CovarianceRoot.of(matrix, count);
    }
}
