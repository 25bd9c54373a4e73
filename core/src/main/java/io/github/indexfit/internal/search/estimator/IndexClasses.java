package io.github.indexfit.internal.search.estimator;

import io.github.indexfit.internal.expression.Expression;
import io.github.indexfit.internal.propagation.Tactic;
import io.github.indexfit.internal.search.LocalSearch;
import io.github.indexfit.internal.search.ModelClass;
import io.github.indexfit.internal.search.Move;
import io.github.indexfit.internal.search.Problem;
import io.github.indexfit.internal.search.Refiner;
import io.github.indexfit.internal.search.Supports;
import io.github.indexfit.internal.search.Threshold;
import io.github.indexfit.internal.search.joint.JointStart;
import io.github.indexfit.internal.search.move.AddIndex;
import io.github.indexfit.internal.search.move.AddPair;
import io.github.indexfit.internal.search.move.BranchEscape;
import io.github.indexfit.internal.search.move.DropIndex;
import io.github.indexfit.internal.search.move.FirstIndex;
import io.github.indexfit.internal.search.move.LineStart;
import io.github.indexfit.internal.search.move.Regrow;
import io.github.indexfit.internal.search.move.Resizing;
import io.github.indexfit.internal.search.start.DirectionSearch;
import io.github.indexfit.internal.search.start.ExpectationPropagation;
import io.github.indexfit.internal.search.start.Generators;
import io.github.indexfit.internal.search.start.GivenLink;
import io.github.indexfit.internal.search.start.StartGenerator;
import io.github.indexfit.internal.solve.FreeParameters;
import io.github.indexfit.internal.solve.GaussNewton;
import io.github.indexfit.internal.solve.Prior;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.ModelKind;
import io.github.indexfit.internal.spec.Option;
import io.github.indexfit.internal.term.Knots;
import java.util.ArrayList;
import java.util.List;

/** The single-index and multi-index estimators as classes of model: a constant, a line, and curves along indices. */
public final class IndexClasses {
    /** For one index of several, which will all be solved together. */
    public static final DirectionSearch SHORT = new DirectionSearch(
            List.of(StartGenerator.of(Generators::ranks, Generators::traces, Generators::features)), List.of(), null);

    private static final List<StartGenerator> ROUTINE = List.of(
            ExpectationPropagation.fromScratch(Tactic.QUICK),
            StartGenerator.of(Generators::ranks, Generators::inverted, Generators.published(1, 2)),
            StartGenerator.of(Generators::traces, Generators::features));

    private static final List<StartGenerator> LAST_RESORTS = List.of(
            ExpectationPropagation.fromScratch(Tactic.RESTLESS),
            ExpectationPropagation.of(Generators::inverted),
            Generators.published(3, 4),
            ExpectationPropagation::ofEarlier,
            ExpectationPropagation.of(Generators::blends));

    private IndexClasses() {}

    public static List<ModelClass> of(Problem problem) {
        return of(problem, problem.options().terms() > 0 ? problem.options().terms() : Threshold.MOST_INDICES.count());
    }

    /** With at most this many indices that have links of their own. */
    public static List<ModelClass> of(Problem problem, int most) {
        FitOptions options = problem.options();
        boolean sparse = options.is(Option.SPARSE);
        boolean single = options.kind().hasOneIndex();
        double intervals = Knots.intervals(problem.all().size()) * (single ? 1 : Threshold.SHARE_OF_KNOTS.get());
        GaussNewton solver = GaussNewton.over(FreeParameters.ALL).withTuning(true);
        Refiner refiner = new Refiner(solver.withMonotone(options.monotone()), (int) Math.max(3, intervals));
        // A single index always has its one term, if an empty one.
        Move empty = (fit, context) ->
                single && problem.size(fit) == 0 && problem.loss().predictors() == 1
                        ? List.of(fit.plus(Supports.flat(), Prior.NONE))
                        : List.of();
        Expression link = options.link();
        boolean straight = link != null && link.isIdentity();
        if (straight && !problem.shrinks()) {
            // The plain GLM is what was asked for, however little it explains.
            return List.of(LineStart.modelClass(sparse));
        }
        List<ModelClass> classes =
                new ArrayList<>(List.of(ModelClass.of(refiner, false, empty), LineStart.modelClass(sparse)));
        if (problem.holdsOut() && !straight) {
            DirectionSearch search =
                    new DirectionSearch(ROUTINE, LAST_RESORTS, link == null ? null : new GivenLink(link));
            Move add = new AddIndex(options.kind() == ModelKind.NETWORK ? SHORT.with(search.link()) : SHORT, most);
            Move drop = new DropIndex();
            Move escape = (fit, context) -> List.of(LocalSearch.improve(fit, List.of(new BranchEscape()), context));
            // A network is tried both pruned and shrunken.
            for (boolean selects :
                    options.kind() == ModelKind.NETWORK && !sparse ? List.of(true, false) : List.of(sparse)) {
                ModelClass curved = ModelClass.of(refiner, selects, new FirstIndex(search));
                curved = selects ? curved.moving(new Regrow()) : curved;
                classes.add(
                        single || options.joint()
                                ? curved.closing(escape)
                                : (link == null
                                                ? curved.moving(add, new AddPair(most), drop)
                                                : curved.moving(add, drop))
                                        .closing(Resizing.toTerms(add, drop)));
            }
            if (options.joint()) {
                classes.add(ModelClass.of(refiner, false, new JointStart()));
            }
        }
        return classes;
    }
}
