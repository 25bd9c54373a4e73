package io.github.indexfit.internal.diagnostic;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.FreeParameters;
import io.github.indexfit.internal.solve.GaussNewton;
import io.github.indexfit.internal.term.Curve;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Predictor;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * An end of a link that leaves the course of the rows before it because of one row, and returns to it when the curve is
 * solved again without that row.
 *
 * @param upper whether it is the end where the index is greatest
 * @param label that row's response
 */
public record BentEnd(boolean upper, double label) {
    private static final int LEAST_ROWS = 30;

    /** The outermost rows, each of which is tried as the cause. */
    private static final int SUSPECTS = 3;

    /** The course of a link is its chord over this share of the rows, just inside the suspects. */
    private static final double COURSE = 0.04;

    private static final int LEAST_COURSE_ROWS = 8;

    /** An end is off its course if it departs from the chord by this share of the predictions' range. */
    private static final double OFF_COURSE = 0.05;

    /** A row bends an end if it moves the prediction there by this share of that range. */
    private static final double LARGE = 0.3;

    /** The row must lie this many of its neighbours' deviations from the curve that is solved without it. */
    private static final double STRAY = 4;

    /** Noise may grow by this factor from the neighbours to the row. */
    private static final double MOST_GROWTH = 3;

    /** The first such end of the fit's curves. A curve is solved again only if its end does leave its course. */
    public static Optional<BentEnd> find(Sample sample, Fit fit, boolean monotone) {
        GaussNewton solver = GaussNewton.over(FreeParameters.CURVES).withMonotone(monotone);
        for (int j = 0; j < fit.terms().size() && sample.size() >= LEAST_ROWS; j++) {
            if (fit.term(j).curve().isLinear() || fit.term(j).curve().indices() > 1) {
                continue;
            }
            double[] index = sample.index(fit.term(j));
            double[] eta = sample.predictor(fit.model());
            for (boolean upper : new boolean[] {true, false}) {
                int row = new End(sample, fit, j, index, eta, upper).bendingRow(solver);
                if (row >= 0) {
                    return Optional.of(new BentEnd(upper, sample.labels()[row]));
                }
            }
        }
        return Optional.empty();
    }

    private static final class End {
        private final Sample sample;
        private final Fit fit;
        private final int term;
        /** The suspects, outermost first. */
        private final int[] suspects;
        /** The index at the end, and at the outer and inner ends of the chord. */
        private final double[] points;
        /** The rest of the outermost row's η. */
        private final double rest;

        private final double[] eta;
        /** The index, signed to grow toward this end, and its value at the chord's inner end. */
        private final double[] outward;

        private final double innermost;

        End(Sample sample, Fit fit, int term, double[] index, double[] eta, boolean upper) {
            this.sample = sample;
            this.fit = fit;
            this.term = term;
            this.eta = eta;
            outward = Dense.scaled(index, upper ? 1 : -1);
            suspects = Dense.largest(outward, SUSPECTS);
            double[] sorted = Statistics.sorted(outward);
            int outer = sorted.length - 1 - SUSPECTS;
            int inner = outer - (int) Math.max(LEAST_COURSE_ROWS, COURSE * sorted.length);
            innermost = sorted[inner];
            points = Dense.scaled(new double[] {outward[suspects[0]], sorted[outer], innermost}, upper ? 1 : -1);
            rest = eta[suspects[0]] - fit.term(term).curve().value(points[0]);
        }

        /** The position of the row that bends this end, or −1. */
        int bendingRow(GaussNewton solver) {
            IndexTerm own = fit.term(term);
            Fit alone = Fit.start(new Predictor(0, List.of(own)), fit.priors().get(term), fit.loss());
            double range = range();
            if (!(departure(alone) > OFF_COURSE * range)) {
                return -1;
            }
            Sample rows = sample.beyond(fit.without(term).model());
            Fit with = solver.solve(rows, alone);
            for (int row : suspects) {
                Fit without = solver.solve(Subsets.of(rows, i -> i != row), with);
                if (Math.abs(atEnd(with) - atEnd(without)) > LARGE * range
                        && departure(without) < departure(with)
                        && strays(row, rows.predictor(without.model()))) {
                    return row;
                }
            }
            return -1;
        }

        /** Whether a row's deviance residual at these η is far above its neighbours', carried out to its own index. */
        private boolean strays(int row, double[] predictor) {
            double[] sizes = sample.labels();
            Arrays.setAll(sizes, i -> Math.sqrt(fit.loss().likelihood().loss(sizes[i], predictor[i])));
            double[] near = beyond(innermost, row, sizes);
            double usual = Dense.length(near) / Math.sqrt(near.length);
            // The noise's rate of growth is the slope of log |r| over this half of the rows.
            double middle = Math.min(innermost, Statistics.median(outward));
            double[] index = beyond(middle, row, outward);
            double[] logs = Arrays.stream(beyond(middle, row, sizes))
                    .map(size -> Math.log(size + 0.01 * usual))
                    .toArray();
            double rate = Statistics.covariance(index, logs) / Statistics.covariance(index, index);
            double growth =
                    rate > 0 ? Math.exp(rate * (outward[row] - Statistics.mean(beyond(innermost, row, outward)))) : 1;
            return sizes[row] > STRAY * usual * Math.min(MOST_GROWTH, growth);
        }

        /** The values of the rows from this outward index on, but for one row. */
        private double[] beyond(double from, int leftOut, double[] values) {
            return IntStream.range(0, values.length)
                    .filter(i -> i != leftOut && outward[i] >= from)
                    .mapToDouble(i -> values[i])
                    .toArray();
        }

        /** The outermost row's prediction, from a model of this term alone. */
        private double atEnd(Fit alone) {
            return mean(rest + alone.model().intercept() + alone.last().curve().value(points[0]));
        }

        /** How far that lies from the prediction that the chord would give. */
        private double departure(Fit alone) {
            return Math.abs(atEnd(alone)
                    - mean(rest + alone.model().intercept() + chord(alone.last().curve())));
        }

        /** The chord, extended to the end. */
        private double chord(Curve curve) {
            double[] values = curve.values(points);
            double slope = points[1] == points[2] ? 0 : (values[1] - values[2]) / (points[1] - points[2]);
            return values[1] + slope * (points[0] - points[1]);
        }

        /** Of the predictions, with the chord's in place of the suspects'. */
        private double range() {
            double[] others = eta.clone();
            double onCourse = rest + chord(fit.term(term).curve());
            Arrays.stream(suspects).forEach(row -> others[row] = onCourse);
            var extremes = Arrays.stream(others).summaryStatistics();
            return mean(extremes.getMax()) - mean(extremes.getMin());
        }

        private double mean(double predictor) {
            return fit.loss().likelihood().mean(predictor);
        }
    }
}
