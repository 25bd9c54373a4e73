package io.github.indexfit.internal.network;

import io.github.indexfit.kernels.Kernels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** A {@link WideNetwork} with its parameters, on whitened features, and the ways to narrow it. */
record UnitSet(WideNetwork network, double[] theta) {
    /** ReLUs are twins if the cosine of their weights is above this, and their kinks are this near. */
    private static final double TWIN_COSINE = 0.85;

    private static final double TWIN_GAP = 0.6;

    /** A ReLU that must go joins one whose cosine with it is above this. */
    private static final double RELATED_COSINE = 0.4;

    /** The weights, followed by the bias. */
    private record Unit(double[] values, double amplitude) {
        double dot(Unit other) {
            return Kernels.get().dot(values, 0, other.values, 0, values.length - 1);
        }

        double length() {
            return Math.sqrt(dot(this));
        }

        double cosine(Unit other) {
            return dot(other) / (length() * other.length());
        }

        double kink() {
            return values[values.length - 1] / length();
        }

        void add(double factor, Unit other) {
            Kernels.get().axpy(factor, other.values, 0, values, 0, values.length);
        }
    }

    int neurons() {
        return network.units() - 1;
    }

    /** Twins straddle the neuron that they stand for, so relu(u) + relu(v) gives way to relu(u + v). */
    UnitSet fused() {
        List<Unit> kept = new ArrayList<>();
        for (Unit unit : units()) {
            if (kept.isEmpty() || !absorb(unit, kept, TWIN_COSINE, TWIN_GAP)) {
                kept.add(unit);
            }
        }
        return of(kept);
    }

    /** Without the neurons of the shortest weights. Each goes to a related one, or else its trend goes to the line. */
    UnitSet without(int count) {
        List<Unit> units = units();
        List<Unit> kept = new ArrayList<>(units.subList(0, units.size() - count));
        for (Unit unit : units.subList(kept.size(), units.size())) {
            if (!absorb(unit, kept, RELATED_COSINE, Double.POSITIVE_INFINITY)) {
                kept.get(Network.LINE)
                        .add(unit.amplitude() * network.activation().reversalSlope() / 2, unit);
            }
        }
        return of(kept);
    }

    /** Adds a ReLU into the nearest of its sign, if that is near enough. One that faces away leaves a·u to the line. */
    private boolean absorb(Unit unit, List<Unit> kept, double leastCosine, double greatestGap) {
        Unit nearest = null;
        double nearness = leastCosine;
        for (Unit other : kept.subList(1, network.activation().homogeneous() ? kept.size() : 1)) {
            double cosine = unit.cosine(other);
            double gap = Math.abs(Math.signum(cosine) * unit.kink() - other.kink());
            if (unit.amplitude() * other.amplitude() > 0 && Math.abs(cosine) > nearness && gap < greatestGap) {
                nearest = other;
                nearness = Math.abs(cosine);
            }
        }
        if (nearest != null) {
            double facing = Math.signum(unit.cosine(nearest));
            nearest.add(facing, unit);
            kept.get(Network.LINE).add(facing < 0 ? unit.amplitude() : 0, unit);
        }
        return nearest != null;
    }

    /** Copies: the line, and then the neurons from the longest weights to the shortest. */
    private List<Unit> units() {
        int width = network.width();
        List<Unit> units = new ArrayList<>();
        for (int j = 0; j < network.units(); j++) {
            double[] values = Arrays.copyOfRange(theta, j * width, (j + 1) * width + 1);
            values[width] = theta[network.weights() + j];
            units.add(new Unit(values, network.amplitudes()[j]));
        }
        units.subList(1, units.size()).sort(Comparator.comparingDouble(unit -> -unit.length()));
        return units;
    }

    private UnitSet of(List<Unit> units) {
        int width = network.width();
        double[] amplitudes = new double[units.size()];
        double[] joined = new double[units.size() * (width + 1)];
        for (int j = 0; j < amplitudes.length; j++) {
            amplitudes[j] = units.get(j).amplitude();
            System.arraycopy(units.get(j).values(), 0, joined, j * width, width);
            joined[amplitudes.length * width + j] = units.get(j).values()[width];
        }
        return new UnitSet(new WideNetwork(network.activation(), width, amplitudes), joined);
    }
}
