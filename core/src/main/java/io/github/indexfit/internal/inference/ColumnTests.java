package io.github.indexfit.internal.inference;

import io.github.indexfit.internal.coding.CodedColumn;
import io.github.indexfit.internal.coding.Coding;
import io.github.indexfit.internal.data.Cancellation;
import io.github.indexfit.internal.linalg.Cholesky;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Distributions;
import io.github.indexfit.internal.model.Contrast;
import io.github.indexfit.internal.solve.Layout;
import io.github.indexfit.internal.term.Curve;
import io.github.indexfit.internal.term.ParameterBlock;
import io.github.indexfit.kernels.Kernels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Wald tests that a column plays no part: that its weights are 0, or equal across its levels, in every term. They use
 * the estimate one Newton step away with no ridge on the weights, so shrinkage neither hides a column nor lends it
 * another's effect.
 */
public final class ColumnTests {
    private static final double EFFECTS_SHARE = 0.01;

    private final Covariance unshrunken;
    private final Layout layout;
    private final Reliability reliability;
    private final double[] theta;
    private final List<double[]> growths = new ArrayList<>();

    private ColumnTests(Covariance unshrunken, Reliability reliability) {
        this.unshrunken = unshrunken;
        this.reliability = reliability;
        layout = unshrunken.layout();
        theta = layout.parameters();
        IntStream.range(0, layout.terms()).forEach(j -> growths.add(growth(j)));
    }

    /** A linear function of the parameters that is 0 if the column plays no part, with its value at the fit. */
    private record Restriction(double[] gradient, double value, int feature) {}

    /**
     * A p-value for each column; NaN where there is none.
     *
     * @param designEffect the factor in the solver's dispersion that the sandwich has no need of
     * @param degrees the most degrees of freedom: the residual ones, or one less than the groups
     */
    public static double[] pValues(
            Covariance unshrunken, Coding coding, Reliability reliability, double designEffect, double degrees) {
        double dispersion = unshrunken.quadratic().dispersion() / designEffect;
        ColumnTests tests = new ColumnTests(unshrunken, reliability);
        List<List<Restriction>> all =
                coding.columns().stream().map(tests::restrictions).toList();
        Covariance.Solved solved = unshrunken.solve(all.stream()
                .flatMap(List::stream)
                .flatMapToDouble(row -> Arrays.stream(row.gradient()))
                .toArray());
        double[] step = unshrunken.step();
        double[] pValues = new double[all.size()];
        int first = 0;
        for (int c = 0; c < pValues.length; c++) {
            List<Restriction> own = all.get(c);
            double[] values = own.stream()
                    .mapToDouble(row -> row.value() + Dense.dot(row.gradient(), step))
                    .toArray();
            double mean = own.stream()
                    .mapToDouble(row -> 1 / reliability.degrees(row.feature()))
                    .average()
                    .orElse(Double.NaN);
            pValues[c] = own.isEmpty()
                    ? Double.NaN
                    : pValue(
                            solved,
                            first,
                            values,
                            tests.transformParameters(coding.columns().get(c)),
                            dispersion,
                            1 / mean,
                            degrees);
            first += own.size();
        }
        return pValues;
    }

    /**
     * Among many terms that can trade a column between them, Wald's test has little power, though the column's mean effect may be
     * beyond doubt. So the effects get a small share of the test's level, by Bonferroni's rule.
     */
    public static double withEffects(double pValue, String column, List<Contrast> effects) {
        return effects.stream()
                .filter(effect -> effect.change().column().equals(column))
                .mapToDouble(effect -> effect.pValue() * effects.size() / EFFECTS_SHARE)
                .filter(Double::isFinite)
                .reduce(pValue, Math::min);
    }

