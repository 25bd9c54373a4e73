package io.github.indexfit.internal.search.transform;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Baselines;
import io.github.indexfit.internal.search.Bins;
import io.github.indexfit.internal.search.Outcome;
import io.github.indexfit.internal.search.Problem;
import io.github.indexfit.internal.search.Refiner;
import io.github.indexfit.internal.search.Screening;
import io.github.indexfit.internal.search.Search;
import io.github.indexfit.internal.search.Supports;
import io.github.indexfit.internal.search.Threshold;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.FreeParameters;
import io.github.indexfit.internal.solve.GaussNewton;
import io.github.indexfit.internal.solve.Prior;
import io.github.indexfit.internal.term.Knots;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.internal.term.Transform;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The search for a model whose columns pass through learned transforms. The usual search runs on the columns as they come
 * out of first transforms. Its model and the transforms are then solved together.
 */
public final class TransformSearch {
    /** A column has a long tail if its standard deviation is this many times its robust one. */
    private static final double LONG_TAIL = 1.5;

    private final Problem problem;
    private final Function<Problem, Outcome> search;
    private final Sample train;
    private final int intervals;
    private final int[] optional;
    private final int[] smooth;

    private TransformSearch(Problem problem, Function<Problem, Outcome> search) {
        this.problem = problem;
        this.search = search;
        train = problem.outer().fitting();
        intervals = Knots.intervals(problem.all().size());
        optional = Arrays.stream(problem.indexFeatures())
                .filter(k -> problem.options().learnsTransforms() && problem.holdsOut() && canBend(k))
                .toArray();
        smooth = Arrays.stream(problem.roles().smooth()).filter(this::canBend).toArray();
    }

    /** Runs the search alone if no column may bend. */
    public static Outcome run(Problem problem, Function<Problem, Outcome> search) {
        return new TransformSearch(problem, search).run();
    }

    private boolean canBend(int feature) {
        return problem.roles().isNumber(feature) && Statistics.distinct(train.column(feature)) > 2;
    }

    private Outcome run() {
        if (optional.length + smooth.length == 0) {
            return search.apply(problem);
        }
        List<Transform> additive = additive();
        List<Transform> plain = new ArrayList<>(additive.stream()
                .filter(transform -> Arrays.binarySearch(smooth, transform.feature()) >= 0)
                .toList());
        Outcome best = from(additive);
        Arrays.stream(optional)
                .filter(this::hasLongTail)
                .limit(TransformSelection.room(train, intervals))
                .forEach(k -> plain.add(softClip(k)));
        if (!plain.equals(additive)) {
            Outcome other = from(plain);
            // Only the training rows may choose, or the held-out scores would flatter the model.
            boolean scored = best.trained() != null && other.trained() != null;
            Sample rows = scored ? train : problem.all();
            Function<Outcome, Fit> compared =
                    outcome -> scored ? Objects.requireNonNull(outcome.trained()) : outcome.fit();
            best = new TransformSelection(rows, new Refiner(best.solver(), 0), optional, intervals)
                                    .gain(compared.apply(best), compared.apply(other))
                            > 0
                    ? other
                    : best;
        }
        return best;
    }

    private boolean hasLongTail(int feature) {
        double[] sorted = Statistics.sorted(train.column(feature));
        return Statistics.deviation(sorted) > LONG_TAIL * Statistics.robustSpread(sorted);
    }

    private Transform softClip(int feature) {
        return Transform.softClip(feature, Statistics.sorted(train.column(feature)), intervals);
    }

    /** The transforms that an additive model keeps, among those of the columns that show most by themselves. */
    private List<Transform> additive() {
        double[] residuals = Baselines.centredResiduals(train, problem.loss());
        double[] deviates = Arrays.stream(optional)
                .mapToDouble(k -> Bins.ofQuantiles(train.column(k), intervals).deviate(residuals))
                .toArray();
        int[] leading = Arrays.stream(Dense.largest(deviates, TransformSelection.room(train, intervals)))
                .filter(c -> deviates[c] > 2)
                .map(c -> optional[c])
                .toArray();
        int[] bent = IntStream.concat(Arrays.stream(smooth), Arrays.stream(leading))
                .sorted()
                .toArray();
        if (bent.length == 0) {
            return List.of();
        }
        List<Transform> starts = AdditiveStart.of(
                train, Arrays.stream(bent).mapToObj(this::softClip).toList(), problem.loss());
        int[] others = Screening.best(train, problem, (int)
                Math.min(Threshold.LARGEST_ORDER.get() / 3, train.size() / Threshold.FEW_ROWS_PER_PARAMETER.get()));
        int[] features = Stream.of(bent, others, problem.linearFeatures())
                .flatMapToInt(Arrays::stream)
                .distinct()
                .sorted()
                .toArray();
        Predictor reader = new Predictor(0, List.of()).withTransforms(starts);
        Fit line = Baselines.SOLVER.solve(
                train.through(reader),
                Baselines.constant(train, problem.loss()).plusEach(Supports.flat(features), new Prior(1, 0)));
        TransformSelection selection = new TransformSelection(
                train, new Refiner(GaussNewton.over(FreeParameters.ALL).withTuning(true), 0), optional, intervals);
        Fit fit = selection.straightened(
                selection.solve(line.withModel(line.model().withTransforms(starts))));
        return fit.model().transforms().stream()
                .map(transform -> transform.standardised(train.column(transform.feature())))
                .toList();
    }

    private Outcome from(List<Transform> first) {
        Predictor reader = new Predictor(0, List.of()).withTransforms(first);
        Outcome found = search.apply(problem.on(problem.all().through(reader)));
        Refiner refiner = new Refiner(
                found.solver().withTuning(true),
                found.fit().terms().stream()
                        .mapToInt(term -> term.curve().intervals())
                        .max()
                        .orElse(0));
        UnaryOperator<Fit> attached = fit -> fit.withModel(fit.model().withTransforms(first));
        Fit trained = found.trained();
        return new Outcome(
                finished(problem.all(), refiner, attached.apply(found.fit())),
                attached.apply(found.searched()),
                trained == null ? null : finished(train, refiner, attached.apply(trained)),
                found.excess(),
                List.of(),
                null,
                refiner.solver(),
                found.starts(),
                found.path());
    }

    private Fit finished(Sample rows, Refiner refiner, Fit start) {
        Fit fit = new TransformSelection(rows, refiner, optional, intervals).improve(start);
        double tolerance = Threshold.FINAL_TOLERANCE.get()
                * Math.pow(
                        Math.max(1, Search.bends(fit) + fit.model().transforms().size()), 2);
        return refiner.until(Threshold.FINAL_STEPS.count(), Math.min(1, tolerance))
                .solve(rows, fit);
    }
}
