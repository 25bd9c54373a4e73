package io.github.indexfit.internal.single;

import io.github.indexfit.Family;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.model.Ridge;
import io.github.indexfit.internal.model.RidgeSum;
import io.github.indexfit.internal.model.Summary;
import io.github.indexfit.internal.moment.ChowPca;
import io.github.indexfit.internal.optimize.Loss;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.sample.Whitening;
import io.github.indexfit.internal.search.Baselines;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the directions along which one more term would fit a sample, beyond its offsets. It starts on a few rows and
 * with the cheap degrees, and turns to costly degrees and more rows only while no candidate stands out.
 */
public record DirectionSearch(Loss loss, @Nullable GivenLink link, Effort effort, long seed) {
    private static final int FIRST_ROWS = 1500;
    private static final int FIRST_ROWS_PER_FEATURE = 20;
    private static final int FINALISTS = 3;
    /** Scouting among random directions pays only with this many features or fewer. */
    private static final int SCOUTED_WIDTH = 12;

    /**
     * How hard to look.
     *
     * @param routine operations that a tensor PCA may always cost
     * @param lastResort operations that it may cost when nothing stands out
     * @param patience starts that stay in the race when nothing stands out
     */
    public record Effort(double routine, double lastResort, int patience, boolean published) {
        public static final Effort FULL = new Effort(3e8, 1e11, 24, true);
        /** For the first term of several. */
        public static final Effort FIRST_TERM = new Effort(3e8, 2e10, 12, false);
        /** For each further term. */
        public static final Effort TERM = new Effort(0, 2e9, 0, false);
        /** For a hint that there is more to find. */
        public static final Effort GLANCE = new Effort(0, 0, 0, false);
    }

    /**
     * Each fit is an intercept and one term, on the sample's own features.
     *
     * @param published the best of the published estimator's directions, unrefined
     */
    public record Found(
            List<Candidate> finalists, @Nullable Candidate published, boolean standsOut, List<Summary.Start> starts) {
        public static final Found NOTHING = new Found(List.of(), null, false, List.of());
    }

    public Found run(Sample sample, int[] features) {
        // With hardly more rows than features, any direction fits, and only shrinkage can help.
        if (features.length == 0 || sample.size() < 1.2 * features.length + 8) {
            return Found.NOTHING;
        }
        Sample own = sample.columns(features);
        for (long rows = Math.max(FIRST_ROWS, FIRST_ROWS_PER_FEATURE * features.length); ; rows *= 4) {
            Sample some = own.first(rows);
            boolean last = some.size() == own.size() || effort.equals(Effort.GLANCE);
            Found found = new Heat(this, some, features, last).run();
            if (found.standsOut() || last) {
                return found;
            }
        }
    }

    /** The search on one set of rows. */
    private static final class Heat {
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
            boolean gaussian = search.loss.family() == Family.GAUSSIAN;
            RidgeSum level = gaussian ? new RidgeSum(0, List.of()) : Baselines.constant(white, search.loss).model();
            residuals = Baselines.residuals(white, level, search.loss);
            starts = new Starts(white, residuals, search.seed);
            race = new Race(white, search.loss, residuals);
            matches = search.link != null && gaussian ? search.link.matches(residuals) : List.of();
        }

        Found run() {
            if (white.width() == 0) {
                return Found.NOTHING;
            }
            List<Start> cheap = new ArrayList<>(starts.fromRanks());
            GivenLink link = search.link;
            for (GivenLink.Match match : matches) {
                double[][] inverted = java.util.Objects.requireNonNull(link).inverted(residuals, match);
                cheap.addAll(starts.lowDegrees("inverted link", inverted[0], inverted[1]));
            }
            int exponent = link == null ? 0 : link.analysis().exponent();
            for (int degree = 1; degree <= 2; degree++) {
                if (link == null || degree == exponent) {
                    addPublished(degree, cheap);
                }
            }
            enter(cheap);
            if (!race.isDecided() && !search.effort.equals(Effort.GLANCE)) {
                enter(costly(exponent));
            } else if (exponent > 2 && affords(exponent)) {
                addPublished(exponent, new ArrayList<>());
            }
            return found();
        }

        private List<Start> costly(int exponent) {
            List<Start> costly = new ArrayList<>();
            boolean thorough = search.effort.published() || !race.standsOut();
            for (int degree = 3; degree <= Math.max(4, Math.min(6, exponent)) && thorough; degree++) {
                boolean wanted = search.link == null || degree == exponent;
                costly.addAll(starts.highDegree(degree, wanted && affords(degree)));
                if (wanted && affords(degree)) {
                    addPublished(degree, costly);
                }
            }
            if (white.width() <= SCOUTED_WIDTH && white.width() > 1) {
                costly.addAll(starts.scouted(race.standsOut() ? 40 : 300, race.standsOut() ? 2 : 6));
                for (int k = 0; k < centred.width(); k++) {
                    costly.add(new Start("one feature", Dense.unit(whitening.axis(centred, k))));
                }
            }
            return costly;
        }

        private boolean affords(int degree) {
            double budget = race.standsOut() || !last ? search.effort.routine() : search.effort.lastResort();
            return degree <= 6
                    && ChowPca.cost(white.size(), white.width(), degree) <= budget
                    && ChowPca.fits(white.width(), degree);
        }

        private void addPublished(int degree, List<Start> to) {
            if (search.effort.published()) {
                Start start = starts.published(degree);
                published.add(race.learned(start));
                to.add(start);
            }
        }

        /** A given link runs first at its natural scale; a spline then covers any other scale. */
        private void enter(List<Start> entrants) {
            GivenLink link = search.link;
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
                race.run(given, search.effort.patience());
            }
            if (!race.isDecided()) {
                race.run(
                        white.workers().map(entrants.size(), s -> race.learned(entrants.get(s))),
                        search.effort.patience());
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
            Ridge term = candidate.fit().term(0);
            Ridge restored = new Ridge(features, whitening.restore(term.weights()), term.curve());
            return new Candidate(
                    candidate.name(), candidate.fit().withTerm(0, restored).withLoss(search.loss), candidate.loss());
        }
    }
}
