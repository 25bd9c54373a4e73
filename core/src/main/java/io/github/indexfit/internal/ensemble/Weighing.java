package io.github.indexfit.internal.ensemble;

import io.github.indexfit.internal.data.Workers;
import io.github.indexfit.internal.ensemble.Ensemble.Validated;
import io.github.indexfit.internal.ensemble.Ensemble.Weighed;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Outcome;
import io.github.indexfit.internal.search.Problem;
import io.github.indexfit.internal.solve.ColumnPriors;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.GaussNewton;
import io.github.indexfit.internal.solve.StopReason;
import io.github.indexfit.internal.term.Predictor;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Turns candidates into a model: their weighted mean, or a searched one alone if that is as good. */
record Weighing(Problem problem, List<Problem.Split> splits, long tableRows) {
    /** A searched candidate is as good as the mix if its loss is within this factor. */
    private static final double AS_GOOD = 1.005;

    /** Or within this one, if the difference may be chance. The mix was chosen on the same rows, which flatters it. */
    private static final double NEARLY_AS_GOOD = 1.03;

    /** On a long table the validation rows are ample, so a searched candidate may win before any other is fitted again. */
    Optional<Ensemble> early(List<Candidate> candidates) {
        if (!isLong()) {
            return Optional.empty();
        }
        return alone(blind(candidates), candidates).stream()
                .mapToObj(c -> ofSearched(
                        c,
                        candidates,
                        candidates.stream()
                                .map(candidate -> candidate.searched() == null
                                        ? candidate.validated().get(0)
                                        : candidate
                                                .refit()
                                                .apply(problem.outer().fitting()))
                                .toList()))
                .findFirst();
    }

    Ensemble of(List<Candidate> candidates) {
        Problem.Split outer = problem.outer();
        Workers workers = problem.all().workers();
        double[] blind = blind(candidates).weights();
        // A candidate that adds nothing is not fitted again, but for the single index, which the summary compares with
        // the mix.
        List<Predictor> trained = workers.map(
                blind.length,
                c -> c == 0 || blind[c] > 0
                        ? candidates.get(c).refit().apply(outer.fitting())
                        : candidates.get(c).validated().get(0));
        // The saved model may learn its weights from the held-out fold too. The model that is scored there may not.
        Stacking stacking = new Stacking(
                Stream.concat(validationRows().stream(), Stream.of(outer.scoring()))
                        .toList(),
                IntStream.range(0, trained.size())
                        .mapToObj(c -> Stream.concat(candidates.get(c).validated().stream(), Stream.of(trained.get(c)))
                                .toList())
                        .toList(),
                problem.loss());
        OptionalInt alone = alone(stacking, candidates);
        if (alone.isPresent()) {
            return ofSearched(alone.getAsInt(), candidates, trained);
        }
        double[] weights = stacking.weights();
        problem.options().progress().report("fitting the candidates on all rows", 0.75);
        List<Predictor> whole = workers.map(
                weights.length, c -> weights[c] > 0 ? candidates.get(c).refit().apply(problem.all()) : trained.get(c));
        Fit fit = stopped(Stacking.mean(whole, weights));
        GaussNewton solver =
                Objects.requireNonNull(candidates.get(0).searched()).solver();
        return new Ensemble(
                new Outcome(
                        fit,
                        fit,
                        stopped(Stacking.mean(trained, blind)),
                        1,
                        List.of(),
                        null,
                        solver,
                        List.of(),
                        List.of()),
                IntStream.range(0, splits.size())
                        .mapToObj(s -> new Validated(
                                splits.get(s).scoring(),
                                Stacking.mean(
                                        candidates.stream()
                                                .map(candidate ->
                                                        candidate.validated().get(s))
                                                .toList(),
                                        weights)))
                        .toList(),
                weighed(candidates, weights, trained));
    }

    /** Whether the table has more rows than a search takes. */
    private boolean isLong() {
        return problem.all().first(Ensemble.INDEX_ROWS).size() < problem.all().size();
    }

    private List<Sample> validationRows() {
        return splits.stream().map(Problem.Split::scoring).toList();
    }

    private Stacking blind(List<Candidate> candidates) {
        return new Stacking(
                validationRows(), candidates.stream().map(Candidate::validated).toList(), problem.loss());
    }

    /** The first searched candidate that is as good as the mix. Several indices compete only where they gain from more rows. */
    private OptionalInt alone(Stacking stacking, List<Candidate> candidates) {
        double[] mixed = stacking.weights();
        return IntStream.range(0, isLong() ? candidates.size() : 1)
                .filter(c -> {
                    Outcome searched = candidates.get(c).searched();
                    if (searched == null) {
                        return false;
                    }
                    double ratio = finished(searched) * stacking.total(stacking.alone(c)) / stacking.total(mixed);
                    return !(ratio > AS_GOOD) || (ratio < NEARLY_AS_GOOD && stacking.isClose(stacking.alone(c), mixed));
                })
                .findFirst();
    }

    /** The factor on a searched model's loss once it has seen a long table: p parameters from n rows add p/n of the noise. */
    private double finished(Outcome searched) {
        double parameters =
                searched.searched().effectiveParameters() * problem.loss().designEffect();
        double seen = splits.get(0).fitting().first(Ensemble.INDEX_ROWS).size();
        return isLong() ? (1 + parameters / (double) tableRows) / (1 + parameters / seen) : 1;
    }

    private static Ensemble ofSearched(int chosen, List<Candidate> candidates, List<Predictor> trained) {
        double[] weights = new double[candidates.size()];
        weights[chosen] = 1;
        return new Ensemble(
                Objects.requireNonNull(candidates.get(chosen).searched()),
                List.of(),
                weighed(candidates, weights, trained));
    }

    private static List<Weighed> weighed(List<Candidate> candidates, double[] weights, List<Predictor> trained) {
        return IntStream.range(0, weights.length)
                .mapToObj(c -> new Weighed(candidates.get(c).name(), weights[c], trained.get(c)))
                .toList();
    }

    private Fit stopped(Predictor model) {
        return new Fit(
                model, List.of(), ColumnPriors.NONE, problem.loss(), Double.NaN, Double.NaN, StopReason.VALIDATION);
    }
}
