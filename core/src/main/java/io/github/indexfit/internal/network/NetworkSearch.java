package io.github.indexfit.internal.network;

import io.github.indexfit.internal.optimize.Fit;
import io.github.indexfit.internal.optimize.Freedom;
import io.github.indexfit.internal.optimize.GaussNewton;
import io.github.indexfit.internal.optimize.Prior;
import io.github.indexfit.internal.optimize.Stepwise;
import io.github.indexfit.internal.options.FitOptions;
import io.github.indexfit.internal.options.Option;
import io.github.indexfit.internal.search.Baselines;
import io.github.indexfit.internal.search.Outcome;
import io.github.indexfit.internal.search.Problem;
import io.github.indexfit.internal.search.Scale;
import io.github.indexfit.internal.single.Screening;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;

/**
 * The default network. It looks for a pruned network and for a shrunken one, and keeps the pruned one unless the other
 * can be expected to predict better.
 */
public final class NetworkSearch {
    private static final int MOST_STARTS = Integer.getInteger("starts", 8);

    /** The most features that every neuron of a shrunken network uses, unless all weights are to be kept. */
    private static final int MOST_DENSE_FEATURES = 200;

    /** The χ² by which shrinkage must beat pruning. */
    private static final double MARGIN = Integer.getInteger("margin", 6);

    /** A shrunken weight goes if it is worth less χ² than this. */
    private static final double TOKEN_PRICE = Double.parseDouble(System.getProperty("token", "0.2"));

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

    static String show(Fit f, Trainer t) { return String.format(" [K %d w %d edf %.0f mse %.5f ebic %.1f]", Network.neurons(f), f.weightCount(), f.freedom(), f.total() / t.sample().size(), t.sample().size() * Math.log(f.total() / t.sample().size()) + t.price() * Network.parameters(f)); }

    public static Outcome run(Problem problem) {
        return new NetworkSearch(problem).run();
    }

    private Outcome run() {
        boolean[][] mask = options.mask();
        Choice choice;
        if (problem.indexFeatures().length == 0 || !(base.total() > 1e-20 * problem.train().size())) {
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
        Fit last = line.terms().size() > 1 ? line.without(0) : line;
        Fit joined = line.terms().size() > 1 ? Network.plusLine(last, 1, line.term(0), 0) : last;
        return Shrinkage.SOLVER.until(2, 1).solve(problem.train(), joined);
    }

    private Choice chosen() {
        if (options.keepsAll()) {
            return shrunken(shrink(problem.indexFeatures()));
        }
        problem.report("pruning a wide network", 0.1);
        Pruning pruning = new Pruning(trainer, base, path);
        boolean mayShrink = !options.is(Option.SPARSE);
        pruning.search(1);
        Fit dense = mayShrink ? shrink(denseFeatures(pruning.leader())) : null;
        pruning.confirm();
        if (dense != null && lead(dense, pruning.leader()) > Integer.getInteger("far", 30)) {
            return shrunken(dense);
        }
        Choice sparse = sparse(pruning.finished().fit());
        return dense != null && lead(dense, sparse.fit()) > MARGIN ? shrunken(dense) : sparse;
    }

    private double lead(Fit dense, Fit sparse) {
        Fit trained = Trainer.SOLVER.until(6, 1).solve(problem.train(), sparse);
        double lead = Judge.gain(problem, trained, dense) + Integer.getInteger("sel", 2) * trained.freedom() - Integer.getInteger("den", 1) * dense.freedom();
        if (Boolean.getBoolean("l")) System.out.println(String.format("LEAD n %d d %d train %.0f held %.0f k %.0f K %d edf %.0f K %d lead %.0f", problem.all().size(), problem.indexFeatures().length, Scale.gain(problem.train(), trained, dense), Scale.gain(problem.held(), trained, dense), trained.freedom(), Network.neurons(trained), dense.freedom(), Network.neurons(dense), lead));
        return lead;
    }

    private int[] denseFeatures(Fit sparse) {
        int[] all = problem.indexFeatures();
        if (all.length <= MOST_DENSE_FEATURES) {
            return all;
        }
        double[] scores = Screening.scores(problem.train().first(4000), all, problem.loss());
        return Screening.best(scores, all, MOST_DENSE_FEATURES / 4);
    }

    private Fit shrink(int[] features) {
        return new Shrinkage(trainer, features, base, path).run(joinedLine());
    }

    /** Takes the idle neurons and weights out of a shrunken network, and solves it on all rows. */
    private Choice shrunken(Fit dense) {
        GaussNewton solver = Shrinkage.SOLVER;
        Fit trained = options.terms() > 0 ? dense : trainer.withSample(problem.train()).tidy(dense);
        if (!options.keepsAll()) {
            trained = Stepwise.prune(problem.train(), trained, Freedom.NEURONS, TOKEN_PRICE, trained.weightCount(), trainer::selectable);
            trained = trainer.withSample(problem.train()).tidy(trained);
        }
        trained = solver.until(2, 1).solve(problem.train(), trained);
        return new Choice(solver.until(60, 1).solve(problem.all(), trained), trained, solver);
    }

    /** A last pruning, whose price counts every neuron's candidates and grows with the signal, as a weight's prior does. */
    private Choice sparse(Fit found) {
        double signal = Scale.total(problem.all(), base, found) / Math.max(found.total(), Double.MIN_NORMAL);
        double extra = Math.max(0, Math.min(Math.log(signal / 4), 2 * Math.log(found.terms().size())));
        Trainer strict = trainer.withPrice(trainer.price() + extra);
        Fit fit = strict.prune(strict.train(found, 20));
        Fit straight = strict.prune(strict.train(joinedLine(), 5));
        fit = strict.gain(fit, straight) > 0 ? straight : fit;
        if (options.terms() > 0) {
            fit = new Resizing(strict, new SplittableRandom(options.seed())).toNeurons(fit, options.terms());
        }
        return resolved(fit);
    }

    private Choice kept(Choice choice) {
        return resolved(new Resizing(trainer, new SplittableRandom(options.seed())).toWeights(choice.fit(), options.keep()));
    }

    /** Solves a network of fixed structure on all rows, and again without the held-out fold. */
    private Choice resolved(Fit found) {
        GaussNewton solver = Trainer.SOLVER.until(100, 0.01);
        Fit fit = solver.solve(problem.all(), found);
        return new Choice(fit, problem.holdsOut() ? solver.until(30, 0.1).solve(problem.train(), fit) : fit, solver);
    }

    private void warnAboutSize(Fit fit) {
        if (options.terms() > Network.neurons(fit)) {
            warnings.add("The data supports only " + Network.neurons(fit) + " of the " + options.terms() + " neurons that were asked for.");
        }
        if (options.keep() > Network.neuronWeights(fit)) {
            warnings.add("The neurons have only " + Network.neuronWeights(fit) + " of the " + options.keep()
                    + " weights that --keep allows. Raise --terms for more.");
        }
    }
}
