package io.github.indexfit.lab.internal.simulate;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.BlockStore;
import io.github.indexfit.internal.data.MappedStore;
import io.github.indexfit.internal.data.RowHash;
import io.github.indexfit.internal.likelihood.Likelihood;
import io.github.indexfit.internal.likelihood.ResponseSummary;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.term.Predictor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Labels from a family's own distribution, for a simulation whose planted model is taken as the linear predictor.
 *
 * @param truth that model, with a random loading of each term on each predictor if there are several
 * @param trials those of every row; 0 if there are none
 */
public record FamilyLabels(Likelihood likelihood, Predictor truth, double dispersion, int trials, long seed) {
    public static FamilyLabels of(
            Simulation simulation, Likelihood likelihood, double dispersion, int trials, long seed) {
        int count = likelihood.predictors();
        Predictor planted = simulation.truth();
        SplittableRandom random = new SplittableRandom(RowHash.of(seed, count));
        Predictor truth = count == 1
                ? planted
                : new Predictor(
                        new double[count],
                        planted.terms().stream()
                                .map(term -> term.withLoadings(Dense.unit(Dense.gaussian(count, random))))
                                .toList());
        ResponseSummary standard =
                new ResponseSummary(1, Math.max(1, trials), new double[count], Dense.filled(count, 1));
        return new FamilyLabels(likelihood.adapted(standard), truth, dispersion, trials, seed);
    }

    /** The same features, with these labels. */
    public BlockStore on(BlockStore rows) {
        return new MappedStore(rows, this::labelled);
    }

    private Block labelled(Block block) {
        SplittableRandom random = new SplittableRandom(RowHash.of(seed + 1, block.firstRow()));
        int rows = block.rows();
        double[] eta = Dense.transposed(truth.evaluate(block), truth.predictors(), rows);
        List<double[]> drawn = new ArrayList<>();
        for (int i = 0; i < rows; i++) {
            drawn.add(likelihood.draw(
                    Arrays.copyOfRange(eta, i * truth.predictors(), (i + 1) * truth.predictors()), dispersion, random));
        }
        double[][] columns = new double[drawn.get(0).length][];
        Arrays.setAll(columns, k -> drawn.stream().mapToDouble(row -> row[k]).toArray());
        return block.withLabels(columns[0])
                .withOtherLabels(Arrays.copyOfRange(columns, 1, columns.length))
                .withWeights(trials == 0 ? null : Dense.filled(rows, trials));
    }
}
