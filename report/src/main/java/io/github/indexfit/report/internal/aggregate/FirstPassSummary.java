package io.github.indexfit.report.internal.aggregate;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Pass;
import io.github.indexfit.internal.data.RowHash;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.feature.FeatureMoments;
import io.github.indexfit.internal.linalg.RunningMoments;
import java.io.Serializable;

/** The result of the first pass: spreads, a sample of rows from which to choose bins, and the worst rows. */
final class FirstPassSummary implements Serializable {
    /** Up to this many rows are drawn one by one. */
    static final int SAMPLED = 2000;

    private static final int LISTED = 12;
    private static final long serialVersionUID = 1L;

    final FeatureMoments features;
    final RunningMoments variables;
    final SmallestKeys sample = new SmallestKeys(SAMPLED);
    final SmallestKeys worst = new SmallestKeys(LISTED);
    long scored;
    long unscored;

    private FirstPassSummary(int width, int variableCount) {
        features = new FeatureMoments(width);
        variables = new RunningMoments(variableCount);
    }

    static FirstPassSummary of(RowVariables variables, Rows rows) {
        return rows.run(
                new Summarising(variables, variables.model().inputNames().size()));
    }

    private record Summarising(RowVariables variables, int width) implements Pass<FirstPassSummary> {
        @Override
        public FirstPassSummary start() {
            return new FirstPassSummary(width, variables.count());
        }

        @Override
        public void add(FirstPassSummary firstPass, Block unfilled) {
            Block block = variables.model().filled(unfilled);
            double[][] columns = variables.of(block);
            firstPass.features.add(block, columns[RowVariables.WEIGHT]);
            for (int i = 0; i < block.rows(); i++) {
                double weight = columns[RowVariables.WEIGHT][i];
                long count = (long) block.count(i);
                if (weight == 0) {
                    firstPass.unscored += block.weight(i) > 0 ? count : 0;
                    continue;
                }
                firstPass.scored += count;

                for (int v = 0; v < columns.length; v++) {
                    firstPass.variables.add(v, columns[v][i], weight);
                }
                firstPass.sample.offer(RowHash.uniform(0, block.line(i)), block.line(i), columns, i);
                firstPass.worst.offer(-Math.abs(columns[RowVariables.RESIDUAL][i]), block.line(i), columns, i);
            }
        }

        @Override
        public void merge(FirstPassSummary firstPass, FirstPassSummary later) {
            firstPass.features.merge(later.features);
            firstPass.variables.merge(later.variables);
            firstPass.sample.merge(later.sample);
            firstPass.worst.merge(later.worst);
            firstPass.scored += later.scored;
            firstPass.unscored += later.unscored;
        }
    }
}
