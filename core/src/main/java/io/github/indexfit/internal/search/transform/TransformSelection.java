package io.github.indexfit.internal.search.transform;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.feature.Features;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Bins;
import io.github.indexfit.internal.search.Criterion;
import io.github.indexfit.internal.search.Problem;
import io.github.indexfit.internal.search.Refiner;
import io.github.indexfit.internal.search.Supports;
import io.github.indexfit.internal.search.Threshold;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.internal.term.Transform;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Lets a model's columns bend, and straightens again those that the data does not ask to bend. */
final class TransformSelection {
    /** Each round frees more columns, in the light of those that bent before. */
    private static final int ROUNDS = 2;

    private final Sample rows;
    private final Refiner refiner;
    private final int[] optional;
    private final int intervals;

    /** The {@code optional} features, increasing, may gain or lose a transform. Any other keeps what it has. */
    TransformSelection(Sample rows, Refiner refiner, int[] optional, int intervals) {
        this.rows = rows;
        this.refiner = refiner;
        this.optional = optional;
        this.intervals = intervals;
    }

    /** The most transforms of one model, which hold its steps to a cost that the search can bear. */
    static int room(Sample rows, int intervals) {
        double parameters =
                Math.min(Threshold.LARGEST_ORDER.get() / 3, rows.size() / Threshold.FEW_ROWS_PER_PARAMETER.get());
        return (int) Math.max(1, parameters / (intervals + 3));
    }

    Fit improve(Fit start) {
        Fit best = straightened(solve(start));
        for (int round = 0; round < ROUNDS; round++) {
            Fit freed = freed(best);
            Fit next = freed.equals(best) ? best : straightened(solve(freed));
            if (!(gain(best, next) > 0)) {
                break;
            }
            best = next;
        }
        return best;
    }

    Fit solve(Fit fit) {
        return refiner.until(2 * Threshold.STEPS.count(), 1).solve(rows, fit);
    }

    /** The same function, with a straight transform for each column whose bins hold a pattern of the scores. */
    private Fit freed(Fit fit) {
        Predictor model = fit.model();
        int[] used = Supports.union(fit, 0);
        int[] straight = Arrays.stream(optional)
                .filter(k -> model.transformOf(k) == null && Arrays.binarySearch(used, k) >= 0)
                .toArray();
        double[] pulls = rows.stacked(
                straight.length,
                block -> model.combined(
                        scores(fit, block), one -> one.slopes(Features.of(block), block.rows(), straight)));
        double[] deviates = new double[straight.length];
        for (int c = 0; c < straight.length; c++) {
            double[] products = new double[rows.size()];
            for (int i = 0; i < products.length; i++) {
                products[i] = pulls[i * straight.length + c];
            }
            // Few bins see a gentle bend best, and many a sharp one.
            double[] column = rows.column(straight[c]);
            deviates[c] = Math.max(
                    Bins.ofQuantiles(column, 5).deviate(products),
                    Bins.ofQuantiles(column, intervals + 3).deviate(products));
        }
        List<Transform> transforms = new ArrayList<>(model.transforms());
        for (int c : Dense.largest(deviates, Math.max(0, room(rows, intervals) - transforms.size()))) {
            if (deviates[c] > 1) {
                transforms.add(Transform.straight(straight[c], Statistics.sorted(rows.column(straight[c])), intervals));
            }
        }
        return transforms.size() == model.transforms().size() ? fit : fit.withModel(model.withTransforms(transforms));
    }

    private static double[] scores(Fit fit, Block block) {
        double[] eta = fit.model().evaluate(block);
        double[] scores = new double[eta.length];
        fit.loss()
                .likelihood()
                .differentiate(
                        block,
                        0,
                        block.rows(),
                        eta,
                        scores,
                        new double[eta.length * fit.loss().predictors()]);
        return scores;
    }

    /** The criterion's gain, less a price for each transform that allows for the number of columns it was chosen from. */
    double gain(Fit present, Fit next) {
        return Criterion.on(Problem.Split.none(rows)).gain(present, next)
                - price()
                        * (next.model().transforms().size()
                                - present.model().transforms().size());
    }

    private double price() {
        return Threshold.CLOSE.get() + 2 * Math.log(Math.max(1, optional.length));
    }

    /**
     * Without the transforms that do not pay. Those go together that lose little even before the model is solved again. The
     * others are tried one by one, weakest first, until a few have stayed.
     */
    Fit straightened(Fit fit) {
        List<Transform> tried = fit.model().transforms().stream()
                .filter(transform -> Arrays.binarySearch(optional, transform.feature()) >= 0)
                .toList();
        double[] losses = tried.stream()
                .mapToDouble(transform -> Criterion.fall(rows, fit.withModel(withLine(fit.model(), transform)), fit))
                .toArray();
        Predictor model = fit.model();
        for (int t = 0; t < losses.length; t++) {
            model = losses[t] > price() + Threshold.PARAMETER_PRICE.get() ? model : withLine(model, tried.get(t));
        }
        Fit best = model.equals(fit.model()) ? fit : solve(fit.withModel(model));
        int stayed = 0;
        for (int t : Dense.largest(Dense.scaled(losses, -1), losses.length)) {
            Transform transform = best.model().transformOf(tried.get(t).feature());
            if (transform != null && stayed < Threshold.FEW_ENTRANTS.count()) {
                Fit straight = refiner.until(Threshold.STEPS.count() / 2, 1)
                        .solve(rows, best.withModel(withLine(best.model(), transform)));
                boolean pays = !(gain(best, straight) > 0);
                stayed += pays ? 1 : 0;
                best = pays ? best : straight;
            }
        }
        return best;
    }

    /** The model with a transform replaced by its regression line, which the weights and the curves take up. */
    private Predictor withLine(Predictor model, Transform transform) {
        double[] x = rows.column(transform.feature());
        double[] values = transform.values(x);
        double slope = Statistics.covariance(x, values) / Statistics.covariance(x, x);
        double level = Statistics.mean(values) - slope * Statistics.mean(x);
        List<IndexTerm> terms = new ArrayList<>();
        Predictor raised = model;
        for (IndexTerm term : model.terms()) {
            int k = Arrays.binarySearch(term.support(), transform.feature());
            double[] weights = term.weights().clone();
            double[] shifts = new double[term.curve().indices()];
            for (int m = 0; k >= 0 && m < shifts.length; m++) {
                shifts[m] = level * weights[m * term.support().length + k];
                weights[m * term.support().length + k] *= slope;
            }
            boolean linear = term.curve().isLinear();
            raised = linear ? raised.raised(term, term.curve().slope(0) * shifts[0]) : raised;
            terms.add(term.withWeights(weights)
                    .withCurve(
                            linear ? term.curve() : term.curve().rescaled(1, Dense.filled(shifts.length, 1), shifts)));
        }
        return raised.withTerms(terms)
                .withTransforms(model.transforms().stream()
                        .filter(other -> other.feature() != transform.feature())
                        .toList());
    }
}
