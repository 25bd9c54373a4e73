package io.github.indexfit.internal.ensemble;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.sample.Units;
import io.github.indexfit.internal.search.Outcome;
import io.github.indexfit.internal.search.Problem;
import io.github.indexfit.internal.search.Search;
import io.github.indexfit.internal.search.Threshold;
import io.github.indexfit.internal.search.estimator.IndexClasses;
import io.github.indexfit.internal.solve.ColumnPriors;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.GaussNewton;
import io.github.indexfit.internal.solve.StopReason;
import io.github.indexfit.internal.spec.ModelKind;
import io.github.indexfit.internal.spec.Option;
import io.github.indexfit.internal.spec.Progress;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.internal.term.Transform;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The model {@code auto}. Each candidate chooses its settings on validation folds of the training rows, and is fitted
 * again on the training rows and on the whole sample. Weights come from rows that the candidates never saw.
 *
 * @param outcome the single index's own, if that is as good as the mix
 * @param validated the mix on each validation fold, from candidates that never saw it; empty for a single index
 * @param candidates the single index first
 */
public record Ensemble(Outcome outcome, List<Validated> validated, List<Weighed> candidates) {
    /** Further folds validate until they hold this many rows. */
    private static final int VALIDATION_ROWS = 800;

    /** Indices with splines are sought on this many rows, which are enough for a few. */
    private static final int INDEX_ROWS = 20_000;

    /** Exact splines win where this few directions carry the signal. With more, the networks do as well at far less cost. */
    private static final int FEW_INDICES = 4;

    /** A single index is as good as the mix if its loss is within this factor. */
    private static final double AS_GOOD = 1.005;

    /** Or within this one, if the difference may be chance. The mix was chosen on the same rows, which flatters it. */
    private static final double NEARLY_AS_GOOD = 1.03;

    /** A model, with rows that it never saw. */
    public record Validated(Sample rows, Predictor model) {}

    /** A candidate's weight in the saved model, and its model of the training rows. */
    public record Weighed(String name, double weight, Predictor trained) {}

    /** A searched model, with no rivals of other kinds. */
    public static Ensemble ofOne(Outcome outcome) {
        return new Ensemble(outcome, List.of(), List.of());
    }

    public boolean isMixed() {
        return !validated.isEmpty();
    }

    /** Whether its single index has yet to see some of the sample. */
    public boolean leftRowsOut(Problem problem) {
        return problem.options().kind() == ModelKind.AUTO
                && problem.all().first(INDEX_ROWS).size() < problem.all().size();
    }

    public static Ensemble of(Problem given, Units units) {
        Progress progress = given.options().progress();
        Problem small = given.on(given.all().first(INDEX_ROWS))
                .withOptions(given.options().withProgress(Progress.SILENT));
        progress.report("fitting a single index", 0.1);
        Outcome single = Search.run(small, IndexClasses.of(small));
        Problem problem = given.withLoss(single.searched().loss());
        Inputs inputs = Inputs.of(problem, units);
        Sample train = problem.outer().fitting();
        if (problem.inner().scoring().size() == 0 || inputs.features().length == 0 || isConstant(train.responses())) {
            return ofOne(single);
        }
        int folds = Math.max(1, Math.min(Sample.FOLDS - 1, (int)
                Math.round((double) VALIDATION_ROWS / train.fold(1).size())));
        List<Problem.Split> splits = IntStream.rangeClosed(1, folds)
                .mapToObj(fold -> new Problem.Split(train.withoutFold(fold), train.fold(fold)))
                .filter(split -> split.scoring().size() > 0)
                .toList();
        List<Candidate> candidates = new ArrayList<>(List.of(searched("single index", single, small, splits)));
        for (NetworkSettings settings : NetworkSettings.values()) {
            progress.report("training a " + settings.title(), 0.1 + 0.15 * candidates.size());
            candidates.add(NetworkCandidate.of(problem, inputs, splits, settings));
        }
        if (problem.loss().predictors() == 1) {
            progress.report("fitting a kernel", 0.55);
            candidates.add(KernelCandidate.of(
                    problem.loss(),
                    inputs,
                    splits,
                    Collections.min(
                            candidates.subList(1, candidates.size()),
                            Comparator.comparingDouble(
                                    network -> Stacking.total(splits, network.validated(), problem.loss())))));
        }
        progress.report("seeking a few indices", 0.6);
        Problem multi = small.withOptions(small.options().with(Option.MODEL, ModelKind.MULTI));
        Outcome few = Search.run(multi, IndexClasses.of(multi, FEW_INDICES));
        // With one index it would be the first candidate again.
        if (Search.bends(few.searched()) > 1) {
            candidates.add(searched("a few indices", few, multi, splits));
        }
        if (small.all().size()
                < Threshold.ROWS_PER_PARAMETER.get()
                        * (inputs.scalars().size() + inputs.categories().size())) {
            Problem sparse = multi.withOptions(multi.options().with(Option.SPARSE, true));
            candidates.add(searched(
                    "a few pruned indices", Search.run(sparse, IndexClasses.of(sparse, FEW_INDICES)), sparse, splits));
        }
        progress.report("fitting a Gaussian process", 0.63);
        ProcessCandidate.of(problem, splits, candidates).ifPresent(candidates::add);
        progress.report("weighing the candidates", 0.65);
        return weighed(problem, single, candidates, splits);
    }

