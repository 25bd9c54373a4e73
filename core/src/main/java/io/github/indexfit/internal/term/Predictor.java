package io.github.indexfit.internal.term;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.feature.Features;
import io.github.indexfit.internal.feature.Projector;
import io.github.indexfit.internal.feature.ReplacedFeatures;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.kernels.Kernels;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The linear predictor η(x) = intercept + Σ g_j(w_j·x), before any offset and the inverse link. There may be K of them,
 * which share the terms: η_k = intercepts[k] + Σ loading_jk · g_j.
 *
 * @param transforms applied to features before the terms read them; in the order of their features
 * @param members further predictors, each with transforms of its own, that add to this one. The solver does not move them
 */
public record Predictor(double[] intercepts, List<IndexTerm> terms, List<Transform> transforms, List<Predictor> members)
        implements Serializable {

    public Predictor {
        int loadings = intercepts.length == 1 ? 0 : intercepts.length;
        for (IndexTerm term : terms) {
            if (term.loadings().length != loadings) {
                throw new IllegalArgumentException(
                        "Each term needs " + loadings + " loadings, but one has " + term.loadings().length);
            }
        }
    }

    /** With no transforms or members. */
    public Predictor(double[] intercepts, List<IndexTerm> terms) {
        this(intercepts, terms, List.of(), List.of());
    }

    /** One linear predictor. */
    public Predictor(double intercept, List<IndexTerm> terms) {
        this(new double[] {intercept}, terms);
    }

    /** K, the number of linear predictors. */
    public int predictors() {
        return intercepts.length;
    }

    /** The intercept of the only linear predictor. Code that assumes one fails here if there are more. */
    public double intercept() {
        if (predictors() != 1) {
            throw new IllegalStateException("The model has " + predictors() + " linear predictors");
        }
        return intercepts[0];
    }

    public Predictor withTerms(List<IndexTerm> newTerms) {
        return new Predictor(intercepts, List.copyOf(newTerms), transforms, members);
    }

    public Predictor withIntercepts(double... newIntercepts) {
        return new Predictor(newIntercepts, terms, transforms, members);
    }

    public Predictor withTransforms(List<Transform> newTransforms) {
        return new Predictor(
                intercepts,
                terms,
                newTransforms.stream()
                        .sorted(Comparator.comparingInt(Transform::feature))
                        .toList(),
                members);
    }

    public Predictor withMembers(List<Predictor> newMembers) {
        return new Predictor(intercepts, terms, transforms, List.copyOf(newMembers));
    }

    /** This plus a constant on one term's curve. */
    public Predictor raised(IndexTerm term, double level) {
        double[] raised = intercepts.clone();
        Arrays.setAll(raised, k -> raised[k] + term.loading(k) * level);
        return withIntercepts(raised);
    }

    /** The several predictors loadings · η, from this one. Terms get loadings of length 1. With no loadings, it stays as it is. */
    public Predictor along(double[] loadings) {
        if (loadings.length == 0) {
            return this;
        }
        double length = Dense.length(loadings);
        return new Predictor(
                Dense.scaled(loadings, intercept()),
                terms.stream()
                        .map(term -> term.withCurve(term.curve().rescaled(length, 1, 0))
                                .withLoadings(Dense.unit(loadings)))
                        .toList(),
                transforms,
                members.stream().map(member -> member.along(loadings)).toList());
    }

    /** η_k alone. */
    public Predictor component(int k) {
        if (predictors() == 1) {
            return this;
        }
        return new Predictor(
                new double[] {intercepts[k]},
                terms.stream()
                        .filter(term -> term.loading(k) != 0)
                        .map(term -> new IndexTerm(
                                term.support(), term.weights(), term.curve().rescaled(term.loading(k), 1, 0)))
                        .toList(),
                transforms,
                members.stream().map(member -> member.component(k)).toList());
    }

    /** Each intercept, with the members'. */
    public double[] totalIntercepts() {
        double[] totals = new double[predictors()];
        List<Predictor> summands = summands();
        Arrays.setAll(
                totals,
                k -> summands.stream()
                        .mapToDouble(summand -> summand.intercepts[k])
                        .sum());
        return totals;
    }

    /** factor · η. */
    public Predictor times(double factor) {
        List<IndexTerm> scaled = new ArrayList<>();
        for (IndexTerm term : terms) {
            scaled.add(term.withCurve(term.curve().rescaled(factor, 1, 0)));
        }
        return new Predictor(
                Dense.scaled(intercepts, factor),
                List.copyOf(scaled),
                transforms,
                members.stream().map(member -> member.times(factor)).toList());
    }

    /** Predictors without members whose sum is this one. The first has its own terms. */
    public List<Predictor> summands() {
        List<Predictor> summands = new ArrayList<>(List.of(withMembers(List.of())));
        members.forEach(member -> summands.addAll(member.summands()));
        return summands;
    }

    /** A {@linkplain IndexTerm#index term} for each index of its own. */
    public List<IndexTerm> indices() {
        return mostIndices() == 1
                ? terms
                : terms.stream()
                        .flatMap(term ->
                                IntStream.range(0, term.curve().indices()).mapToObj(term::index))
                        .toList();
    }

    /** One feature's transform; null if it has none. */
    public @Nullable Transform transformOf(int feature) {
        for (Transform transform : transforms) {
            if (transform.feature() == feature) {
                return transform;
            }
        }
        return null;
    }

    /** The features as the terms read them, on {@code count} rows from row {@code from}. */
    public Features read(Features x, int from, int count) {
        if (transforms.isEmpty()) {
            return x;
        }
        int[] features = new int[transforms.size()];
        double[][] values = new double[features.length][];
        for (int t = 0; t < features.length; t++) {
            features[t] = transforms.get(t).feature();
            values[t] = transforms.get(t).values(x.column(features[t], from, count));
        }
        return new ReplacedFeatures(x, features, from, values);
    }

    /** One row's values of some features, as the terms read them. */
    public double[] read(int[] features, double[] values) {
        double[] read = values.clone();
        for (Transform transform : transforms) {
            int k = Arrays.binarySearch(features, transform.feature());
            if (k >= 0) {
                read[k] = transform.values(new double[] {values[k]})[0];
            }
        }
        return read;
    }

    /** The transforms that have parameters, which are all but the clamps. */
    public List<Transform> learnedTransforms() {
        return transforms.stream().filter(transform -> !transform.isClamp()).toList();
    }

    /** Whether it is Σ g(w·x) and no more: with no transform, no member and no curve of several indices. */
    public boolean isPlain() {
        return transforms.isEmpty() && members.isEmpty() && mostIndices() == 1;
    }

    /** The number of indices whose curves are not straight, with the members'. */
    public int bends() {
        return allTerms().stream()
                .mapToInt(term -> term.curve().isLinear() ? 0 : term.curve().indices())
                .sum();
    }

    /** Its own terms and its members'. */
    public List<IndexTerm> allTerms() {
        return summands().stream().flatMap(summand -> summand.terms.stream()).toList();
    }

    /** A copy of a block, as the terms read it. */
    public Block read(Block block) {
        if (transforms.isEmpty() || block.rows() == 0) {
            return block;
        }
        if (block.isSparse()) {
            Transform[] byFeature = new Transform[block.width()];
            transforms.forEach(transform -> byFeature[transform.feature()] = transform);
            return block.mapped(
                    (k, value) -> byFeature[k] == null ? value : byFeature[k].values(new double[] {value})[0]);
        }
        double[] x = new double[block.rows() * block.width()];
        double[] ones = Dense.filled(block.rows(), 1);
        read(Features.of(block), 0, ones.length)
                .jacobian(Dense.range(block.width()), 0, ones.length, ones, x, block.width(), 0);
        return block.withFeatures(x, block.width());
    }

    /** The first {@linkplain Curve#doubt doubt} among its curves and its members', as a function of rows. */
    public Optional<Function<Block, double[]>> doubt() {
        for (Predictor owner : summands()) {
            for (IndexTerm term : owner.terms) {
                Optional<UnaryOperator<double[]>> doubt =
                        term.curve().doubt(allTerms().size() == 1);
                if (doubt.isPresent()) {
                    return Optional.of(block -> {
                        double[] z = new double[term.curve().indices() * block.rows()];
                        term.project(owner.read(Features.of(block), 0, block.rows()), 0, block.rows(), z);
                        return doubt.get().apply(z);
                    });
                }
            }
        }
        return Optional.empty();
    }

    /** About the operations of the curves on one row. */
    public double cost() {
        return terms.stream().mapToDouble(term -> term.curve().cost()).sum()
                + members.stream().mapToDouble(Predictor::cost).sum();
    }

    /** The most indices that one term takes; at least 1. */
    public int mostIndices() {
        int most = 1;
        for (int j = 0; j < terms.size(); j++) {
            most = Math.max(most, terms.get(j).curve().indices());
        }
        return most;
    }

    /** The weights of the terms that leave out some of this many features. */
    public long sparseWeights(int width) {
        long count = 0;
        for (int j = 0; j < terms.size(); j++) {
            count += terms.get(j).support().length < width ? terms.get(j).weights().length : 0;
        }
        return count;
    }

    /** Overwrites z with one term's index on {@code count} rows of a row-major x, from row {@code from}. */
    public static void index(IndexTerm term, double[] x, int from, int count, int width, double[] z) {
        term.project(Features.dense(x, width), from, count, z);
    }

    /** Overwrites {@code eta} with η on the first {@code rows} rows of a row-major x. */
    public void evaluate(double[] x, int rows, int width, double[] eta) {
        evaluate(Features.dense(x, width), rows, eta);
    }

    /** η on a block's rows, with their offsets. Several predictors come one after the other. */
    public double[] evaluate(Block block) {
        double[] eta = new double[predictors() * block.rows()];
        evaluate(Features.of(block), block.rows(), eta);
        for (int i = 0; i < block.rows(); i++) {
            eta[i] += block.offset(i);
        }
        return eta;
    }

    /** Row i of Σ factors[k · rows + i] · ∂η_k/∂x, for a function that gives the row-major gradients of one predictor. */
    public double[] combined(double[] factors, Function<Predictor, double[]> gradients) {
        int rows = factors.length / predictors();
        double[] sum = new double[0];
        for (int k = 0; k < predictors(); k++) {
            if (k == 0 || Arrays.stream(factors, k * rows, (k + 1) * rows).anyMatch(factor -> factor != 0)) {
                double[] own = gradients.apply(component(k));
                sum = k == 0 ? new double[own.length] : sum;
                int width = own.length / Math.max(1, rows);
                for (int i = 0; i < rows; i++) {
                    Kernels.get().axpy(factors[k * rows + i], own, i * width, sum, i * width, width);
                }
            }
        }
        return sum;
    }

    /** Overwrites {@code eta[k · rows + i]} with η_k on row i, for the first {@code rows} rows. */
    public void evaluate(Features features, int rows, double[] eta) {
        Projector x = read(features, 0, rows).projector(rows, sparseWeights(features.width()));
        int chunk = Math.min(rows, x.chunkRows());
        double[] z = new double[mostIndices() * chunk];
        double[] value = new double[chunk];
        double[] slope = new double[z.length];
        for (int k = 0; k < predictors(); k++) {
            Arrays.fill(eta, k * rows, (k + 1) * rows, intercepts[k]);
        }
        for (int from = 0; from < rows; from += chunk) {
            int count = Math.min(chunk, rows - from);
            for (IndexTerm term : terms) {
                term.project(x, from, count, z);
                term.curve().evaluateValues(z, count, value, slope);
                for (int k = 0; k < predictors(); k++) {
                    double loading = term.loading(k);
                    int at = k * rows + from;
                    for (int i = 0; i < count; i++) {
                        eta[at + i] += loading * value[i];
                    }
                }
            }
        }
        for (int m = 0; m < members.size(); m++) {
            double[] added = new double[predictors() * rows];
            members.get(m).evaluate(features, rows, added);
            Kernels.get().axpy(1, added, 0, eta, 0, added.length);
        }
    }

    /**
     * The row-major ∂η/∂x on the first {@code rows} rows, with x as the terms read it. Members play no part.
     *
     * @param wanted the features, increasing
     */
    public double[] slopes(Features features, int rows, int[] wanted) {
        Features x = read(features, 0, rows);
        double[] gradients = new double[rows * wanted.length];
        for (IndexTerm term : wanted.length == 0 ? List.<IndexTerm>of() : terms) {
            int indices = term.curve().indices();
            double[] z = new double[indices * rows];
            double[] slope = new double[z.length];
            term.project(x, 0, rows, z);
            term.curve().evaluate(z, rows, new double[rows], slope);
            Kernels.get()
                    .crossProduct(
                            term.withSupport(wanted).weights(), 0, indices, wanted.length, slope, rows, gradients);
        }
        return gradients;
    }

    /** The same with x as it is given, and with the members. */
    public double[] gradients(Features features, int rows, int[] wanted) {
        return gradients(features, rows, wanted, Transform::slopes);
    }

    /** The same with a rule for the slopes of a transform at some values. */
    public double[] gradients(
            Features features, int rows, int[] wanted, BiFunction<Transform, double[], double[]> rule) {
        double[] gradients = slopes(features, rows, wanted);
        for (Transform transform : transforms) {
            int k = Arrays.binarySearch(wanted, transform.feature());
            double[] slopes =
                    k < 0 ? new double[0] : rule.apply(transform, features.column(transform.feature(), 0, rows));
            for (int i = 0; i < slopes.length; i++) {
                gradients[i * wanted.length + k] *= slopes[i];
            }
        }
        for (Predictor member : members) {
            Kernels.get().axpy(1, member.gradients(features, rows, wanted, rule), 0, gradients, 0, gradients.length);
        }
        return gradients;
    }
}
