package io.github.indexfit.internal.network;

import io.github.indexfit.internal.data.RowHash;
import io.github.indexfit.internal.single.Screening;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.Stepwise;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Looks for a sparse network: wide starts, each pruned and improved by {@link Moves}, on as few rows as serve. Starts
 * stop once two end at the same network.
 */
final class Pruning {
    private static final int WIDTH = 15;
    private static final int STEPS = 400;
    private static final double[] STRENGTHS = {0.4, 0.2};
    private static final int MOST_STARTS = 9;
    private static final double STARTS_PER_SCARCITY = 12;
    private static final int LEAST_ROWS = 1500;
    private static final int ROWS_PER_FEATURE = 15;
    private static final int ROW_GROWTH = 4;
    private static final int REGROWN = 10;
    private static final int LEAST_WIDE_ROWS = 500;
    private static final long WIDE_ROWS_PER_FEATURE = 40;

    /** Beyond this many, features are screened for the wide start. The moves can still bring any other in. */
    private static final int MOST_WIDE_FEATURES = 500;

    /** The work allowed to one local search, in the units of {@link Trainer#stepCost}. */
    private static final double BUDGET = 150e6;

    /** Wide neurons that a twin can replace but for this share of their variance are merged before any solve. */
    private static final double TWIN_LOSS = 0.02;

    /** Two searches agree when their criteria differ by less than this χ². */
    private static final double AGREEMENT = 4;

    private final Trainer whole;
    private final Trainer trainer;
    private final Fit base;
    private final WideStart wide;
    private final List<Moves.Result> results = new ArrayList<>();
    private final SizePath path;
    private final @Nullable StreamedStart streamed;

    /** Searches on the trainer's rows, from a base without neurons. A streamed start stands in for the first wide start. */
    Pruning(Trainer whole, Fit base, SizePath path, @Nullable StreamedStart streamed) {
        this.streamed = streamed;
        this.whole = whole;
        this.path = path;
        int[] features = whole.problem().indexFeatures();
        if (features.length > MOST_WIDE_FEATURES) {
            double[] scores = Screening.scores(whole.sample(), features, base.loss());
            features = Screening.best(scores, features, MOST_WIDE_FEATURES);
        }
        long rows = Math.max(LEAST_ROWS, (long) ROWS_PER_FEATURE * features.length);
        trainer = whole.withSample(whole.sample().first(Math.max(rows, streamed == null ? 0 : streamed.rowsNeeded())));
        this.base = trainer.train(base, 2);
        wide = new WideStart(
                whole.activation(),
                trainer.sample().first(Math.max(LEAST_WIDE_ROWS, WIDE_ROWS_PER_FEATURE * features.length)),
                features,
                base);
    }

    /** Runs more starts until two agree. The fewer rows there are for each possible weight, the more it may take. */
    void search() {
        search(1);
        while (!agreed()) {
            double candidates =
                    (Network.neurons(leader()) + 3.0) * trainer.problem().indexFeatures().length;
            if (results.size() + 0.5
                    > Math.min(
                            MOST_STARTS,
                            STARTS_PER_SCARCITY * candidates / whole.sample().size())) {
                return;
            }
            search(2);
        }
    }

    /** Runs this many more starts. */
    private void search(int count) {
        int first = results.size();
        int known = Math.max(trainer.problem().options().terms(), first == 0 ? 0 : Network.neurons(leader()));
        // With the linear unit, the width is a multiple of 8, which suits the kernels.
        int width = Math.max(WIDTH, 3 * known / 2) | 7;
        results.addAll(trainer.problem().workers().map(count, s -> start(first + s, width)));
        results.sort(Comparator.comparingDouble(result -> -trainer.gain(base, result.fit())));
    }

    private Moves.Result start(int number, int width) {
        SplittableRandom random =
                new SplittableRandom(RowHash.of(trainer.problem().options().seed(), number));
        StreamedStart given = number == 0 ? streamed : null;
        Fit start = given != null
                ? given.cut()
                : wide.run(width, STRENGTHS[number % STRENGTHS.length], STEPS, trainer.room(), random);
        start = Merger.without(
                trainer.activation(),
                trainer.sample(),
                trainer.tidy(start),
                plan -> plan.left() <= TWIN_LOSS * plan.variance());
        Fit solved = trainer.train(Reversal.oriented(trainer.activation(), start), 12);
        Fit pruned = trainer.prune(solved);
        if (number == 0) {
            path.add(solved);
            path.add(pruned);
        }
        // A streamed start came from more rows, on which it had room for any neuron that these few barely show.
        boolean complete = given != null && Network.neurons(pruned) >= Network.neurons(given.cut());
        return Moves.improve(trainer, pruned, BUDGET, !complete, random);
    }

    /** Whether the two best starts ended alike. */
    private boolean agreed() {
        return results.size() > 1
                && trainer.gain(results.get(1).fit(), results.get(0).fit()) < AGREEMENT;
    }

    /** The best network so far, on the rows that the starts ran on. */
    Fit leader() {
        return results.get(0).fit();
    }

    Trainer trainer() {
        return trainer;
    }

    /** The best network, searched further on more and more rows until it is solved on all. */
    Fit finished() {
        SplittableRandom random =
                new SplittableRandom(trainer.problem().options().seed());
        Moves.Result result = results.get(0);
        Trainer present = trainer;
        if (!result.settled()) {
            result = Moves.finish(present, result.fit(), 4 * BUDGET, random);
        }
        while (present.sample().size() < whole.sample().size()) {
            present = whole.withSample(
                    whole.sample().first((long) ROW_GROWTH * present.sample().size()));
            Fit grown = Stepwise.regrow(present.sample(), present.train(result.fit(), 2), REGROWN, present::selectable);
            Fit solved = present.prune(present.train(grown, 10));
            boolean borneOut = result.settled() && Sparsity.of(present, solved).clear();
            result = borneOut ? new Moves.Result(solved, true) : Moves.finish(present, solved, 4 * BUDGET, random);
        }
        return result.fit();
    }
}