    /**
     * The gradient of the logarithm of term j's size, if the length of its weights is pinned. A weight times that size is
     * like a line's coefficient. The weight alone is not: it is near ±1, with no error, for a column that leads its index.
     */
    private double[] growth(int j) {
        double[] growth = new double[layout.size()];
        ParameterBlock block = layout.block(j);
        if (!layout.pinsScale(j)) {
            return growth;
        }
        Curve curve = layout.term(j).curve();
        double[] doubled = curve.rescaled(2, 1, 0).parameters();
        double[] direction = new double[layout.size()];
        IntStream.range(0, block.curveCount())
                .forEach(k -> direction[block.curveAt() + k] = doubled[k] - theta[block.curveAt() + k]);
        double[] matrix = unshrunken.quadratic().equations().matrix();
        double[] level = new double[layout.size()];
        IntStream.range(0, layout.model().predictors())
                .forEach(k -> level[k] = layout.term(j).loading(k));
        double[] withLevel = Dense.times(matrix, level);
        Kernels.get()
                .axpy(
                        -Dense.dot(direction, withLevel) / Dense.dot(level, withLevel),
                        level,
                        0,
                        direction,
                        0,
                        level.length);
        double[] products = Dense.times(matrix, direction);
        double variance = Dense.dot(direction, products);
        for (int k = block.weightsAt(); k < block.loadingsAt() && variance > 0; k++) {
            growth[k] = products[k] / variance;
        }
        return growth;
    }

    /** A transform bends to raise its column's weight, so its effective parameters add to the test's degrees of freedom. */
    private double transformParameters(CodedColumn column) {
        return IntStream.range(0, layout.transforms())
                .filter(t -> layout.transform(t).feature() == column.slots()[0])
                .mapToDouble(t -> unshrunken.effectiveParameters(
                        layout.transformAt(t), layout.transform(t).size()))
                .sum();
    }

    private List<Restriction> restrictions(CodedColumn column) {
        List<Restriction> restrictions = new ArrayList<>();
        int[] features = column.features();
        if (Arrays.stream(features).allMatch(reliability::hasNoError)) {
            return restrictions;
        }
        for (int j = 0; j < layout.terms(); j++) {
            int[] support = layout.term(j).support();
            int[] tested = Arrays.stream(features)
                    .filter(k -> Arrays.binarySearch(support, k) >= 0 && !reliability.hasTooFewGroups(k))
                    .toArray();
            // With every level in a term, only their differences are defined.
            boolean whole = column.isCategory()
                    && features.length > 1
                    && Arrays.stream(features)
                            .allMatch(k -> Arrays.binarySearch(support, k) >= 0 || reliability.isConstant(k));
            for (int m = whole ? 1 : 0; m < tested.length; m++) {
                double[] gradient = new double[layout.size()];
                gradient[layout.block(j).weightsAt() + Arrays.binarySearch(support, tested[m])] = 1;
                if (whole) {
                    gradient[layout.block(j).weightsAt() + Arrays.binarySearch(support, tested[0])] = -1;
                }
                double value = Dense.dot(gradient, theta);
                Kernels.get().axpy(value, growths.get(j), 0, gradient, 0, gradient.length);
                restrictions.add(new Restriction(gradient, value, tested[m]));
            }
        }
        return restrictions;
    }

    /**
     * Hotelling's F for the sandwich statistic, with the degrees of freedom of Tipton's approximation. Among several
     * restrictions some sandwich variance is small by chance, so the model-based test must agree. Directions that the data
     * leaves open get a huge variance, and do not count toward the rank.
     */
    private static double pValue(
            Covariance.Solved solved,
            int first,
            double[] values,
            double extraRank,
            double dispersion,
            double ownDegrees,
            double mostDegrees) {
        int count = values.length;
        double[] modelBased = new double[count * count];
        double[] undetermined = new double[count * count];
        double[] sandwich = new double[count * count];
        for (int a = 0; a < count; a++) {
            Cancellation.check();
            for (int b = a; b < count; b++) {
                int at = a * count + b;
                modelBased[at] = dispersion * solved.modelBased(first + a, first + b);
                undetermined[at] = dispersion * solved.undetermined(first + a, first + b);
                sandwich[at] = solved.sandwich(first + a, first + b) + undetermined[at];
            }
        }
        Cholesky factor = new Cholesky(modelBased, count);
        double rank =
                extraRank + Math.rint(count - Dense.dot(factor.inverse(), Dense.symmetrised(undetermined, count)));
        double degrees = Math.min((rank + 1) / 2 * ownDegrees, mostDegrees);
        double spare = degrees - rank + 1;
        double robust = Distributions.beyondF(
                square(new Cholesky(sandwich, count), values) * spare / (degrees * rank), rank, spare);
        return rank > 1
                ? Math.max(robust, Distributions.beyondF(square(factor, values) / rank, rank, mostDegrees))
                : robust;
    }

    private static double square(Cholesky factor, double[] values) {
        double[] whitened = factor.forward(values);
        return Dense.dot(whitened, whitened);
    }
}
