package io.github.indexfit.internal.inference;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.feature.Features;
import io.github.indexfit.internal.likelihood.InverseLink;
import io.github.indexfit.internal.solve.Layout;
import io.github.indexfit.internal.term.ParameterBlock;
import io.github.indexfit.kernels.Kernels;
import java.util.Arrays;

/** A model on some rows whose indices are moved from their own values: its means, and their gradient in its parameters. */
final class MovedRows {
    private final Layout layout;
    private final InverseLink link;
    private final Block block;
    private final Features x;
    private final int count;
    private final double[][] z;
    private final double[][] value;
    private final double[][] slope;
    private final double[] mean;

    MovedRows(Layout layout, InverseLink link, Block block) {
        this.layout = layout;
        this.link = link;
        this.block = block;
        x = Features.of(block);
        count = block.rows();
        z = new double[layout.terms()][count];
        value = new double[layout.terms()][count];
        slope = new double[layout.terms()][count];
        mean = new double[count];
    }

    /** Each term's own index on each row. */
    double[][] indices() {
        double[][] indices = new double[layout.terms()][count];
        for (int j = 0; j < indices.length; j++) {
            layout.term(j).project(x, 0, count, indices[j]);
        }
        return indices;
    }

    /** Those indices without the part of some features. */
    double[][] without(double[][] indices, int[] features) {
        double[][] rest = new double[layout.terms()][count];
        for (int j = 0; j < rest.length; j++) {
            layout.term(j).withSupport(features).project(x, 0, count, rest[j]);
            for (int i = 0; i < count; i++) {
                rest[j][i] = indices[j][i] - rest[j][i];
            }
        }
        return rest;
    }

    /** Sets term j's index to {@code indices[j] + shifts[j]}, and returns each row's mean until the next call. */
    double[] move(double[][] indices, double[] shifts) {
        double intercept = layout.model().intercept();
        for (int i = 0; i < count; i++) {
            mean[i] = intercept + block.offset(i);
        }
        for (int j = 0; j < z.length; j++) {
            for (int i = 0; i < count; i++) {
                z[j][i] = indices[j][i] + shifts[j];
            }
            layout.term(j).curve().evaluate(z[j], count, value[j], slope[j]);
            Kernels.get().axpy(1, value[j], 0, mean, 0, count);
        }
        for (int i = 0; i < count; i++) {
            mean[i] = link.mean(mean[i]);
        }
        return mean;
    }

    /** Σ weight · h′(η) ∂η/∂θ after the last move, on rows where the {@code features} hold these values instead of their own. */
    double[] gradient(int[] features, double[] values) {
        double[] gradient = new double[layout.size()];
        double[] factors = new double[count];
        for (int i = 0; i < count; i++) {
            factors[i] = block.weight(i) * link.slope(mean[i]);
            gradient[0] += factors[i];
        }
        double[] sloped = new double[count];
        for (int j = 0; j < z.length; j++) {
            ParameterBlock free = layout.block(j);
            double total = 0;
            for (int i = 0; i < count; i++) {
                sloped[i] = factors[i] * slope[j][i];
                total += sloped[i];
            }
            double[] byFeature = new double[block.width()];
            x.addGradient(0, count, new double[][] {sloped}, byFeature, 0);
            for (int k = 0; k < features.length; k++) {
                byFeature[features[k]] = total * values[k];
            }
            for (int k = 0; k < free.weightCount(); k++) {
                gradient[free.weightsAt() + k] = byFeature[layout.term(j).support()[k]];
            }
            if (free.curveCount() > 0) {
                double[] jacobian = new double[count * free.curveCount()];
                double[] sums = new double[free.curveCount()];
                double[] ones = new double[count];
                Arrays.fill(ones, 1);
                layout.term(j).curve().jacobian(z[j], count, value[j], slope[j], ones, jacobian, sums.length, 0);
                Kernels.get().accumulate(jacobian, 0, count, sums.length, factors, sums);
                System.arraycopy(sums, 0, gradient, free.curveAt(), sums.length);
            }
        }
        return gradient;
    }
}
