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
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.GaussNewton;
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
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * The model {@code auto}. Each candidate chooses its settings on validation folds of the training rows, and is fitted
 * again on the training rows and on the whole sample. Weights come from rows that the candidates never saw.
 *
 * @param outcome a searched candidate's own, if that is as good as the mix
 * @param validated the mix on each validation fold, from candidates that never saw it; empty for a searched candidate
 * @param candidates the single index first
 */
public record Ensemble(Outcome outcome, List<Validated> validated, List<Weighed> candidates) {
    /** Further folds validate until they hold this many rows. */
    private static final int VALIDATION_ROWS = 800;

    /** Indices with splines are sought on this many rows, which are enough for a few. */
    static final int INDEX_ROWS = 20_000;

    /** Exact splines win where this few directions carry the signal. With more, the networks do as well at far less cost. */
    private static final int FEW_INDICES = 4;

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

    /** Whether a searched model has yet to see some of the sample. */
    public boolean leftRowsOut(Problem problem) {
        return problem.options().kind() == ModelKind.AUTO
                && problem.all().first(INDEX_ROWS).size() < problem.all().size();
    }

    /** The sample comes from a table of {@code tableRows}. */
    public static Ensemble of(Problem given, Units units, long tableRows) {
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
        List<Supplier<Optional<Candidate>>> first = new ArrayList<>();
        for (NetworkSettings settings : NetworkSettings.values()) {
            first.add(() -> Optional.of(NetworkCandidate.of(problem, inputs, splits, settings)));
        }
        Problem multi = small.withOptions(small.options().with(Option.MODEL, ModelKind.MULTI));
        // With one index it would be the first candidate again.
        first.add(() -> Optional.of(Search.run(multi, IndexClasses.of(multi, FEW_INDICES)))
                .filter(few -> Search.bends(few.searched()) > 1)
                .map(few -> searched("a few indices", few, multi, splits)));
        if (small.all().size()
                < Threshold.ROWS_PER_PARAMETER.get()
                        * (inputs.scalars().size() + inputs.categories().size())) {
            Problem sparse = multi.withOptions(multi.options().with(Option.SPARSE, true));
            first.add(() -> Optional.of(searched(
                    "a few pruned indices", Search.run(sparse, IndexClasses.of(sparse, FEW_INDICES)), sparse, splits)));
        }
        progress.report("training networks and seeking a few indices", 0.25);
        train.workers().map(first.size(), c -> first.get(c).get()).forEach(found -> found.ifPresent(candidates::add));
        int afterNetworks = 1 + NetworkSettings.values().length;
        Weighing weighing = new Weighing(problem, splits, tableRows);
        Optional<Ensemble> early = weighing.early(candidates);
        if (early.isPresent()) {
            return early.get();
        }
        if (problem.loss().predictors() == 1) {
            progress.report("fitting a kernel", 0.55);
            candidates.add(
                    afterNetworks,
                    KernelCandidate.of(
                            problem.loss(),
                            inputs,
                            splits,
                            Collections.min(
                                    candidates.subList(1, afterNetworks),
                                    Comparator.comparingDouble(
                                            network -> Stacking.total(splits, network.validated(), problem.loss())))));
        }
        progress.report("fitting a Gaussian process", 0.63);
        ProcessCandidate.of(problem, splits, candidates).ifPresent(candidates::add);
        progress.report("weighing the candidates", 0.65);
        return weighing.of(candidates);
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
                        : trained == null ? solved.apply(train) : clamped(trained.model(), rows, problem),
                outcome);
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
}
