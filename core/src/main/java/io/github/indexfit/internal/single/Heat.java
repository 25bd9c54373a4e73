package io.github.indexfit.internal.single;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.model.Summary;
import io.github.indexfit.internal.moment.ChowPca;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.sample.Whitening;
import io.github.indexfit.internal.search.Baselines;
import io.github.indexfit.internal.single.DirectionSearch.Effort;
import io.github.indexfit.internal.single.DirectionSearch.Found;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Predictor;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The search on one set of rows. */
final class Heat {
    private static final int MANY_ROWS_PER_FEATURE = 15;
    private static final int FEW_ROWS_PER_FEATURE = 5;
    private static final int MANY_ROWS = 10_000;
    private static final int LEAST_ROWS_PER_FEATURE = 3;
    private static final int BLENDS = 24;
    private static final int ROUNDS = 3;
    private static final int FINALISTS = 3;
    /** Scouting among random directions pays only with this many features or fewer. */
    private static final int SCOUTED_WIDTH = 12;

    /** What a tensor PCA may always cost, and what it may cost when nothing stands out on all the rows. */
    private static final double ROUTINE_OPERATIONS = 3e8;

    private static final double LAST_RESORT_OPERATIONS = 1e11;

    private final DirectionSearch search;
    private final Sample centred;
    private final int[] features;
    private final boolean last;
    private final Whitening whitening;
    private final Sample white;
    private final double[] residuals;
    private final Starts starts;
    private final Race race;
    private final List<GivenLink.Match> matches;
    private final List<Candidate> published = new ArrayList<>();

    Heat(DirectionSearch search, Sample centred, int[] features, boolean last) {
        this.search = search;
        this.centred = centred;
        this.features = features;
        this.last = last;
        whitening = Whitening.of(centred);
        white = whitening.sample();
        boolean gaussian = search.loss().likelihood().additive();
        Predictor level = gaussian
                ? new Predictor(0, List.of())
                : Baselines.constant(white, search.loss()).model();
        residuals = Baselines.residuals(white, level, search.loss());
        starts = new Starts(white, residuals, search.seed());
        race = new Race(white, search.loss(), residuals, search.effort() == Effort.FULL);
        matches = search.link() != null && gaussian ? search.link().matches(residuals) : List.of();
    }

    Found run() {
        if (white.width() == 0) {
            return Found.NOTHING;
        }
        if (search.effort() == Effort.FULL) {
            runInFull();
        } else if (search.effort() == Effort.GLANCE) {
            dash(starts.fromRanks(), 2);
        } else {
            List<Start> all = new ArrayList<>(starts.fromRanks());
            all.addAll(starts.highDegree(3, false));
            all.addAll(starts.highDegree(4, false));
            all.addAll(scouted(30, 2));
            dash(all, 5);
        }
        return found();
    }

    private void dash(List<Start> all, int count) {
        race.dash(learned(starts.shortlist(all, count)));
    }

    private List<Candidate> learned(List<Start> entrants) {
        return white.workers().map(entrants.size(), s -> race.learned(entrants.get(s)));
    }

    private void runInFull() {
        List<Start> cheap = new ArrayList<>(starts.fromRanks());
        GivenLink link = search.link();
        for (int m = 0; link != null && m < matches.size(); m++) {
            double[][] inverted = link.inverted(residuals, matches.get(m));
            cheap.addAll(starts.lowDegrees("inverted link", inverted[0], inverted[1]));
        }
        int exponent = link == null ? 0 : link.analysis().exponent();
        for (int degree = 1; degree <= 2; degree++) {
            if (link == null || degree == exponent) {
                cheap.add(published(degree));
            }
        }
        boolean few = white.size() < FEW_ROWS_PER_FEATURE * white.width();
        if (few) {
            propagate(cheap.stream()
                    .filter(start -> start.name().startsWith("inverted"))
                    .toList());
        }
        if (white.size() >= MANY_ROWS_PER_FEATURE * white.width()) {
            // With many rows a start's own score is a fair guide, and the rest can wait.
            List<Start> first = starts.shortlist(cheap, 4);
            enter(first);
            cheap.removeAll(first);
        }
        if (!race.isDecided() && (white.size() < MANY_ROWS_PER_FEATURE * white.width() || !race.standsOut())) {
            enter(cheap);
        }
        if (few && !race.isDecided()) {
            race.finishLeader();
        }
        if (!race.isDecided()) {
            List<Start> costly = costly(exponent);
            enter(costly);
            if (few) {
                race.finishLeader();
            }
            if (!race.standsOut() && last) {
                costly.addAll(cheap);
                propagate(costly);
                restart(costly, exponent);
            }
        } else if (exponent > 2 && affords(exponent)) {
            published(exponent);
        }
    }

