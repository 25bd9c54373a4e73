package io.github.indexfit.internal.network;

import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.FreeParameters;
import io.github.indexfit.internal.solve.GaussNewton;
import io.github.indexfit.internal.solve.Stepwise;

/**
 * How well the data bears out a pruned network's mask.
 *
 * @param marginal the weights that were kept by a narrow margin
 * @param clear whether the mask leaves most weights out, keeps hardly any narrowly, and hides no sum of small effects
 */
record Sparsity(int marginal, boolean clear) {
    /** A weight that is worth less than this many prices was kept narrowly. */
    private static final double NARROW = 2.5;

    /** The standard deviations by which the pruned weights' score statistics may exceed their mean under noise. */
    private static final double EXCESS = 5;

    /** The mean χ² of a neuron's weights at which they pay the usual price. */
    private static final double USUAL_WORTH = 160;

    /** How far a neuron's price may fall below the usual one, or rise above it and the surcharge. */
    private static final double LEEWAY = 5;

    private static final int REGROWN = 8;

    static Sparsity of(Trainer trainer, Fit fit) {
        int marginal = 0;
        for (double[] term : Stepwise.worths(trainer.sample(), fit, FreeParameters.ALL)) {
            for (double worth : term) {
                marginal += worth < NARROW * trainer.price() ? 1 : 0;
            }
        }
        double sum = 0;
        int pruned = 0;
        for (double promise : Stepwise.promises(trainer.sample(), fit, trainer::selectable)) {
            sum += promise;
            pruned += promise > 0 ? 1 : 0;
        }
        double dispersion = fit.loss().dispersion(fit.total(), trainer.sample().size() - fit.effectiveParameters());
        boolean quiet = sum / dispersion <= pruned + EXCESS * Math.sqrt(2.0 * pruned);
        boolean sparse = pruned > fit.weightCount() && Network.neurons(fit) > 0;
        return new Sparsity(marginal, quiet && sparse && 12 * marginal <= fit.weightCount());
    }

    /** Whether a quarter or more of the neurons' weights in a solved dense network would not pay their price. */
    static boolean isPrunable(Trainer trainer, Fit dense) {
        double[][] worths = Stepwise.worths(trainer.sample(), dense, FreeParameters.ALL);
        int weak = 0;
        for (int j = Network.LINE + 1; j < worths.length; j++) {
            for (double worth : worths[j]) {
                weak += worth < trainer.price() ? 1 : 0;
            }
        }
        return 4 * weak >= Network.neuronWeights(dense);
    }

    /** What the price rises by when every term's features count as candidates. */
    static double surcharge(Fit fit) {
        return 2 * Math.log(fit.terms().size());
    }

    /**
     * The last word on the mask. A weight is judged against the others of its neuron, as under a prior that keeps true
     * weights away from 0: beside strong ones a doubtful weight pays more, and beside weak ones less.
     */
    static Fit settled(Trainer trainer, Fit found) {
        Fit fit = trainer.train(found, 20);
        if (!Double.isFinite(fit.total())) {
            return fit;
        }
        double[][] worths = Stepwise.worths(trainer.sample(), fit, FreeParameters.ALL);
        // The loss on the fitted rows understates the noise, which inflates every χ² by this factor.
        double inflation = 1
                / Math.max(0.5, 1 - fit.effectiveParameters() / trainer.sample().size());
        double[] prices = new double[worths.length];
        for (int j = 0; j < prices.length; j++) {
            double extra = j == Network.LINE || worths[j].length < 3
                    ? surcharge(fit) / 2
                    : 2.5 * Math.log(Statistics.mean(worths[j]) / USUAL_WORTH);
            prices[j] = inflation * (trainer.price() + Math.max(-LEEWAY, Math.min(surcharge(fit) + LEEWAY, extra)));
        }
        GaussNewton solver = Trainer.SOLVER.until(8, 0.1);
        fit = solver.solve(
                trainer.sample(),
                Stepwise.regrow(
                        trainer.sample(),
                        fit,
                        REGROWN,
                        (term, feature) ->
                                prices[term] < inflation * trainer.price() && trainer.selectable(term, feature)));
        while (true) {
            Fit cut =
                    Stepwise.prune(trainer.sample(), fit, FreeParameters.ALL, prices, REGROWN / 2, trainer::selectable);
            if (cut.weightCount() == fit.weightCount()) {
                return trainer.train(fit, 2);
            }
            fit = solver.solve(trainer.sample(), cut);
        }
    }
}
