package io.github.indexfit.lab.internal.score;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.lab.internal.simulate.Noise;
import io.github.indexfit.lab.internal.simulate.Scenario;
import io.github.indexfit.lab.internal.simulate.Simulation;
import io.github.indexfit.lab.internal.simulate.StandardLink;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * The loss L(w) = E (y − f(w·x))² of a single index on standard Gaussian features, on the standardised link's scale.
 * Any w·x is a z + b u + c t with z, u and t independent, so one sample of those three serves every direction.
 */
public final class PopulationLoss {
    private static final int POINTS = 100_000;
    private static final int ANGLES = 24;
    private static final int REFINEMENTS = 12;

    private final StandardLink link;
    private final double[] z;
    private final double[] u;
    private final double[] t;
    private final double[] y = new double[POINTS];

    /** The scenario needs at least 3 features. */
    public PopulationLoss(Scenario scenario, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        link = scenario.link();
        z = Dense.gaussian(POINTS, random);
        u = Dense.gaussian(POINTS, random);
        t = Dense.gaussian(POINTS, random);
        for (int i = 0; i < POINTS; i++) {
            double radius = z[i] * z[i] + u[i] * u[i] + t[i] * t[i];
            for (int k = 3; scenario.noise() == Noise.TRACE && k < scenario.features(); k++) {
                radius += Math.pow(random.nextGaussian(), 2);
            }
            Noise.Row row = new Noise.Row(link.value(z[i]), z[i], u[i], radius, scenario.features());
            y[i] = scenario.noise().label(row, scenario.size(), link, random);
        }
    }

    /** L(w) for a unit w, in a simulation of this scenario. */
    public double of(double[] w, Simulation simulation) {
        return at(Dense.dot(w, simulation.direction()), Dense.dot(w, simulation.decoy()));
    }

    /** OPT, taken as the least loss in the plane of the planted and the adversary's directions. */
    public double optimum() {
        double step = 2 * Math.PI / ANGLES;
        double best = 0;
        double least = at(1, 0);
        for (int round = 0; round <= REFINEMENTS; round++) {
            double centre = best;
            int reach = round == 0 ? ANGLES / 2 : 1;
            for (int k = -reach; k <= reach; k++) {
                double angle = centre + k * step;
                double loss = k == 0 ? least : at(Math.cos(angle), Math.sin(angle));
                if (loss < least) {
                    least = loss;
                    best = angle;
                }
            }
            step /= 2;
        }
        return least;
    }

    private double at(double a, double b) {
        double c = Math.sqrt(Math.max(0, 1 - a * a - b * b));
        double[] values = new double[POINTS];
        Arrays.setAll(values, i -> a * z[i] + b * u[i] + c * t[i]);
        link.expression().evaluate(values, POINTS, values, new double[POINTS]);
        double sum = 0;
        for (int i = 0; i < POINTS; i++) {
            sum += Math.pow(y[i] - link.standardise(values[i]), 2);
        }
        return sum / POINTS;
    }
}