    /**
     * Where steps are cheap, and rows are scarce but not hopeless, tries random blends of the starts until one stands
     * out. No start need lie near the direction for their span to hold much of it.
     */
    private void restart(List<Start> tried, int exponent) {
        if (white.width() <= SCOUTED_WIDTH || race.patience() < BLENDS) {
            return;
        }
        double rowsPerFeature = (double) white.size() / white.width();
        // A given link is found from its inverse with far fewer rows, unless no function of y shows at a low degree.
        if (exponent > 2 && rowsPerFeature > 2 * MANY_ROWS_PER_FEATURE && rowsPerFeature < 4 * MANY_ROWS_PER_FEATURE) {
            propagate(starts.blends(tried, 2 * BLENDS, 0));
        }
        boolean learned = search.link() == null
                && rowsPerFeature > LEAST_ROWS_PER_FEATURE
                && rowsPerFeature < FEW_ROWS_PER_FEATURE;
        for (int round = 0; learned && round < ROUNDS && !race.standsOut(); round++) {
            enter(starts.blends(tried, BLENDS, round));
            race.finishLeader();
        }
    }

    /** Runs expectation propagation from each start in turn, until one of its results settles the matter. */
    private void propagate(List<Start> from) {
        GivenLink link = search.link();
        if (link == null || matches.isEmpty() || centred.width() > Propagation.MOST_FEATURES) {
            return;
        }
        Propagation propagation = new Propagation(centred);
        for (GivenLink.Match match : matches) {
            Channel channel = link.channel(residuals, match);
            for (int s = 0; s < from.size() && !race.standsOut(); s++) {
                Start start = from.get(s);
                Propagation.Result result = propagation.run(channel, white.project(start.direction()));
                if (result != null) {
                    Start moved = new Start(start.name() + ", propagated", Dense.unit(whitening.along(result.index())));
                    race.runPropagated(race.given(moved, 1, link, match), result.settled());
                }
            }
        }
    }

    private List<Start> costly(int exponent) {
        List<Start> costly = new ArrayList<>();
        for (int degree = 3; degree <= Math.max(4, Math.min(6, exponent)); degree++) {
            boolean unfold = (search.link() == null ? !race.standsOut() : degree == exponent) && affords(degree);
            costly.addAll(starts.highDegree(degree, unfold));
            if (unfold) {
                costly.add(published(degree));
            }
        }
        costly.addAll(race.standsOut() ? scouted(30, 2) : scouted(300, 6));
        return race.standsOut() ? starts.shortlist(costly, 3) : costly;
    }

    /** With few features: the best of some random directions, and each feature alone. */
    private List<Start> scouted(int tries, int count) {
        if (white.width() > SCOUTED_WIDTH || white.width() == 1) {
            return List.of();
        }
        List<Start> scouted = new ArrayList<>(starts.scouted(tries, count));
        for (int k = 0; k < centred.width(); k++) {
            scouted.add(new Start("one feature", Dense.unit(whitening.along(centred.column(k)))));
        }
        return scouted;
    }

    private boolean affords(int degree) {
        double budget = race.standsOut() || !last ? ROUTINE_OPERATIONS : LAST_RESORT_OPERATIONS;
        return degree <= 6
                && ChowPca.cost(white.size(), white.width(), degree) <= budget
                && ChowPca.fits(white.width(), degree);
    }

    private Start published(int degree) {
        Start start = starts.published(degree);
        published.add(race.learned(start));
        return start;
    }

    /** A given link runs first at its natural scale; a spline then covers any other scale. */
    private void enter(List<Start> offered) {
        boolean affordable = race.patience() >= offered.size() || white.size() < MANY_ROWS;
        List<Start> entrants = affordable ? offered : starts.shortlist(offered, Math.max(3, race.patience()));
        GivenLink link = search.link();
        if (link != null && !matches.isEmpty()) {
            List<Candidate> given = new ArrayList<>();
            for (Start start : entrants) {
                for (GivenLink.Match match : matches) {
                    given.add(race.given(start, 1, link, match));
                    if (!link.analysis().isEven()) {
                        given.add(race.given(start, -1, link, match));
                    }
                }
            }
            race.run(given);
        }
        if (!race.isDecided()) {
            race.run(learned(entrants));
        }
    }

    private Found found() {
        List<Candidate> standings = race.standings();
        List<Candidate> finalists = new ArrayList<>();
        List<Summary.Start> fared = new ArrayList<>();
        for (Candidate candidate : standings) {
            double overlap = Math.min(1, Math.abs(Race.cosine(candidate, standings.get(0))));
            fared.add(new Summary.Start(candidate.name(), candidate.loss(), overlap));
            boolean close = candidate.loss() <= 1.3 * standings.get(0).loss();
            if (finalists.size() < FINALISTS && close) {
                finalists.add(restored(candidate));
            }
        }
        Candidate safe = published.stream()
                .min(Comparator.comparingDouble(Candidate::loss))
                .map(this::restored)
                .orElse(null);
        return new Found(finalists, safe, race.standsOut(), fared);
    }

    private Candidate restored(Candidate candidate) {
        IndexTerm term = candidate.fit().term(0);
        IndexTerm restored = new IndexTerm(features, whitening.restore(term.weights()), term.curve());
        return new Candidate(
                candidate.name(), candidate.fit().withTerm(0, restored).withLoss(search.loss()), candidate.loss());
    }
}
