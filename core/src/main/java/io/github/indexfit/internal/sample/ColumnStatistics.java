package io.github.indexfit.internal.sample;

import io.github.indexfit.Family;
import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Pass;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.likelihood.Likelihoods;
import java.io.Serializable;
import java.util.Arrays;

/**
 * The first pass: each column's mean and spread over the rows of positive weight, and the range of the labels. The
 * column after the features is the label, less its offset when the noise is additive.
 */
public final class ColumnStatistics implements Serializable {
    private static final long serialVersionUID = 1L;

    /** Sums are taken about each column's first value, so that a large common offset costs no digits. */
    private final double[] origins;

    private final double[] sums;
    private final double[] squares;
    private final long[] gaps;
    private long rows;
    private double weight;
    private double leastLabel = Double.POSITIVE_INFINITY;
    private double greatestLabel = Double.NEGATIVE_INFINITY;
    private boolean weighted;
    private boolean offsets;
    private boolean grouped;
    private boolean fractional;

    private ColumnStatistics(int width) {
        origins = new double[width + 1];
        Arrays.fill(origins, Double.NaN);
        sums = new double[width + 1];
        squares = new double[width + 1];
        gaps = new long[width + 1];
    }

    public static ColumnStatistics of(Rows rows, Family family) {
        return rows.run(new Sums(rows.width(), Likelihoods.of(family).additive()));
    }

    public int width() {
        return sums.length - 1;
    }

    /** The rows of positive weight. */
    public long rows() {
        return rows;
    }

    public double meanWeight() {
        return weight / (double) rows;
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
        return fractional;
    }

    public boolean hasGaps() {
        return Arrays.mismatch(gaps, new long[gaps.length]) >= 0;
    }

    public double leastLabel() {
        return leastLabel;
    }

    public double greatestLabel() {
        return greatestLabel;
    }

    /** The mean of the values that are present; 0 if none is. */
    public double mean(int column) {
        return rows == gaps[column] ? 0 : origins[column] + sums[column] / (double) (rows - gaps[column]);
    }

    public double[] featureMeans() {
        double[] means = new double[width()];
        Arrays.setAll(means, this::mean);
        return means;
    }

    /** The standard deviation once gaps are set to the mean; exactly 0 for a column that varies by rounding alone. */
    public double deviation(int column) {
        if (rows == gaps[column]) {
            return 0;
        }
        double mean = sums[column] / (double) (rows - gaps[column]);
        double deviation = Math.sqrt(Math.max(0, squares[column] - mean * sums[column]) / (double) rows);
        return deviation < 2 * Math.ulp(origins[column]) ? 0 : deviation;
    }

    private void add(int column, double value) {
        double change = value - origins[column];
        if (!Double.isNaN(change)) {
            sums[column] += change;
            squares[column] += change * change;
        } else if (Double.isNaN(value)) {
            gaps[column]++;
        } else {
            origins[column] = value;
        }
    }

    private record Sums(int width, boolean additive) implements Pass<ColumnStatistics> {
        @Override
        public ColumnStatistics start() {
            return new ColumnStatistics(width);
        }

        @Override
        public void add(ColumnStatistics survey, Block block) {
            survey.weighted |= block.weights() != null;
            survey.offsets |= block.offsets() != null;
            survey.grouped |= block.groups() != null;
            for (int i = 0; i < block.rows(); i++) {
                if (block.weight(i) > 0) {
                    addRow(survey, block, i);
                }
            }
        }

        private void addRow(ColumnStatistics survey, Block block, int i) {
            double[] x = block.x();
            for (int k = 0; k < width; k++) {
                survey.add(k, x[i * width + k]);
            }
            double y = block.y()[i];
            survey.add(width, additive ? y - block.offset(i) : y);
            survey.fractional |= y != Math.rint(y);
            survey.rows++;
            survey.weight += block.weight(i);
            survey.leastLabel = Math.min(survey.leastLabel, y);
            survey.greatestLabel = Math.max(survey.greatestLabel, y);
        }

        @Override
        public void merge(ColumnStatistics survey, ColumnStatistics later) {
            for (int k = 0; k <= width; k++) {
                double count = (double) (later.rows - later.gaps[k]);
                if (count > 0) {
                    survey.origins[k] = Double.isNaN(survey.origins[k]) ? later.origins[k] : survey.origins[k];
                    double shift = later.origins[k] - survey.origins[k];
                    survey.squares[k] += later.squares[k] + shift * (2 * later.sums[k] + count * shift);
                    survey.sums[k] += later.sums[k] + count * shift;
                }
                survey.gaps[k] += later.gaps[k];
            }
            survey.rows += later.rows;
            survey.weight += later.weight;
            survey.leastLabel = Math.min(survey.leastLabel, later.leastLabel);
            survey.greatestLabel = Math.max(survey.greatestLabel, later.greatestLabel);
            survey.weighted |= later.weighted;
            survey.offsets |= later.offsets;
            survey.grouped |= later.grouped;
            survey.fractional |= later.fractional;
        }
    }
}
