package io.github.indexfit.report.internal.survey;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Pass;
import io.github.indexfit.internal.data.RowHash;
import io.github.indexfit.internal.data.Rows;
import java.io.Serializable;

/** The result of the first pass: spreads, a sample of rows from which to choose bins, and the worst rows. */
final class Outline implements Serializable {
    /** Up to this many rows are drawn one by one. */
    static final int SAMPLED = 2000;

    private static final int LISTED = 12;
    private static final long serialVersionUID = 1L;

    final Spreads features;
    final Spreads variables;
    final Shortlist sample = new Shortlist(SAMPLED);
    final Shortlist worst = new Shortlist(LISTED);
    long scored;
    long unscored;

    private Outline(int width, int variableCount) {
        features = new Spreads(width);
        variables = new Spreads(variableCount);
    }

    static Outline of(Variables variables, Rows rows) {
        return rows.run(new Outlining(variables, rows.width()));
    }

    private record Outlining(Variables variables, int width) implements Pass<Outline> {
        @Override
        public Outline start() {
            return new Outline(width, variables.count());
        }

        @Override
        public void add(Outline outline, Block unfilled) {
            Block block = variables.model().filled(unfilled);
            double[][] columns = variables.of(block);
            for (int i = 0; i < block.rows(); i++) {
                double weight = columns[Variables.WEIGHT][i];
                if (weight == 0) {
                    outline.unscored += block.weight(i) > 0 ? 1 : 0;
                    continue;
                }
                outline.scored++;
                for (int k = 0; k < width; k++) {
                    outline.features.add(k, block.x()[i * width + k], weight);
                }
                for (int v = 0; v < columns.length; v++) {
                    outline.variables.add(v, columns[v][i], weight);
                }
                outline.sample.offer(RowHash.uniform(0, block.line(i)), block.line(i), columns, i);
                outline.worst.offer(-Math.abs(columns[Variables.RESIDUAL][i]), block.line(i), columns, i);
            }
        }

        @Override
        public void merge(Outline outline, Outline later) {
            outline.features.merge(later.features);
            outline.variables.merge(later.variables);
            outline.sample.merge(later.sample);
            outline.worst.merge(later.worst);
            outline.scored += later.scored;
            outline.unscored += later.unscored;
        }
    }
}
