package io.github.indexfit.internal.search.move;

import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.search.Move;
import io.github.indexfit.internal.search.Pruner;
import io.github.indexfit.internal.search.SearchContext;
import io.github.indexfit.internal.search.Stage;
import io.github.indexfit.internal.search.Threshold;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.FreeParameters;
import io.github.indexfit.internal.solve.Stepwise;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * The last pruning of a network, by empirical Bayes. Within a term, a weight is 0 or else has a z-score of about the
 * size of the others: log-normal, with a spread that all terms share. So a doubtful weight pays more beside strong
 * ones than beside weak ones, and more in a term that uses few features.
 */
public final class WeightPrior implements Move {
    private static final double GRID_STEP = 0.1;

    @Override
    public List<Fit> propose(Fit found, SearchContext context) {
        if (context.stage() != Stage.WHOLE || context.problem().size(found) == 0) {
            return List.of();
        }
        double[][] logScores = Stepwise.worths(context.rows(), found, FreeParameters.ALL);
        for (double[] term : logScores) {
            Arrays.setAll(term, k -> Math.log1p(term[k]) / 2);
        }
        double spread = pooledSpread(logScores);
        int features = context.problem().indexFeatures().length;
        // The loss on the fitted rows understates the noise, which inflates every χ².
        double inflation = context.rows().size() / Math.max(1, context.rows().size() - found.effectiveParameters());
        double[] prices = new double[logScores.length];
        double usual = context.weightPrice();
        Arrays.setAll(prices, j -> logScores[j].length < 2 ? usual : price(logScores[j], spread, features));
        Stepwise.Allowed selectable = context.problem()::selectable;
        Stepwise.Allowed cheaper = (term, feature) -> prices[term] < usual && selectable.test(term, feature);
        Fit grown = Stepwise.regrow(context.rows(), found, Threshold.REGROWN.count(), cheaper);
        SearchContext fixed = context.withFixedTerms();
        Pruner pruner = new Pruner(fixed, j -> inflation * prices[j], selectable);
        return List.of(pruner.prune(fixed.solve(grown), fit -> Threshold.FEW_ENTRANTS.count()));
    }

    /** The robust deviation of the log z-scores about their terms' means; 1 if no term has two. */
    private static double pooledSpread(double[][] logScores) {
        DoubleStream.Builder all = DoubleStream.builder();
        for (double[] term : logScores) {
            for (double gap : term.length > 1 ? Statistics.centred(term) : new double[0]) {
                all.add(Math.abs(gap) * Math.sqrt(term.length / (term.length - 1.0)));
            }
        }
        double[] gaps = all.build().toArray();
        return gaps.length == 0 ? 1 : Math.max(GRID_STEP, Statistics.MEDIAN_TO_DEVIATION * Statistics.median(gaps));
    }

    /** The χ² = z² at which a weight of this term has the odds of being true that keep it. */
    static double price(double[] logScores, double spread, int features) {
        double centre = Statistics.median(logScores);
        double deviation = spread * Math.sqrt(1 + 1.0 / logScores.length);
        double odds = logScores.length / Math.max(1.0, features - logScores.length);
        double z = 1;
        while (odds * likelihoodRatio(z, centre, deviation) < Threshold.ODDS.get()) {
            z += GRID_STEP;
        }
        return z * z;
    }

    /** ∫ p(t) φ(z − t) dt / φ(z), where t takes either sign, and a few weights have any size below the usual one. */
    private static double likelihoodRatio(double z, double centre, double deviation) {
        double stray = Threshold.STRAY_WEIGHTS.get();
        double ratio = 0;
        for (double t = GRID_STEP; t < 2 * z + 2; t += GRID_STEP) {
            double gap = (Math.log(t) - centre) / deviation;
            double logNormal = Math.exp(-gap * gap / 2) / (t * deviation * Math.sqrt(2 * Math.PI));
            double density = (1 - stray) * logNormal + stray * Math.exp(-centre);
            ratio += GRID_STEP * density * (Math.exp(t * (z - t / 2)) + Math.exp(-t * (z + t / 2))) / 2;
        }
        return ratio;
    }
}
