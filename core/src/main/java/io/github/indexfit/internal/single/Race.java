package io.github.indexfit.internal.single;

import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Baselines;
import io.github.indexfit.internal.search.Refiner;
import io.github.indexfit.internal.solve.Evaluation;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.FreeParameters;
import io.github.indexfit.internal.solve.GaussNewton;
import io.github.indexfit.internal.solve.Prior;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Knots;
import io.github.indexfit.internal.term.Line;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.internal.term.ScaledLink;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Races starts on whitened rows: a few Gauss-Newton steps each, after which duplicates and laggards drop out. Numeric
 * labels are raced under Cauchy's loss whatever the final loss is, since it pulls in from much further away.
 */
final class Race {
    /** A candidate explains the labels when its loss is below this share of a constant's. */
    static final double EXPLAINED = 0.1;

    private static final int[] ROUNDS = {3, 4, 5, 6};
    private static final int LEADER_STEPS = 32;
    private static final int PATIENCE = 24;
    /** What one step of the whole field may cost before patience runs out. */
    private static final double OPERATIONS_PER_STEP = 1e9;

    /** What a row costs beside its part of the Gram matrix. */
    private static final double OPERATIONS_PER_ROW = 4000;

    private static final double SAME_DIRECTION = 0.995;
    /** With no more distinct labels than this, the median residual says little, and the loss stays squared. */
    private static final int FEW_LABELS = 10;

    private static final GaussNewton SOLVER =
            GaussNewton.over(FreeParameters.ALL).withDamping(1e-2);

    private final Sample white;
    private final Fit constant;
    private final Loss yardstick;
    private final double constantTotal;
    private final Prior prior;
    private final int intervals;
    private final List<Candidate> finished = new ArrayList<>();
    private boolean confirmed;

    /** Unless {@code farReaching}, Cauchy's loss is used only for heavy-tailed labels. */
    Race(Sample white, Loss loss, double[] residuals, boolean farReaching) {
        this.white = white;
        double[] sorted = Statistics.sorted(residuals);
        double deviation = Math.max(Statistics.deviation(residuals), 1e-12);
        double spread = Math.max(Statistics.robustSpread(sorted), 1e-12);
        boolean gaussian = loss.likelihood().additive();
        boolean robust = loss.robust()
                || (gaussian
                        && (farReaching || deviation > 1.4 * spread)
                        && Statistics.distinct(white.labels()) > FEW_LABELS);
        Loss racing = robust ? Loss.robust(spread).withDesignEffect(loss.designEffect()) : loss;
        constant = Baselines.constant(white, racing);
        yardstick = racing.withScale(spread / 2);
        constantTotal = Evaluation.of(white, constant.model(), yardstick).total();
        prior = new Prior(Prior.WEAK.weights(), gaussian ? 1 / (spread * spread) : 1);
        intervals = Math.min(14, Knots.intervals(white.size()));
    }

    /** A start with a spline fitted along it. */
    Candidate learned(Start start) {
        Refiner curves = new Refiner(SOLVER.withFreedom(FreeParameters.CURVES).withDamping(1e-6), intervals);
        IndexTerm flat =
                curves.splined(white, new IndexTerm(Dense.range(white.width()), start.direction(), new Line(0, 0)));
        int steps = yardstick.robust() || !yardstick.likelihood().additive() ? 2 : 1;
        Fit along = curves.solver().until(steps, 1).solve(white, constant.plus(flat, prior));
        return scored(start.name(), Fit.start(along.model(), prior, along.loss()));
    }

    /** A start with the given link on it, at a fixed scale. */
    Candidate given(Start start, double sign, GivenLink link, GivenLink.Match match) {
        ScaledLink curve = new ScaledLink(link.analysis().link(), match.amplitude(), 1, 0);
        IndexTerm term = new IndexTerm(Dense.range(white.width()), Dense.scaled(start.direction(), sign), curve);
        return scored(
                start.name(), Fit.start(new Predictor(match.level(), List.of(term)), Prior.WEAK, constant.loss()));
    }

    private Candidate scored(String name, Fit fit) {
        double share = Evaluation.of(white, fit.model(), yardstick).total() / constantTotal;
        return new Candidate(name, fit, Double.isNaN(share) ? Double.POSITIVE_INFINITY : share);
    }

    private Candidate advance(Candidate entrant, int steps) {
        Fit fit = entrant.fit();
        if (fit.term(0).curve().hasKnots()) {
            return scored(entrant.name(), new Refiner(SOLVER.until(steps, 1), intervals).solve(white, fit));
        }
        return scored(
                entrant.name(),
                SOLVER.withFreedom(FreeParameters.DIRECTIONS).until(steps, 1).solve(white, fit));
    }

