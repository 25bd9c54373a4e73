package io.github.indexfit.internal.network;

import io.github.indexfit.internal.data.RowHash;
import io.github.indexfit.internal.search.Problem;
import io.github.indexfit.internal.search.Scale;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.GaussNewton;
import io.github.indexfit.internal.solve.Prior;
import java.util.SplittableRandom;

/**
 * Looks for a network whose weights are shrunken rather than cut: weight decay is learned by the marginal likelihood,
 * and the neurons double while that pays. It trains without the held-out fold.
 */
final class Shrinkage {
    static final GaussNewton SOLVER = Trainer.SOLVER.withTuning(true);

    private static final int STEPS = 20;
    private static final int FIRST_NEURONS = 3;
    private static final Prior FIRST_DECAY = new Prior(10, 1);
    private static final int LEAST_ROWS = 1500;
    private static final int ROWS_PER_PARAMETER = 20;

    /** Beyond this many rows, a network is searched on fewer for each parameter. */
    private static final int AMPLE_ROWS = 4000;

    private static final int LEAST_ROWS_PER_PARAMETER = 8;

    /** With this many rows for each parameter, cost does not stop a loss that is falling fast. */
    private static final int PLENTY = 15;

    private static final double FIRST_DAMPING = 0.03;

    /** A neuron may be spare if taking it out costs less χ² than this for each of its effective parameters. */
    private static final double SPARE = 3;

    /** The best bend in noise is worth less χ² than this for each feature. */
    private static final double BEND = 3;

    /** A step may cost this much before a wider network has to promise more than a slight gain. */
    private static final double CHEAP_STEP = 20e6;

    /** Once a widening wins more than this share of a constant's loss, the next may cost more than a cheap step. */
    private static final double WORTHWHILE = 0.01;

    /** No more neurons are sought once the loss is below this share of a constant's. */
    private static final double NEGLIGIBLE = 5e-4;

    private final Trainer trainer;
    private final Problem problem;
    private final int[] features;
    private final double constantLoss;
    private final SplittableRandom random;
    private final SizePath path;

    /** The neurons all use {@code features}. */
    Shrinkage(Trainer trainer, int[] features, Fit base, SizePath path) {
        problem = trainer.problem();
        this.trainer = trainer.withSample(problem.train());
        this.features = features;
        this.path = path;
        constantLoss =
                Scale.total(problem.train(), base, base) / problem.train().size();
        random = new SplittableRandom(RowHash.of(problem.options().seed(), -1));
    }

    /**
     * Widens a solved network while that pays, or to the number of neurons that was asked for.
     *
     * @param promised the share of a constant's loss that the first neurons are expected to win
     */
    Fit run(Fit start, double promised) {
        int wanted = problem.options().terms();
        Fit best = start;
        Fit fit = start;
        double won = promised;
        for (int failures = 0; wanted > 0 ? Network.neurons(fit) < wanted : failures < 2; ) {
            int added = Math.max(FIRST_NEURONS, Network.neurons(fit));
            added = wanted > 0 ? Math.min(added, wanted - Network.neurons(fit)) : affordable(fit, added, won);
            Fit wider = added == 0 ? fit : widened(fit, added);
            if (Network.neurons(wider) <= Network.neurons(fit) || !Double.isFinite(wider.total())) {
                break;
            }
            won = (meanLoss(fit, wider) - meanLoss(wider, wider)) / constantLoss;
            boolean better = wanted > 0 || Judge.gain(problem, best, wider) > 0;
            failures = better ? 0 : failures + (Network.neurons(wider) > FIRST_NEURONS ? 2 : 1);
            best = better ? wider : best;
            fit = wider;
            path.add(wider);
            if (wanted == 0 && meanLoss(fit, fit) < NEGLIGIBLE * constantLoss) {
                break;
            }
        }
        return wanted > 0 ? best : narrowed(best);
    }

