package io.github.indexfit.internal.single;

import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.model.Summary;
import io.github.indexfit.internal.sample.Sample;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the directions along which one more term would fit a sample, beyond its offsets. It starts on a few rows and
 * with the cheap degrees, and turns to costly degrees and more rows only while no candidate stands out.
 */
public record DirectionSearch(Loss loss, @Nullable GivenLink link, Effort effort, long seed) {
    private static final int FIRST_ROWS = 1500;
    private static final int FIRST_ROWS_PER_FEATURE = 20;
    /** How hard to look. */
    public enum Effort {
        /** For a single index: every start is raced, and the published estimator runs too. */
        FULL,
        /** For one term of several, which will all be solved together: a shortlist of starts runs a short race. */
        TERM,
        /** For a hint that there is more to find: the cheap starts alone, on few rows. */
        GLANCE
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
        long first = Math.max(FIRST_ROWS, FIRST_ROWS_PER_FEATURE * features.length);
        for (long rows = effort == Effort.TERM ? 2 * first : first; ; rows *= 4) {
            Sample some = own.first(rows);
            boolean last = some.size() == own.size() || effort == Effort.GLANCE;
            Found found = new Heat(this, some, features, last).run();
            if (found.standsOut() || last) {
                return found;
            }
        }
    }
}
