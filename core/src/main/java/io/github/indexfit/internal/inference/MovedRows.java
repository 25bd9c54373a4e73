package io.github.indexfit.internal.inference;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.feature.Features;
import io.github.indexfit.internal.likelihood.Output;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.solve.Layout;
import io.github.indexfit.internal.term.Curve;
import io.github.indexfit.internal.term.ParameterBlock;
import io.github.indexfit.internal.term.RowIndices;
import io.github.indexfit.internal.term.Transform;
import io.github.indexfit.kernels.Kernels;
import java.util.Arrays;

/** A model on some rows whose indices are moved from their own values: its means, and their gradient in its parameters. */
final class MovedRows {
    private final Layout layout;
    private final Output output;
    private final Block block;
    private final Features x;
    private final int count;
    private final RowIndices indices;
    private RowIndices.Column column;
    private int[] features = {};
    private MeanChanges.Setting setting = MeanChanges.Setting.shifting();
    private double[][] z;

    /** The indices at the last setting's values, before any rise or shift. */
    private double[][] base = {};

    private double[] eta = {};

    MovedRows(Layout layout, Output output, Block block) {
        this.layout = layout;
        this.output = output;
        this.block = block;
        x = Features.of(block);
        count = block.rows();
        indices = new RowIndices(layout.model(), x, count);
        column = indices.column();
        z = indices.own();
    }

    /** Chooses the features that the next moves change. */
    void select(int[] chosen) {
        features = chosen;
        base = new double[0][];
        column = indices.column(chosen);
    }

    /** Returns each row's mean. */
    double[] move(MeanChanges.Setting to) {
        if (base.length == 0 || to.values() != setting.values()) {
            base = to.relative() ? column.plus(to.values()[0]) : column.at(to.values());
        }
        setting = to;
        z = to.raised() < 0 ? base.clone() : column.raised(base, to.raised(), to.rise());
        for (int j = 0; j < to.shifts().length; j++) {
            double shift = to.shifts()[j];
            z[j] = shift == 0
                    ? z[j]
                    : Arrays.stream(z[j]).map(index -> index + shift).toArray();
        }
        eta = indices.predictor(z);
        for (int i = 0; i < count; i++) {
            eta[i] += block.offset(i);
        }
        return output.means(eta);
    }

    /** Σ weight · ∂μ/∂θ after the last move, for a model with one index a term. */
    double[] gradient() {
        double[] gradient = new double[layout.size()];
        double[] gains = output.meanSlopes(eta);
        for (int at = 0; at < gains.length; at++) {
            gains[at] *= block.weight(at % count);
            gradient[at / count] += gains[at];
        }
        double[][] sloped = new double[layout.terms()][count];
        for (int j = 0; j < layout.terms(); j++) {
            ParameterBlock free = layout.block(j);
            Curve curve = layout.term(j).curve();
            double[] value = new double[count];
            double[] slope = new double[count];
            curve.evaluate(z[j], count, value, slope);
            double[] factors = layout.term(j).loaded(gains, count);
            for (int k = 0; k < free.loadingCount(); k++) {
                gradient[free.loadingsAt() + k] = Kernels.get().dot(gains, k * count, value, 0, count);
            }
            Arrays.setAll(sloped[j], i -> factors[i] * slope[i]);
            double[] byFeature = byFeature(sloped[j]);
            for (int k = 0; k < free.weightCount(); k++) {
                gradient[free.weightsAt() + k] = byFeature[layout.term(j).support()[k]];
            }
            double[] jacobian = new double[count * free.curveCount()];
            curve.jacobian(z[j], count, value, slope, factors, jacobian, free.curveCount(), 0);
            addRows(jacobian, gradient, free.curveAt());
        }
        for (int t = 0; t < layout.transforms(); t++) {
            Transform transform = layout.transform(t);
            double[] byRead = new double[count];
            for (int j = 0; j < layout.terms(); j++) {
                layout.term(j).addSlope(transform.feature(), sloped[j], count, byRead);
            }
            double[] jacobian = new double[count * transform.size()];
            transform.jacobian(moved(transform.feature()), byRead, jacobian, transform.size(), 0);
            addRows(jacobian, gradient, layout.transformAt(t));
        }
        return gradient;
    }

    /** Σ factor · x for each feature of the moved rows, as the terms read it. */
    private double[] byFeature(double[] factors) {
        double[] sums = new double[block.width()];
        x.addGradient(0, count, new double[][] {factors}, sums, 0);
        double total = Arrays.stream(factors).sum();
        for (int k = 0; k < features.length; k++) {
            sums[features[k]] = total * setting.value(k) + (setting.relative() ? sums[features[k]] : 0);
        }
        for (Transform transform : layout.model().transforms()) {
            sums[transform.feature()] = Dense.dot(factors, transform.values(moved(transform.feature())));
        }
        return sums;
    }

    /** One feature's values after the last move. */
    private double[] moved(int feature) {
        double[] values = x.column(feature, 0, count);
        int k = Arrays.binarySearch(features, feature);
        if (k >= 0) {
            Arrays.setAll(values, i -> setting.value(k) + (setting.relative() ? values[i] : 0));
        }
        return values;
    }

    private void addRows(double[] matrix, double[] sums, int at) {
        int width = matrix.length / count;
        for (int i = 0; i < count && width > 0; i++) {
            Kernels.get().axpy(1, matrix, i * width, sums, at, width);
        }
    }
}