    /**
     * Runs the entrants. The two best go first, in case one settles the matter. While none stands out, up to
     * {@link #PATIENCE} of them stay in; once one does, the field halves each round.
     */
    void run(List<Candidate> entrants) {
        List<Candidate> field = distinct(entrants);
        int sprinters = Math.min(2, field.size());
        List<Candidate> leaders = field.subList(0, sprinters);
        List<Candidate> sprinted = advance(leaders, ROUNDS[0] + ROUNDS[1]);
        finished.addAll(sprinted);
        if (isDecided()) {
            return;
        }
        field = field.subList(sprinters, field.size());
        for (int round = 0; round < ROUNDS.length && !isDecided(); round++) {
            if (round == 2) {
                finished.removeAll(sprinted);
                field = new ArrayList<>(field);
                field.addAll(sprinted);
                field = distinct(field);
            }
            boolean anyStandsOut = standsOut() || (!field.isEmpty() && standsOut(field.get(0)));
            int halved = round == 0 ? Math.max(4, field.size() * 2 / 3) : Math.max(2, (field.size() + 1) / 2);
            int kept = Math.min(field.size(), anyStandsOut ? halved : Math.max(halved, patience()));
            finished.addAll(field.subList(kept, field.size()));
            field = distinct(advance(field.subList(0, kept), ROUNDS[round]));
            if (!field.isEmpty() && decides(field.get(0))) {
                break;
            }
        }
        finished.addAll(field);
    }

    /** Runs one entrant. If propagation settled on it, and it fits well, no other need run however few the rows. */
    void runPropagated(Candidate entrant, boolean settled) {
        Candidate result = advance(entrant, ROUNDS[0] + ROUNDS[1]);
        finished.add(result);
        confirmed |= settled && result.loss() < EXPLAINED;
    }

    /** Runs the leader to its end, which with few rows takes many small steps as rows in the tails fall into place. */
    void finishLeader() {
        List<Candidate> standings = standings();
        if (!standings.isEmpty() && !standings.get(0).fit().converged()) {
            finished.add(advance(standings.get(0), LEADER_STEPS));
        }
    }

    /** A short race: a few steps each, then some more for the best two. */
    void dash(List<Candidate> entrants) {
        List<Candidate> field = distinct(advance(distinct(entrants), ROUNDS[0]));
        int kept = Math.min(2, field.size());
        finished.addAll(field.subList(kept, field.size()));
        finished.addAll(advance(field.subList(0, kept), ROUNDS[2]));
    }

    private List<Candidate> advance(List<Candidate> field, int steps) {
        return white.workers()
                .map(field.size(), c -> field.get(c).fit().converged() ? field.get(c) : advance(field.get(c), steps));
    }

    /** Best first, without those that repeat a better one's direction. */
    private static List<Candidate> distinct(List<Candidate> candidates) {
        List<Candidate> sorted = new ArrayList<>(candidates);
        sorted.sort(Comparator.comparingDouble(Candidate::loss));
        List<Candidate> kept = new ArrayList<>();
        for (Candidate candidate : sorted) {
            boolean repeats = false;
            for (Candidate better : kept) {
                double cosine = cosine(candidate, better);
                boolean learned = candidate.fit().term(0).curve().hasKnots();
                repeats |= (learned ? Math.abs(cosine) : cosine) > SAME_DIRECTION
                        && learned == better.fit().term(0).curve().hasKnots();
            }
            if (!repeats && Double.isFinite(candidate.loss())) {
                kept.add(candidate);
            }
        }
        return kept;
    }

    static double cosine(Candidate a, Candidate b) {
        return Dense.dot(
                Dense.unit(a.fit().term(0).weights()),
                Dense.unit(b.fit().term(0).weights()));
    }

    /** Every entrant so far, best first. */
    List<Candidate> standings() {
        return distinct(finished);
    }

    /** How many starts the race can afford to keep. */
    int patience() {
        double step = white.size() * ((double) white.width() * white.width() + OPERATIONS_PER_ROW);
        return (int) Math.min(PATIENCE, OPERATIONS_PER_STEP / step);
    }

    private double parameters() {
        return white.width() + intervals / 2.0;
    }

    /** Whether the best has gained far more than a search gains from noise. */
    boolean standsOut() {
        return confirmed || finished.stream().anyMatch(this::standsOut);
    }

    private boolean standsOut(Candidate candidate) {
        double gain = yardstick.gain(constantTotal, candidate.loss() * constantTotal, white.size());
        return gain > 20 + 8 * parameters() || decides(candidate);
    }

    /** Whether the best leaves so little unexplained that no other start is worth running. */
    boolean isDecided() {
        return confirmed || finished.stream().anyMatch(this::decides);
    }

    private boolean decides(Candidate candidate) {
        double spare = Math.max(0.02, 1 - 2 * parameters() * yardstick.designEffect() / white.size());
        return candidate.loss() < EXPLAINED * spare;
    }
}
