package io.github.indexfit.internal.search.start;

import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.model.Summary;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Baselines;
import io.github.indexfit.internal.search.Criterion;
import io.github.indexfit.internal.search.Problem;
import io.github.indexfit.internal.search.Race;
import io.github.indexfit.internal.search.Refiner;
import io.github.indexfit.internal.search.Threshold;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.FreeParameters;
import io.github.indexfit.internal.solve.GaussNewton;
import io.github.indexfit.internal.solve.Prior;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Knots;
import io.github.indexfit.internal.term.Line;
import io.github.indexfit.internal.term.Predictor;
import java.util.ArrayList;
import java.util.List;

/** Fits a curve along each starting direction, races them, and keeps the standings. */
final class DirectionRace {
    /** A start is far from its optimum, so its first steps are damped more than usual. */
    private static final GaussNewton SOLVER =
            GaussNewton.over(FreeParameters.ALL).withDamping(1e-2);

    private final Residuals residuals;
    private final Sample white;
    private final Loss loss;
    private final boolean thorough;
    private final Fit constant;
    private final Loss yardstick;
    private final double constantTotal;
    private final Refiner refiner;
    private final Race race;
    private final List<Start> waiting = new ArrayList<>();
    private List<Race.Entrant> standings = List.of();

    /** A {@code thorough} race runs under Cauchy's loss where it can, since that pulls in from much further away. */
    DirectionRace(Residuals residuals, Loss loss, boolean thorough) {
        this.residuals = residuals;
        this.loss = loss;
        this.thorough = thorough;
        white = residuals.white;
        boolean continuous =
                loss.likelihood().additive() && Statistics.distinct(white.labels()) > Threshold.FEW_LABELS.count();
        Loss cauchy = Loss.robust(residuals.spread).withDesignEffect(loss.designEffect());
        Loss racing = loss.robust() || (thorough && continuous) ? cauchy : loss;
        constant = Baselines.constant(white, racing);
        yardstick = racing.robust() ? racing.withScale(residuals.spread / 2) : constant.loss();
        constantTotal = Criterion.total(white, constant, yardstick);
        refiner = new Refiner(SOLVER, Knots.intervals(Math.min(white.size(), Threshold.FIRST_ROWS.count())));
        race = new Race(white, this::advance, this::shares);
    }

    /** Each loss as a share of a constant's. */
    private double[] shares(List<Fit> fits) {
        return fits.stream()
                .mapToDouble(fit -> Criterion.total(white, fit, yardstick) / constantTotal)
                .toArray();
    }

    /** A given link keeps its natural scale, which leaves fewer optima. */
    private Fit advance(Fit fit, int steps) {
        Refiner own = fit.term(0).curve().hasKnots() ? refiner : refiner.over(FreeParameters.DIRECTIONS);
        return own.until(steps, 1).solve(white, fit);
    }

    /** Races the best few starts so far. If {@code exhaustive}, more follow until one stands out or the budget ends. */
    void offer(StartGenerator generator, boolean exhaustive) {
        List<Start> starts = new ArrayList<>(generator.starts(residuals));
        starts.removeIf(residuals.offered::contains);
        residuals.offered.addAll(starts);
        waiting.addAll(starts);
        int few = Threshold.FEW_ENTRANTS.count();
        double cost = Threshold.STEPS.get() * white.size() * Math.pow(white.width() + refiner.intervals(), 2);
        List<Start> queue = residuals.shortlist(waiting, (int) Math.max(few, exhaustive ? residuals.budget / cost : 0));
        for (int count = few;
                !queue.isEmpty() && (count == few || !standsOut());
                count = Threshold.MOST_ENTRANTS.count()) {
            List<Start> heat = queue.subList(0, Math.min(count, queue.size()));
            enter(heat);
            waiting.removeIf(start -> heat.stream().anyMatch(start::repeats));
            heat.clear();
        }
    }

    /** A given link runs first; a spline then covers any other scale and shift of it. */
    private void enter(List<Start> starts) {
        List<Race.Entrant> given = new ArrayList<>();
        for (Start start : starts) {
            for (Predictor model : residuals.models(start)) {
                given.add(start.entrant(Fit.start(model, Prior.WEAK, constant.loss())));
            }
        }
        run(given);
        if (!explains()) {
            run(white.workers().map(starts.size(), s -> starts.get(s).entrant(splined(starts.get(s), constant))));
        }
    }

    private void run(List<Race.Entrant> entrants) {
        int rounds = Threshold.ROUNDS.count() / (thorough ? 1 : 2);
        List<Race.Entrant> all = new ArrayList<>(standings);
        all.addAll(race.run(entrants, rounds, field -> explains(field.get(0))));
        standings = race.ranked(all);
    }

    /** A spline fitted along a start, under the loss of this constant. */
    private Fit splined(Start start, Fit level) {
        double precision = loss.likelihood().additive() ? Math.pow(residuals.spread, -2) : 1;
        Prior prior = new Prior(Prior.WEAK.weights(), precision);
        IndexTerm flat = new IndexTerm(Dense.range(white.width()), start.direction(), new Line(0, 0));
        GaussNewton curves = Baselines.SOLVER.withFreedom(FreeParameters.CURVES).until(2, 1);
        Fit along = curves.solve(white, level.plus(refiner.splined(white, flat), prior));
        return Fit.start(along.model(), prior, along.loss());
    }

    /** Whether the leader has gained more than a search gains from noise. */
    boolean standsOut() {
        Criterion strict = new Criterion(Problem.Split.none(white), Threshold.NOISE_GAIN.get());
        return explains()
                || standings.stream().limit(1).anyMatch(leader -> {
                    double gain = yardstick.gain(constantTotal, leader.score() * constantTotal, white.size());
                    return gain > strict.price(leader.fit()) + Threshold.CLOSE.get();
                });
    }

    /** Whether the leader leaves so little unexplained that no other start is worth running. */
    boolean explains() {
        return !standings.isEmpty() && explains(standings.get(0));
    }

    private boolean explains(Race.Entrant entrant) {
        double spare = Math.max(0, 1 - entrant.fit().effectiveParameters() * loss.designEffect() / white.size());
        return entrant.score() < Threshold.EXPLAINED.get() * spare * spare;
    }

    /**
     * The leader and those near it. The published estimator's direction joins them if its loss is the lower, which
     * carries its guarantee over to whatever wins.
     */
    List<Fit> finalists() {
        List<Fit> finalists = new ArrayList<>();
        standings.stream()
                .limit(thorough ? Threshold.FEW_ENTRANTS.count() : 1)
                .filter(entrant -> entrant.score()
                        <= Threshold.FINALIST.get() * standings.get(0).score())
                .forEach(entrant -> finalists.add(entrant.fit()));
        for (Start start : residuals.offered) {
            Fit published = start.guaranteed() ? splined(start, constant.withLoss(loss)) : null;
            if (published != null && finalists.stream().allMatch(fit -> Criterion.ratio(white, published, fit) < 1)) {
                finalists.add(published);
            }
        }
        return finalists;
    }

    /** How each start fared, best first. */
    List<Summary.Start> fared() {
        List<Summary.Start> fared = new ArrayList<>();
        for (Race.Entrant entrant : standings) {
            Fit leader = standings.get(0).fit();
            double overlap = white.overlap(entrant.fit().term(0), leader.term(0));
            fared.add(new Summary.Start(entrant.name(), entrant.score(), overlap));
        }
        return fared;
    }
}
