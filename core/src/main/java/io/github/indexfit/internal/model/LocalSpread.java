package io.github.indexfit.internal.model;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.feature.Features;
import io.github.indexfit.internal.feature.Projector;
import java.io.Serializable;
import java.util.List;

/**
 * How the size of the noise varies beyond the family's variance function: its logarithm is a curve of η, plus a curve
 * of each driver.
 */
public record LocalSpread(Polyline byPredictor, List<Driver> drivers) implements Serializable {

    /**
     * A column, a level or an index that the noise depends on: the weighted sum of some features.
     *
     * @param support increasing
     * @param curve of mean 0 over the fitted rows, so that a row with a gap can do without it
     */
    public record Driver(int[] support, double[] weights, Polyline curve) implements Serializable {}

    /** The logarithm for each row. */
    double[] logs(Block filled, double[] eta) {
        double[] logs = new double[eta.length];
        for (int i = 0; i < logs.length; i++) {
            logs[i] = byPredictor.at(eta[i]);
        }
        Projector x = Features.of(filled);
        double[] z = new double[eta.length];
        for (Driver driver : drivers) {
            x.project(driver.support(), driver.weights(), 0, z.length, z);
            for (int i = 0; i < logs.length; i++) {
                logs[i] += Double.isNaN(z[i]) ? 0 : driver.curve().at(z[i]);
            }
        }
        return logs;
    }
}
