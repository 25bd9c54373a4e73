package io.github.indexfit.lab.internal.simulate;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.BlockStore;
import io.github.indexfit.internal.data.RowHash;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.spec.ModelKind;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.kernels.Kernels;
import java.util.SplittableRandom;

/** An endless table from a planted model. Row i is the same however many rows are taken, and in whatever order. */
public final class Simulation {
    private static final int MOST_PILOT_ROWS = 20_000;
    private static final int FEWEST_PILOT_ROWS = 500;
    private static final int PILOT_NUMBERS = 4_000_000;

    private final Scenario scenario;
    private final Predictor truth;
    private final double[] first;
    private final double[] second;
    private final long seed;
    private final double mean;
    private final double deviation;

    Simulation(Scenario scenario, Predictor truth, SplittableRandom random) {
        this.scenario = scenario;
        this.truth = truth;
        int d = scenario.features();
        Design design = scenario.design();
        first = design.standardised(truth.terms().get(0).dense(d));
        double[] other = Dense.gaussian(d, random);
        Kernels.get().axpy(-design.covariance(other, first), first, 0, other, 0, d);
        second = d > 1 ? design.standardised(other) : new double[1];
        seed = random.nextLong();
        if (scenario.kind() == ModelKind.SINGLE && design != Design.SKEWED) {
            mean = scenario.link().analysis().mean();
            deviation = scenario.link().analysis().standardDeviation();
        } else {
            double[] clean = pilotLabels(design, truth, d, random);
            mean = Statistics.mean(clean);
            deviation = Statistics.deviation(clean);
        }
    }

    /** Clean labels, from which to size the noise where their variance has no closed form. */
    private static double[] pilotLabels(Design design, Predictor truth, int d, SplittableRandom random) {
        double[] clean = new double[Math.max(FEWEST_PILOT_ROWS, Math.min(MOST_PILOT_ROWS, PILOT_NUMBERS / d))];
        double[] x = new double[d];
        double[] one = new double[1];
        for (int i = 0; i < clean.length; i++) {
            design.draw(random, x, 0, d);
            truth.evaluate(x, 1, d, one);
            clean[i] = one[0];
        }
        return clean;
    }

    public Scenario scenario() {
        return scenario;
    }

    public Predictor truth() {
        return truth;
    }

    /** The first term's weights, scaled so that its index z has variance 1. */
    public double[] direction() {
        return first.clone();
    }

    /** The weights of the adversary's index u, which has variance 1 and is uncorrelated with z. */
    public double[] decoy() {
        return second.clone();
    }

    /** The first rows, drawn anew whenever a block is asked for, so that any number of them fits in memory. */
    public BlockStore streamed(long rows) {
        int capacity = Block.capacity(scenario.features());
        long blocks = (rows + capacity - 1) / capacity;
        if (blocks > Integer.MAX_VALUE) {
            throw new InvalidInputException("Cannot simulate " + rows + " rows of this width. Ask for fewer.");
        }
        return new BlockStore() {
            @Override
            public int blockCount() {
                return (int) blocks;
            }

            @Override
            public long rowCount() {
                return rows;
            }

            @Override
            public int width() {
                return scenario.features();
            }

            @Override
            public Block block(int index) {
                long from = (long) index * capacity;
                return draw(from, (int) Math.min(capacity, rows - from));
            }
        };
    }

    /** The block of {@code rows} rows that starts at row {@code from}, a multiple of the block capacity. */
    Block draw(long from, int rows) {
        int d = scenario.features();
        SplittableRandom features = new SplittableRandom(RowHash.of(seed, from));
        SplittableRandom noise = features.split();
        double[] x = new double[rows * d];
        for (int i = 0; i < rows; i++) {
            scenario.design().draw(features, x, i * d, d);
        }
        double[] y = new double[rows];
        truth.evaluate(x, rows, d, y);
        Kernels kernels = Kernels.get();
        boolean adversary = scenario.noise().needsSecondIndex() || scenario.noise() == Noise.TAIL;
        for (int i = 0; i < rows; i++) {
            Noise.Row row = new Noise.Row(
                    deviation > 0 ? (y[i] - mean) / deviation : 0,
                    adversary ? kernels.dot(x, i * d, first, 0, d) : 0,
                    adversary ? kernels.dot(x, i * d, second, 0, d) : 0,
                    adversary ? kernels.dot(x, i * d, x, i * d, d) : 0,
                    d);
            // Only the noise's change is added, so a label that it leaves alone equals the truth's prediction to the
            // bit.
            y[i] += deviation * (scenario.noise().label(row, scenario.size(), scenario.link(), noise) - row.clean());
            if (!Double.isFinite(y[i])) {
                throw new InvalidInputException("The link \"" + scenario.link().name() + "\" overflows at row "
                        + (from + i + 1) + ". Choose one that grows more slowly.");
            }
        }
        return Block.of(from, rows, d, x, y);
    }
}
