package io.github.indexfit.internal.network;

import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Baselines;
import io.github.indexfit.internal.search.Outcome;
import io.github.indexfit.internal.search.Problem;
import io.github.indexfit.internal.search.Scale;
import io.github.indexfit.internal.single.Screening;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.FreeParameters;
import io.github.indexfit.internal.solve.GaussNewton;
import io.github.indexfit.internal.solve.Prior;
import io.github.indexfit.internal.solve.Stepwise;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.Option;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * The default network. It looks for a pruned network and for a shrunken one, and keeps the pruned one unless the other
 * can be expected to predict better.
 */
public final class NetworkSearch {
    /** The χ² of a lead that further search will not close. */
    private static final double FAR_AHEAD = 30;

    /** The most features that every neuron of a shrunken network uses, unless all weights are to be kept. */
    private static final int MOST_DENSE_FEATURES = 200;

    /** The χ² by which shrinkage must beat pruning. */
    private static final double MARGIN = 6;

    /** A shrunken weight goes if it is worth less χ² than this. */
    private static final double TOKEN_PRICE = 0.2;

    private final Problem problem;
    private final FitOptions options;
    private final Trainer trainer;
    private final Fit base;
    private final Fit line;
    private final SizePath path = new SizePath();
    private final List<String> warnings = new ArrayList<>();

    /** A network solved on the whole sample, the same solved without the held-out fold, and their solver. */
    private record Choice(Fit fit, Fit trained, GaussNewton solver) {}

    private NetworkSearch(Problem problem) {
        this.problem = problem;
        options = problem.options();
        trainer = Trainer.on(problem, new Activation(Objects.requireNonNull(options.link())), problem.all());
        Fit given = Baselines.base(problem.train(), problem);
        line = Baselines.line(problem.train(), given, problem);
        Fit withLine = given.terms().isEmpty() ? given.plus(Baselines.flat(new int[0]), Prior.WEAK) : given;
        base = Trainer.SOLVER.until(1, 1).solve(problem.train(), withLine);
    }

    public static Outcome run(Problem problem) {
        return new NetworkSearch(problem).run();
    }

    private Outcome run() {
        boolean[][] mask = options.mask();
        Choice choice;
        if (problem.indexFeatures().length == 0
                || !(base.total() > 1e-20 * problem.train().size())) {
            choice = resolved(base);
        } else if (mask != null) {
            choice = resolved(new GivenMask(trainer, mask).run(base));
        } else if (!problem.holdsOut()) {
            choice = resolved(trainer.prune(trainer.train(joinedLine(), 20)));
        } else {
            choice = chosen();
        }
        choice = options.keep() > 0 && Network.neurons(choice.fit()) > 0 ? kept(choice) : choice;
        warnAboutSize(choice.fit());
        problem.report("tracing size against loss", 0.7);
        return new Outcome(
                Network.published(choice.fit()),
                Network.published(choice.trained()),
                line,
                null,
                choice.solver(),
                warnings,
                List.of(),
                path.through(choice.fit(), trainer));
    }

    /** The linear baseline as a network without neurons. */
    private Fit joinedLine() {
        return Shrinkage.SOLVER.until(2, 1).solve(problem.train(), Network.joined(line));
    }

    private Choice chosen() {
        problem.report("training a wide network", 0.1);
        StreamedStart streamed = StreamedStart.of(trainer, base, line);
        Fit resumed = null;
        if (streamed != null && (options.keepsAll() || (streamed.needsAllWeights() && !options.is(Option.SPARSE)))) {
            resumed = shrinkage(problem.indexFeatures()).resume(streamed);
            if (options.keepsAll() || !Sparsity.isPrunable(trainer.withSample(problem.train()), resumed)) {
                return shrunken(resumed);
            }
        }
        if (options.keepsAll()) {
            return shrunken(shrinkage(problem.indexFeatures()).run(joinedLine(), 0.1));
        }
        problem.report("pruning", 0.2);
        Pruning pruning = new Pruning(trainer, base, path, streamed);
        pruning.search();
        if (options.is(Option.SPARSE)) {
            return sparse(pruning.finished());
        }
        // Finishing the pruned network on all rows is wasted if shrinkage is far ahead, and the other way round.
        Sparsity first = Sparsity.of(pruning.trainer(), pruning.leader());
        Fit finished = first.clear() || streamed != null ? pruning.finished() : null;
        if (finished != null && Sparsity.of(trainer, finished).clear()) {
            return sparse(finished);
        }
        problem.report("shrinking a dense network", 0.4);
        Fit dense = resumed != null ? resumed : dense(pruning.leader(), streamed);
        Choice ridge = WideRidge.applies(problem) ? ridge() : null;
        boolean straight = ridge != null && Judge.gain(problem, dense, ridge.trained()) > 0;
        Fit rival = ridge != null && straight ? ridge.trained() : dense;
        if (finished != null || Judge.lead(trainer, rival, pruning.leader(), first) < FAR_AHEAD) {
            finished = finished == null ? pruning.finished() : finished;
            if (Judge.lead(trainer, rival, finished, Sparsity.of(trainer, finished)) < MARGIN) {
                return sparse(finished);
            }
        }
        return ridge != null && straight ? ridge : shrunken(dense);
    }

