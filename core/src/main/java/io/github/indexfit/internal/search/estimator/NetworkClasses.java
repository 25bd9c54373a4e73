package io.github.indexfit.internal.search.estimator;

import io.github.indexfit.internal.search.ModelClass;
import io.github.indexfit.internal.search.Move;
import io.github.indexfit.internal.search.Problem;
import io.github.indexfit.internal.search.Refiner;
import io.github.indexfit.internal.search.move.GivenMask;
import io.github.indexfit.internal.search.move.LineStart;
import io.github.indexfit.internal.search.move.MaskEvidence;
import io.github.indexfit.internal.search.move.NeuronMoves;
import io.github.indexfit.internal.search.move.Regrow;
import io.github.indexfit.internal.search.move.Resizing;
import io.github.indexfit.internal.search.move.WeightPrior;
import io.github.indexfit.internal.search.move.WideStarts;
import io.github.indexfit.internal.search.network.Activation;
import io.github.indexfit.internal.solve.FreeParameters;
import io.github.indexfit.internal.solve.GaussNewton;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.Option;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The network estimator as classes of model: a constant, a line, a pruned network and a shrunken one. */
public final class NetworkClasses {
    private static final GaussNewton SOLVER = GaussNewton.over(FreeParameters.ALL);

    private NetworkClasses() {}

    public static List<ModelClass> of(Problem problem) {
        FitOptions options = problem.options();
        Activation activation = new Activation(Objects.requireNonNull(options.link()));
        NeuronMoves neurons = new NeuronMoves(activation);
        WideStarts starts = new WideStarts(activation);
        Refiner fixed = new Refiner(SOLVER, 0);
        int[] features = problem.indexFeatures();
        boolean[][] mask = options.mask();
        if (mask != null && features.length > 0) {
            GivenMask given = new GivenMask(neurons, mask, features);
            ModelClass masked = ModelClass.of(fixed, true, given::start).tidiedBy(neurons::tidy);
            return List.of(masked.moving(new Regrow()).moving(given.restarts()).closing(Resizing::toWeights));
        }
        List<ModelClass> classes = new ArrayList<>(List.of(ModelClass.of(fixed, false, (fit, context) -> List.of())));
        boolean searches = features.length > 0 && problem.holdsOut();
        boolean prunes = options.is(Option.SPARSE);
        if (features.length > 0 && (!searches || !prunes)) {
            classes.add(LineStart.modelClass(prunes));
        }
        if (searches && !options.keepsAll()) {
            Move toTerms = Resizing.toTerms(neurons::add, neurons::merge);
            classes.add(ModelClass.of(fixed, true, starts::wide)
                    .moving(new Regrow(), neurons::merge, neurons::add)
                    .closing(starts::restarts, new WeightPrior(), toTerms, Resizing::toWeights)
                    .tidiedBy(neurons::tidy)
                    .conclusiveIf(MaskEvidence::isClear));
        }
        if (searches && !prunes) {
            Move start = options.keepsAll() ? starts::unpruned : starts::freed;
            Move toTerms = Resizing.toTerms((fit, context) -> neurons.added(fit, features, context), neurons::merge);
            classes.add(ModelClass.of(new Refiner(SOLVER.withTuning(true), 0), false, start)
                    .moving(neurons::widen, neurons::merge)
                    .closing(toTerms, MaskEvidence::withoutIdleWeights, Resizing::toWeights)
                    .tidiedBy(neurons::tidy));
        }
        return classes;
    }
}
