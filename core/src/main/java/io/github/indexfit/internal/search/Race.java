package io.github.indexfit.internal.search;

import io.github.indexfit.internal.feature.Features;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.term.Predictor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Successive halving. Every entrant takes a few solver steps; then those that repeat a better one and the worse half
 * drop out, and the rest take twice as many. So each round costs about the same.
 *
 * @param advance takes up to that many steps
 * @param scores one for each model; lower is better
 */
public record Race(Sample rows, BiFunction<Fit, Integer, Fit> advance, Function<List<Fit>, double[]> scores) {
    /** A model with the name of its start and its last score, which is infinite before it has one. */
    public record Entrant(String name, Fit fit, double score) {}

    /** The standings, best first, after these rounds or once the field, best first, is {@code decided}. */
    public List<Entrant> run(List<Entrant> entrants, int rounds, Predicate<List<Entrant>> decided) {
        List<Entrant> field = entrants;
        List<Entrant> dropped = new ArrayList<>();
        for (int round = 0; round < rounds && !field.isEmpty() && !decided.test(field); round++) {
            int kept = round == 0 ? field.size() : (field.size() + 1) / 2;
            dropped.addAll(0, field.subList(kept, field.size()));
            field = ranked(advanced(field.subList(0, kept), round));
        }
        return Stream.concat(field.stream(), dropped.stream()).toList();
    }

    private List<Entrant> advanced(List<Entrant> field, int round) {
        int steps = Threshold.FIRST_STEPS.count() << round;
        return rows.workers().map(field.size(), e -> {
            Entrant last = field.get(e);
            boolean done = round > 0 && last.fit().converged();
            return done ? last : new Entrant(last.name(), advance.apply(last.fit(), steps), last.score());
        });
    }

    /** η without the offsets, and each predictor about its own mean. */
    private static double[] varyingPart(Sample rows, Predictor model) {
        return IntStream.range(0, model.predictors())
                .mapToObj(model::component)
                .flatMapToDouble(one -> Arrays.stream(Statistics.centred(
                        rows.gather((block, out) -> one.evaluate(Features.of(block), out.length, out)))))
                .toArray();
    }

    /** Scored and best first, without those that failed or that predict what a better one does. */
    public List<Entrant> ranked(List<Entrant> field) {
        double[] scored = scores.apply(field.stream().map(Entrant::fit).toList());
        Arrays.setAll(scored, e -> Double.isNaN(scored[e]) ? Double.POSITIVE_INFINITY : scored[e]);
        Sample some = rows.first(Threshold.FIRST_ROWS.count());
        double same = Threshold.SAME.get();
        List<Entrant> kept = new ArrayList<>();
        List<double[]> better = new ArrayList<>();
        for (int e : Dense.largest(Dense.scaled(scored, -1), scored.length)) {
            Fit fit = field.get(e).fit();
            double[] eta = varyingPart(some, fit.model());
            if (Double.isFinite(scored[e])
                    && better.stream().noneMatch(old -> Statistics.correlation(old, eta) > same)) {
                kept.add(new Entrant(field.get(e).name(), fit, scored[e]));
                better.add(eta);
            }
        }
        return kept;
    }
}