    /** Solves a streamed start on all the training rows, and widens it only if its residual still bends. */
    Fit resume(StreamedStart start) {
        Fit dense = start.dense();
        Fit solved = SOLVER.until(STEPS, 5 * tolerance(dense)).solve(trainer.sample(), dense);
        path.add(solved);
        boolean bends = new Seeds(trainer.activation(), trainer.sample(), solved)
                .best(features, 1, random).stream().anyMatch(seed -> seed.worth() > BEND * features.length);
        return bends || problem.options().terms() > 0 ? run(solved, start.won()) : solved;
    }

    /** Merges away the neurons that do less than their parameters cost, if that pays. */
    private Fit narrowed(Fit start) {
        Trainer rows = rowsFor(Network.parameters(start));
        double price = SPARE * start.effectiveParameters() / Math.max(1, Network.neurons(start));
        double dispersion = start.loss().dispersion(start.total(), rows.sample().size() - start.effectiveParameters());
        Fit merged = Merger.without(
                trainer.activation(),
                rows.sample(),
                start,
                plan -> plan.left() * rows.sample().size() < price * dispersion);
        if (Network.neurons(merged) == Network.neurons(start)) {
            return start;
        }
        merged = solve(rows, merged);
        return Judge.gain(problem, start, merged) > 0 ? merged : start;
    }

    /** The χ² of a step that is too small to go on for. */
    static double tolerance(Fit fit) {
        return Math.max(0.5, 0.01 * Network.parameters(fit));
    }

    private static Fit solve(Trainer rows, Fit fit) {
        return SOLVER.withDamping(FIRST_DAMPING).until(STEPS, tolerance(fit)).solve(rows.sample(), fit);
    }

    private double meanLoss(Fit fit, Fit judge) {
        return Scale.total(trainer.sample(), fit, judge) / trainer.sample().size();
    }

    /** As many of these neurons as the last gain justifies and the rows support; 0 if that is too few to matter. */
    private int affordable(Fit fit, int wished, double won) {
        double allowed = CHEAP_STEP * Math.pow(Math.max(1, won / WORTHWHILE), 1.5);
        boolean plentiful = trainer.sample().size() > PLENTY * parameters(fit, 1);
        if (plentiful && won * constantLoss > meanLoss(fit, fit) / 2) {
            // The loss is still falling fast, however small it is already.
            allowed = Math.max(allowed, cost(fit, (wished + 3) / 4));
        }
        int added = wished;
        while (added > 0
                && cost(fit, added) > (parameters(fit, added) > trainer.sample().size() ? CHEAP_STEP : allowed)) {
            added--;
        }
        if (Network.neurons(fit) == 0 && problem.options().keepsAll()) {
            return Math.max(1, added);
        }
        return 4 * added < wished
                        || 2 * fit.effectiveParameters() > trainer.sample().size()
                ? 0
                : added;
    }

    private double cost(Fit fit, int added) {
        return rowsFor(parameters(fit, added)).stepCost(parameters(fit, added));
    }

    private int parameters(Fit fit, int added) {
        return Network.parameters(fit) + added * (features.length + 1);
    }

    private Trainer rowsFor(int parameters) {
        long ample = Math.min(AMPLE_ROWS, (long) ROWS_PER_PARAMETER * parameters);
        long rows = Math.max(Math.max(LEAST_ROWS, ample), (long) LEAST_ROWS_PER_PARAMETER * parameters);
        return trainer.withSample(trainer.sample().first(rows));
    }

    private Fit widened(Fit fit, int added) {
        Trainer rows = rowsFor(parameters(fit, added));
        Fit wider = fit;
        int target = Network.neurons(fit) + added;
        for (int round = 0; round < added && Network.neurons(wider) < target; round++) {
            Seeds seeds = new Seeds(trainer.activation(), rows.sample(), wider);
            int count = Math.min(target - Network.neurons(wider), Math.max(1, (added + 2) / 3));
            for (Seeds.Seed seed : seeds.best(features, count, random)) {
                wider = seed.addTo(wider, FIRST_DECAY);
            }
        }
        // The decay is learned only once the new neurons have found their places; before that it would crush them.
        wider = Trainer.SOLVER.withDamping(FIRST_DAMPING).until(4, 1).solve(rows.sample(), wider);
        return solve(rows, problem.options().terms() > 0 ? wider : rows.tidy(wider));
    }
}
