package io.github.indexfit.internal.sample;

import io.github.indexfit.Family;
import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Pass;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.feature.FeatureMoments;
import io.github.indexfit.internal.likelihood.Likelihoods;
import io.github.indexfit.internal.likelihood.ResponseSummary;
import io.github.indexfit.internal.linalg.RunningMoments;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The first pass: each column's mean and spread over the rows of positive weight, and the range of the labels. The columns after the features are the labels, less their offset where that adds to it. A counted row enters as
 * often as its count says.
 */
public final class ColumnStatistics implements Serializable {
    private static final long serialVersionUID = 1L;

    private final int width;
    private final FeatureMoments features;

    /** One for each response. */
    private final List<Response> responses = new ArrayList<>();

    /** The features' moments, once the pass has ended. */
    private RunningMoments moments;

    private final Repeats repeats;
    private double rows;
    private long storedRows;
    private long storedValues;
    private double weight;

    private boolean weighted;
    private boolean counted;
    private boolean offsets;
    private boolean grouped;

    /** One response's moments and range. */
    public static final class Response implements Serializable {
        private static final long serialVersionUID = 1L;

        private final RunningMoments moments = new RunningMoments(1);
        private double least = Double.POSITIVE_INFINITY;
        private double greatest = Double.NEGATIVE_INFINITY;
        private boolean fractional;

        private void add(double y, double offset, double count) {
            moments.add(0, y - offset, count);
            fractional |= y != Math.rint(y);
            least = Math.min(least, y);
            greatest = Math.max(greatest, y);
        }

        private void merge(Response later) {
            moments.merge(later.moments);
            fractional |= later.fractional;
            least = Math.min(least, later.least);
            greatest = Math.max(greatest, later.greatest);
        }

        public double least() {
            return least;
        }

        public double greatest() {
            return greatest;
        }

        /** Whether some label is not a whole number. */
        public boolean fractional() {
            return fractional;
        }
    }

    /** Response k, counted from 0. */
    public Response response(int k) {
        while (responses.size() <= k) {
            responses.add(new Response());
        }
        return responses.get(k);
    }

    private ColumnStatistics(int width, Repeats repeats) {
        this.width = width;
        features = new FeatureMoments(width);
        moments = features.finish();
        this.repeats = repeats;
    }

    /** The same statistics, of rows that have since been put into groups. */
    public ColumnStatistics withGroups() {
        ColumnStatistics copy = new ColumnStatistics(width, new Repeats(new Repeats.Bounds()));
        copy.merge(this);
        copy.grouped = true;
        return copy;
    }

    private void merge(ColumnStatistics later) {
        features.merge(later.features);
        for (int k = 0; k < later.responses.size(); k++) {
            response(k).merge(later.response(k));
        }
        storedValues += later.storedValues;
        repeats.merge(later.repeats);
        rows += later.rows;
        storedRows += later.storedRows;
        weight += later.weight;

        weighted |= later.weighted;
        counted |= later.counted;
        offsets |= later.offsets;
        grouped |= later.grouped;
    }

    public static ColumnStatistics of(Rows rows, Family family) {
        ColumnStatistics survey = rows.run(
                new Sums(rows.width(), Likelihoods.of(family).inverseLink().offsetAdds(), new Repeats.Bounds()));
        survey.moments = survey.features.finish();
        return survey;
    }

    /** The values that a row stores, on average: its width, unless it is sparse. */
    public double valuesPerRow() {
        return storedRows == 0 ? width : (double) storedValues / storedRows;
    }

    public int width() {
        return width;
    }

    /** The rows of positive weight, each as often as its count says. */
    public long rows() {
        return (long) rows;
    }

    /** The same, each once. */
    public long storedRows() {
        return storedRows;
    }

    public boolean counted() {
        return counted;
    }

    /** Whether rows repeat each other, by their counts or otherwise, more than chance can explain. */
    public boolean hasCopies() {
        return repeats.showInLabels() || repeats.showInFeatures();
    }

    Repeats repeats() {
        return repeats;
    }

    public double meanWeight() {
        return weight / rows;
    }

    public ResponseSummary responses() {
        int[] columns = IntStream.range(width, width + responses.size()).toArray();
        return new ResponseSummary(
                rows(),
                meanWeight(),
                Arrays.stream(columns).mapToDouble(this::mean).toArray(),
                Arrays.stream(columns).mapToDouble(this::deviation).toArray());
    }

    public boolean weighted() {
        return weighted;
    }

    public boolean hasOffsets() {
        return offsets;
    }

    public boolean grouped() {
        return grouped;
    }

    /** Whether some label is not a whole number. */
    public boolean hasFractionalLabels() {
        return response(0).fractional;
    }

    public boolean hasGaps() {
        return IntStream.range(0, width).anyMatch(k -> moments.weight(k) < rows);
    }

    public double leastLabel() {
        return response(0).least;
    }

    public double greatestLabel() {
        return response(0).greatest;
    }

    /** The mean of the values that are present; 0 if none is. */
    public double mean(int column) {
        RunningMoments own = column < width ? moments : response(column - width).moments;
        int k = column < width ? column : 0;
        return own.weight(k) > 0 ? own.mean(k) : 0;
    }

    /** A feature's least value; 0 if it has none. */
    public double lowest(int feature) {
        return moments.weight(feature) > 0 ? moments.low(feature) : 0;
    }

    public double highest(int feature) {
        return moments.weight(feature) > 0 ? moments.high(feature) : 0;
    }

    public double[] featureMeans() {
        double[] means = new double[width()];
        Arrays.setAll(means, this::mean);
        return means;
    }

    /** The standard deviation once gaps are set to the mean; exactly 0 for a column that varies by rounding alone. */
    public double deviation(int column) {
        RunningMoments own = column < width ? moments : response(column - width).moments;
        int k = column < width ? column : 0;
        double present = own.weight(k);
        double deviation = present > 0 ? own.deviation(k) * Math.sqrt(present / rows) : 0;
        return deviation < 2 * Math.ulp(mean(column)) ? 0 : deviation;
    }

    private record Sums(int width, boolean additive, Repeats.Bounds bounds) implements Pass<ColumnStatistics> {
        @Override
        public ColumnStatistics start() {
            return new ColumnStatistics(width, new Repeats(bounds));
        }

        @Override
        public void add(ColumnStatistics survey, Block block) {
            survey.weighted |= block.weights() != null && block.counts() == null;
            survey.counted |= block.counts() != null;
            survey.offsets |= block.offsets() != null;
            survey.grouped |= block.groups() != null;
            double[] counts = new double[block.rows()];
            Arrays.setAll(counts, i -> block.weight(i) > 0 ? block.count(i) : 0);
            survey.features.add(block, counts);
            for (int i = 0; i < block.rows(); i++) {
                if (block.weight(i) > 0) {
                    addRow(survey, block, i);
                }
            }
        }

        private void addRow(ColumnStatistics survey, Block block, int i) {

            double count = block.count(i);

            survey.storedValues += block.start(i + 1) - block.start(i);

            for (int k = 0; k <= block.otherLabels().length; k++) {
                survey.response(k).add(block.labels(k)[i], additive ? block.offset(i) : 0, count);
            }
            survey.repeats.add(block, i);
            survey.weighted |= block.weight(i) != count;

            survey.rows += count;
            survey.storedRows++;
            survey.weight += block.weight(i);
        }

        @Override
        public void merge(ColumnStatistics survey, ColumnStatistics later) {
            survey.merge(later);
        }
    }
}
