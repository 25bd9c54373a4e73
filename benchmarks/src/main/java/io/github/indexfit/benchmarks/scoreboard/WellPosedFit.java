package io.github.indexfit.benchmarks.scoreboard;

import io.github.indexfit.Family;
import io.github.indexfit.IndexModel;
import io.github.indexfit.Link;
import io.github.indexfit.MultiIndex;
import io.github.indexfit.Samples;
import io.github.indexfit.SingleIndex;
import io.github.indexfit.SparseNetwork;
import java.util.List;
import java.util.Locale;

/**
 * One well-posed fit: a table with one strong index and independent rows or declared groups, and an estimator that can
 * represent it. Each factor is drawn on its own, so that every level meets the others' levels.
 *
 * @param noise "even", or what it grows with; for counts that is overdispersion, and a yes/no outcome has none
 * @param extra a column with a role, or the order of the rows
 */
record WellPosedFit(
        String model,
        String option,
        Family family,
        int rows,
        String features,
        String link,
        String noise,
        String extra) {

    static WellPosedFit draw(Draws draws) {
        Family family = pick(draws, Family.GAUSSIAN, Family.GAUSSIAN, Family.BINOMIAL, Family.POISSON);
        String model = pick(draws, "single", "single", "multi", "network");
        String option = pick(draws, "defaults", "defaults", "defaults", "--sparse", "--robust", "--link z");
        boolean refused = (option.equals("--robust") && family != Family.GAUSSIAN)
                || (option.equals("--link z") && !model.equals("single"));
        String chosen = refused ? "defaults" : option;
        // A yes/no outcome tells too little for a small table to be well posed.
        int rows = family == Family.BINOMIAL ? pick(draws, 400, 1500) : pick(draws, 150, 150, 400, 400, 1500);
        return new WellPosedFit(
                model,
                chosen,
                family,
                draws.chance(0.04) ? 12_000 : rows,
                pick(draws, "normal", "correlated", "skewed", "categories"),
                chosen.equals("--link z") ? "line" : pick(draws, "line", "tanh", "convex", "even"),
                family == Family.BINOMIAL ? "even" : pick(draws, "even", "with the mean", "with a feature"),
                pick(draws, "none", "offset", "weights", "groups", "sorted by y", "sorted by x"));
    }

    @SafeVarargs
    private static <T> T pick(Draws draws, T... levels) {
        return levels[(int) draws.uniform(0, levels.length)];
    }

    /** Each factor with its level. */
    List<String> levels() {
        return List.of(
                "model " + model,
                "option " + option,
                "family " + family.name().toLowerCase(Locale.ROOT),
                "rows " + rows,
                "features " + features,
                "link " + link,
                "noise " + noise,
                "extra " + extra);
    }

    IndexModel fit(Samples samples) {
        boolean sparse = option.equals("--sparse");
        boolean robust = option.equals("--robust");
        return switch (model) {
            case "single" ->
                SingleIndex.defaults()
                        .withLink(option.equals("--link z") ? Link.of("z") : Link.learned())
                        .withFamily(family)
                        .withSparse(sparse)
                        .withRobust(robust)
                        .withThreads(1)
                        .fit(samples);
            case "multi" ->
                MultiIndex.defaults()
                        .withFamily(family)
                        .withSparse(sparse)
                        .withRobust(robust)
                        .withThreads(1)
                        .fit(samples);
            default ->
                SparseNetwork.defaults()
                        .withFamily(family)
                        .withSparse(sparse)
                        .withRobust(robust)
                        .withThreads(1)
                        .fit(samples);
        };
    }
}
