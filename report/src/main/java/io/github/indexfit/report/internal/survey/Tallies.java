package io.github.indexfit.report.internal.survey;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Pass;
import io.github.indexfit.internal.model.TermSummary;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;

/** The result of the second pass: every scatter, and the counts that need the first pass's scales. */
final class Tallies implements Serializable {
    private static final long serialVersionUID = 1L;

    final Scatter[] scatters;
    /** For each plotted term, the rows whose index lies outside the fitted range. */
    final long[] outside;

    final long[] histogram;
    long suspects;

    private Tallies(List<Scatter.Layout> layouts, int plots, int bars) {
        scatters = layouts.stream().map(Scatter::new).toArray(Scatter[]::new);
        outside = new long[plots];
        histogram = new long[bars];
    }

    /** Counts a row as suspect if its residual exceeds {@code limit} in size. */
    record Counting(Variables variables, List<Scatter.Layout> layouts, Window residuals, int bars, double limit)
            implements Pass<Tallies> {
        @Override
        public Tallies start() {
            return new Tallies(layouts, variables.terms().size(), bars);
        }

        @Override
        public void add(Tallies tallies, Block block) {
            double[][] columns = variables.of(variables.model().filled(block));
            for (Scatter scatter : tallies.scatters) {
                scatter.add(columns);
            }
            for (int i = 0; i < block.rows(); i++) {
                if (columns[Variables.WEIGHT][i] > 0) {
                    double residual = columns[Variables.RESIDUAL][i];
                    tallies.suspects += Math.abs(residual) > limit ? 1 : 0;
                    if (residuals.contains(residual)) {
                        tallies.histogram[residuals.cell(residual, bars)]++;
                    }
                }
            }
            for (int plot = 0; plot < tallies.outside.length; plot++) {
                TermSummary term = variables
                        .model()
                        .summary()
                        .terms()
                        .get(variables.terms().get(plot));
                for (int i = 0; i < block.rows(); i++) {
                    if (columns[Variables.WEIGHT][i] > 0 && term.isOutside(columns[Variables.index(plot)][i])) {
                        tallies.outside[plot]++;
                    }
                }
            }
        }

        @Override
        public void merge(Tallies tallies, Tallies later) {
            for (int s = 0; s < tallies.scatters.length; s++) {
                tallies.scatters[s].merge(later.scatters[s]);
            }
            Arrays.setAll(tallies.outside, plot -> tallies.outside[plot] + later.outside[plot]);
            Arrays.setAll(tallies.histogram, bar -> tallies.histogram[bar] + later.histogram[bar]);
            tallies.suspects += later.suspects;
        }
    }
}