    private Choice ridge() {
        Outcome found = WideRidge.solve(problem);
        return new Choice(Network.joined(found.fit()), Network.joined(found.trained()), Shrinkage.SOLVER);
    }

    /** The shrunken network. Where pruning found no neuron, it needs firm evidence to have any. */
    private Fit dense(Fit sparse, @Nullable StreamedStart streamed) {
        Fit straight = joinedLine();
        Fit dense = streamed != null ? shrinkage(problem.indexFeatures()).resume(streamed) : widened(straight, sparse);
        boolean doubtful = Network.neurons(sparse) == 0 && Judge.gain(problem, straight, dense) < trainer.price();
        return doubtful && options.terms() == 0 ? straight : dense;
    }

    /** Shrinkage from the line, which may spend as much as the pruned network's gain justifies. */
    private Fit widened(Fit straight, Fit sparse) {
        Sample some = problem.train().first(4000);
        double promised = (Scale.total(some, straight, sparse) - Scale.total(some, sparse, sparse))
                / Scale.total(some, base, sparse);
        int[] features = problem.indexFeatures();
        if (features.length > MOST_DENSE_FEATURES) {
            features =
                    Screening.best(Screening.scores(some, features, problem.loss()), features, MOST_DENSE_FEATURES / 4);
        }
        return shrinkage(features).run(straight, promised > 0 ? promised : 0);
    }

    private Shrinkage shrinkage(int[] features) {
        return new Shrinkage(trainer, features, base, path);
    }

    /** Takes the idle neurons and weights out of a shrunken network, and solves it on all rows. */
    private Choice shrunken(Fit dense) {
        GaussNewton solver = Shrinkage.SOLVER;
        Fit trained = options.terms() > 0
                ? dense
                : trainer.withSample(problem.train()).tidy(dense);
        if (!options.keepsAll() && options.terms() == 0) {
            trained = Stepwise.prune(
                    problem.train(),
                    trained,
                    FreeParameters.ALL,
                    TOKEN_PRICE,
                    trained.weightCount(),
                    trainer::selectable);
            trained = trainer.withSample(problem.train()).tidy(trained);
        }
        trained = solver.until(2, 1).solve(problem.train(), trained);
        return new Choice(
                solver.withDamping(0.01).until(80, Shrinkage.tolerance(trained)).solve(problem.all(), trained),
                trained,
                solver);
    }

    private Choice sparse(Fit found) {
        Fit fit = Sparsity.settled(trainer, found);
        Trainer strict = trainer.withPrice(trainer.price() + Sparsity.surcharge(fit));
        if (Network.neurons(fit) > 0 && Network.neuronWeights(fit) < 4 * Network.neurons(fit)) {
            // Neurons of few weights may be standing in for a line, or for noise.
            Fit straight = strict.prune(strict.train(joinedLine(), 5));
            fit = strict.gain(fit, straight) > 0 ? straight : fit;
        }
        if (options.terms() > 0) {
            fit = new Resizing(strict, new SplittableRandom(options.seed())).toNeurons(fit, options.terms());
        }
        return resolved(fit);
    }

    private Choice kept(Choice choice) {
        return resolved(
                new Resizing(trainer, new SplittableRandom(options.seed())).toWeights(choice.fit(), options.keep()));
    }

    /** Solves a network of fixed structure on all rows, and again without the held-out fold. */
    private Choice resolved(Fit found) {
        GaussNewton solver = Trainer.SOLVER.until(100, 0.01);
        Fit fit = solver.solve(problem.all(), found);
        return new Choice(fit, problem.holdsOut() ? solver.until(30, 0.1).solve(problem.train(), fit) : fit, solver);
    }

    private void warnAboutSize(Fit fit) {
        if (options.terms() > Network.neurons(fit)) {
            warnings.add("The data supports only " + Network.neurons(fit) + " of the " + options.terms()
                    + " neurons that were asked for.");
        }
        if (options.keep() > Network.neuronWeights(fit)) {
            warnings.add("The neurons have only " + Network.neuronWeights(fit) + " of the " + options.keep()
                    + " weights that --keep allows. Raise --terms for more.");
        }
    }
}
