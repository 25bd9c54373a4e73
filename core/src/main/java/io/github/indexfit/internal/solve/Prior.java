package io.github.indexfit.internal.solve;

import io.github.indexfit.internal.penalty.GridPrior;
import io.github.indexfit.internal.penalty.PrecisionKey;
import io.github.indexfit.internal.term.Predictor;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The precisions of one term's two Gaussian priors. The solver multiplies them by the dispersion, so they carry over
 * from a subsample to all rows.
 *
 * @param weights on the term's gradient g′(z) w, or on a neuron's input weights
 * @param curve on a spline's changes of slope, or on a neuron's output weight
 * @param lengths the length scales of a smooth prior on the weights; empty until some are learned
 */
public record Prior(double weights, double curve, List<Double> lengths) {
    public Prior(double weights, double curve) {
        this(weights, curve, List.of());
    }

    /** The length scales in force. */
    public double[] lengths(GridPrior grid) {
        return lengths.isEmpty()
                ? grid.firstLengths()
                : lengths.stream().mapToDouble(Double::doubleValue).toArray();
    }

    Prior withLengths(double[] learned) {
        return new Prior(weights, curve, Arrays.stream(learned).boxed().toList());
    }

    /** Too weak to shrink a direction, and enough to steady a spline where it has few rows. */
    public static final Prior WEAK = new Prior(1e-6, 1);

    /** No penalty, and none is learned. */
    public static final Prior NONE = new Prior(0, 0);

    /** Each term's prior with only what smooths a curve on knots left. */
    static List<Prior> unshrunken(List<Prior> priors, Predictor model) {
        return IntStream.range(0, priors.size())
                .mapToObj(j -> new Prior(0, model.terms().get(j).curve().hasKnots() ? priors.get(j).curve : 0))
                .toList();
    }

    double of(PrecisionKey.Part part) {
        return part == PrecisionKey.Part.WEIGHTS ? weights : curve;
    }

    Prior with(PrecisionKey.Part part, double precision) {
        return part == PrecisionKey.Part.WEIGHTS
                ? new Prior(precision, curve, lengths)
                : new Prior(weights, precision, lengths);
    }
}
