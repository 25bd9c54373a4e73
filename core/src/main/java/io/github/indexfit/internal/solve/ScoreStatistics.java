package io.github.indexfit.internal.solve;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.SumPass;
import io.github.indexfit.internal.feature.Features;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Predictor;
import java.util.Arrays;

/**
 * The pass behind Rao's score statistic (Σ score·g′·x)² / Σ W·g′²·x² for every term and feature. It sums the numerators
 * for each index and feature, and then the denominators.
 */
record ScoreStatistics(Predictor model, Loss loss, int width, int indices) implements SumPass {

    /** The statistics, term by term. Those of a term's several indices are added. */
    static double[] of(Rows rows, Predictor model, Loss loss) {
        int width = rows.width();
        int indices =
                model.terms().stream().mapToInt(term -> term.curve().indices()).sum();
        double[] sums = rows.run(new ScoreStatistics(model, loss, width, indices));
        double[] statistics = new double[model.terms().size() * width];
        int at = 0;
        for (int j = 0; j < model.terms().size(); j++) {
            for (int m = 0; m < model.terms().get(j).curve().indices(); m++) {
                for (int k = 0; k < width; k++, at++) {
                    double information = sums[indices * width + at];
                    statistics[j * width + k] += information > 0 ? sums[at] * sums[at] / information : 0;
                }
            }
        }
        return statistics;
    }

    @Override
    public double[] start() {
        return new double[2 * indices * width];
    }

    @Override
    public void add(double[] sums, Block block) {

        double[][] scores = new double[indices][Workspace.ROWS];
        double[][] curvatures = new double[indices][Workspace.ROWS];
        for (int from = 0; from < block.rows(); from += Workspace.ROWS) {
            int count = Math.min(Workspace.ROWS, block.rows() - from);
            Workspace chunk = Workspace.of(model, block, from, count);
            chunk.weigh(loss, block, from, count);
            int index = 0;
            for (int j = 0; j < model.terms().size(); j++) {
                for (int m = 0; m < model.terms().get(j).curve().indices(); m++, index++) {
                    differentiate(chunk, j, m, count, scores[index], curvatures[index]);
                }
            }
            Features x = chunk.features(block);
            x.addGradient(from, count, scores, sums, 0);
            x.addSquares(from, count, curvatures, sums, indices * width);
        }
    }

    /** Overwrites each row's score and curvature with respect to index m of term j. */
    private void differentiate(Workspace chunk, int j, int m, int count, double[] scores, double[] curvatures) {
        IndexTerm term = model.terms().get(j);
        double[] slopes = chunk.slope(j);
        Arrays.fill(scores, 0);
        Arrays.fill(curvatures, 0);
        for (int k = 0; k < model.predictors(); k++) {
            double[] roots = chunk.termRoots(term, k, count);
            double loading = term.loading(k);
            for (int i = 0; i < count; i++) {
                double score = chunk.score[k * count + i];
                double root = roots[i] != 0 ? roots[i] * slopes[m * count + i] : 0;
                scores[i] += score != 0 ? loading * score * slopes[m * count + i] : 0;
                curvatures[i] += root * root;
            }
        }
    }
}