    private static boolean isConstant(Block rows) {
        return IntStream.rangeClosed(0, rows.otherLabels().length)
                .allMatch(k -> Statistics.deviation(rows.labels(k)) == 0);
    }

    /** A searched model, whose shape is kept for every split. Its numbers are held within the range of the rows. */
    private static Candidate searched(String name, Outcome outcome, Problem problem, List<Problem.Split> splits) {
        Sample train = problem.outer().fitting();
        GaussNewton solver = outcome.solver().until(Threshold.STEPS.count(), 1);
        Function<Sample, Predictor> solved = rows ->
                clamped(solver.solve(rows.first(INDEX_ROWS), outcome.searched()).model(), rows, problem);
        Fit trained = outcome.trained();
        return new Candidate(
                name,
                splits.stream().map(split -> solved.apply(split.fitting())).toList(),
                rows -> rows.fold(0).size() > 0
                        ? clamped(outcome.fit().model(), rows, problem)
                        : trained == null ? solved.apply(train) : clamped(trained.model(), rows, problem));
    }

    private static Predictor clamped(Predictor model, Sample rows, Problem problem) {
        List<Transform> clamps = new ArrayList<>();
        for (int feature : Arrays.stream(problem.indexFeatures())
                .filter(problem.roles()::isNumber)
                .toArray()) {
            DoubleSummaryStatistics range = Arrays.stream(rows.column(feature)).summaryStatistics();
            clamps.add(Transform.clamp(feature, range.getMin(), Math.max(range.getMax(), range.getMin() + 1e-6)));
        }
        return model.withTransforms(clamps);
    }

    private static Ensemble weighed(
            Problem problem, Outcome single, List<Candidate> candidates, List<Problem.Split> splits) {
        Problem.Split outer = problem.outer();
        List<Sample> rows =
                new ArrayList<>(splits.stream().map(Problem.Split::scoring).toList());
        double[] blind =
                new Stacking(rows, candidates.stream().map(Candidate::validated).toList(), problem.loss()).weights();
        // A candidate that adds nothing is not fitted again, but for the single index, which the summary compares with
        // the mix.
        List<Predictor> trained = IntStream.range(0, blind.length)
                .mapToObj(c -> c == 0 || blind[c] > 0
                        ? candidates.get(c).refit().apply(outer.fitting())
                        : candidates.get(c).validated().get(0))
                .toList();
        // The saved model may learn its weights from the held-out fold too. The model that is scored there may not.
        rows.add(outer.scoring());
        Stacking stacking = new Stacking(
                rows,
                IntStream.range(0, trained.size())
                        .mapToObj(c -> Stream.concat(candidates.get(c).validated().stream(), Stream.of(trained.get(c)))
                                .toList())
                        .toList(),
                problem.loss());
        double[] mixed = stacking.weights();
        double ratio = stacking.total(stacking.alone(0)) / stacking.total(mixed);
        boolean alone = !(ratio > AS_GOOD) || (ratio < NEARLY_AS_GOOD && stacking.isClose(stacking.alone(0), mixed));
        double[] weights = alone ? stacking.alone(0) : mixed;
        List<Weighed> weighed = IntStream.range(0, weights.length)
                .mapToObj(c -> new Weighed(candidates.get(c).name(), weights[c], trained.get(c)))
                .toList();
        if (alone) {
            return new Ensemble(single, List.of(), weighed);
        }
        problem.options().progress().report("fitting the candidates on all rows", 0.75);
        List<Predictor> whole = IntStream.range(0, weights.length)
                .mapToObj(c -> weights[c] > 0 ? candidates.get(c).refit().apply(problem.all()) : trained.get(c))
                .toList();
        Fit fit = stopped(Stacking.mean(whole, weights), problem);
        return new Ensemble(
                new Outcome(
                        fit,
                        fit,
                        stopped(Stacking.mean(trained, blind), problem),
                        1,
                        List.of(),
                        null,
                        single.solver(),
                        List.of(),
                        List.of()),
                IntStream.range(0, splits.size())
                        .mapToObj(s -> new Validated(
                                rows.get(s),
                                Stacking.mean(
                                        candidates.stream()
                                                .map(candidate ->
                                                        candidate.validated().get(s))
                                                .toList(),
                                        weights)))
                        .toList(),
                weighed);
    }

    private static Fit stopped(Predictor model, Problem problem) {
        return new Fit(
                model, List.of(), ColumnPriors.NONE, problem.loss(), Double.NaN, Double.NaN, StopReason.VALIDATION);
    }
}
