package io.github.indexfit.report.internal.aggregate;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Pass;
import io.github.indexfit.internal.model.TermSummary;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;

/** The result of the second pass: every scatter, and the counts that need the first pass's scales. */
final class PlotCounts implements Serializable {
    private static final long serialVersionUID = 1L;

    final Scatter[] scatters;
    /** For each plotted term, the rows whose index lies outside the fitted range. */
    final long[] outside;

    final long[] histogram;
    long suspects;

    private PlotCounts(List<Scatter.Layout> layouts, int plots, int bars) {
        scatters = layouts.stream().map(Scatter::new).toArray(Scatter[]::new);
        outside = new long[plots];
        histogram = new long[bars];
    }

    /** Counts a row as suspect if its residual exceeds {@code limit} in size. */
    record Counting(RowVariables variables, List<Scatter.Layout> layouts, PlotRange residuals, int bars, double limit)
            implements Pass<PlotCounts> {
        @Override
        public PlotCounts start() {
            return new PlotCounts(layouts, variables.terms().size(), bars);
        }

        @Override
        public void add(PlotCounts plotCounts, Block block) {
            double[][] columns = variables.of(variables.model().filled(block));
            for (Scatter scatter : plotCounts.scatters) {
                scatter.add(columns);
            }
            for (int i = 0; i < block.rows(); i++) {
                if (columns[RowVariables.WEIGHT][i] > 0) {
                    double residual = columns[RowVariables.RESIDUAL][i];
                    plotCounts.suspects += Math.abs(residual) > limit ? (long) block.count(i) : 0;
                    if (residuals.contains(residual)) {
                        plotCounts.histogram[residuals.cell(residual, bars)] += (long) block.count(i);
                    }
                }
            }
            for (int plot = 0; plot < plotCounts.outside.length; plot++) {
                TermSummary term = variables
                        .model()
                        .summary()
                        .terms()
                        .get(variables.terms().get(plot));
                for (int i = 0; i < block.rows(); i++) {
                    if (columns[RowVariables.WEIGHT][i] > 0 && term.isOutside(columns[RowVariables.index(plot)][i])) {
                        plotCounts.outside[plot] += (long) block.count(i);
                    }
                }
            }
        }

        @Override
        public void merge(PlotCounts plotCounts, PlotCounts later) {
            for (int s = 0; s < plotCounts.scatters.length; s++) {
                plotCounts.scatters[s].merge(later.scatters[s]);
            }
            Arrays.setAll(plotCounts.outside, plot -> plotCounts.outside[plot] + later.outside[plot]);
            Arrays.setAll(plotCounts.histogram, bar -> plotCounts.histogram[bar] + later.histogram[bar]);
            plotCounts.suspects += later.suspects;
        }
    }
}
